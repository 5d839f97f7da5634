//go:build !js

package classic

import (
	"math"

	"github.com/holm-engine/holm/internal/grid"
)

// The server's opcodes.
const (
	opAccepted = iota + 1
	opRejected
	opPlayers
	opObjects
	opInventory
	opNPCs
	opTalkbox
	opSkill
	opNPCMoves
	opAllVars
	opVar
	opHealth
)

const (
	// maxBody is the most that a sized packet's count can say.
	maxBody = math.MaxUint16
	// sizedHead is the length of a sized packet's opcode and count, and listHead that with a list's count.
	sizedHead = 3
	listHead  = sizedHead + 2
)

// begin starts a sized packet, which [finish] completes.
func begin(b []byte, op byte) (_ []byte, start int) { return append(b, op, 0, 0), len(b) }

func finish(b []byte, start int) []byte {
	be.PutUint16(b[start+1:], uint16(len(b)-start-sizedHead))
	return b
}

func appendString(b []byte, s string) []byte {
	return append(be.AppendUint32(b, uint32(len(s))), s...)
}

func appendCell(b []byte, c grid.Cell) []byte {
	return be.AppendUint32(be.AppendUint32(b, uint32(c.X)), uint32(c.Y))
}

// appendPlayer adds an entry of Players. One who faces diagonally is shown facing sideways.
func appendPlayer(b []byte, name string, c grid.Cell, facing grid.Dir) []byte {
	facings := [grid.Dirs]byte{0, 1, 1, 1, 2, 3, 3, 3}
	return append(appendCell(appendString(b, name), c), facings[facing%grid.Dirs])
}
