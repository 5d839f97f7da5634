//go:build !js

package simulator

import (
	"slices"
	"testing"

	"github.com/gobwas/ws"

	"github.com/holm-engine/holm/internal/wire"
)

// FuzzCommands sends whatever decodes to a live world with every rule pack, under all of the
// simulator's checks. A command's number picks its sender, and its next bit has a step pass first.
func FuzzCommands(f *testing.F) {
	const ada, bob, adaLater, bobLater = 0, 1, 4, 5
	for _, commands := range [][]wire.Command{
		{wire.Say{Seq: ada, Text: "/trade bob"}, wire.Turn{Seq: adaLater}, wire.Press{Seq: bobLater, Panel: "trade.request", Key: 2}, wire.Turn{Seq: adaLater},
			wire.Press{Seq: adaLater, Panel: "trade", Key: 3, Text: "1"}, wire.DropItem{Seq: ada, Item: 1, Count: 1}, wire.ClosePanel{Seq: bobLater, Panel: "a"}},
		{wire.Examine{Seq: ada, Target: 1}, wire.Turn{Seq: adaLater}, wire.Act{Seq: adaLater, Action: "a"}, wire.Use{Seq: bob, Target: 2}, wire.Use{Seq: adaLater, Target: 3},
			wire.Answer{Seq: adaLater, Choice: 1}, wire.Press{Seq: bobLater, Panel: "b", Key: 1, Text: "-1"}},
		{wire.OpenPanel{Seq: ada, Panel: "c"}, wire.UseItem{Seq: bob, Item: 2}, wire.MoveItem{Seq: adaLater, Item: 1, Slot: 2}, wire.Press{Seq: adaLater, Panel: "a", Key: 1, Text: "bob"},
			wire.Step{Seq: bob}, wire.GoTo{Seq: ada}, wire.Select{Seq: bobLater, Target: 4}},
		{wire.Say{Seq: ada, Text: "/go den"}, wire.Say{Seq: bob, Text: "/die"}, wire.Say{Seq: bobLater, Text: "/respawn"}},
	} {
		var data []byte
		for _, c := range commands {
			data = c.Append(data)
		}
		f.Add(data)
	}
	for _, command := range chatCommands {
		f.Add(wire.Say{Text: command + " bob hello"}.Append(nil))
	}
	s := simulator(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		const mostSteps = 100
		result := s.play(t, plan{steps: mostSteps, script: func(r *run) (more bool) {
			for sent := 0; len(data) > 0 && sent < wire.MaxWaiting; sent++ {
				m, rest, err := wire.FromClient(data)
				c, isCommand := m.(wire.Command)
				if err != nil || !isCommand {
					data = data[1:]
					continue
				}
				if sent > 0 && c.Sequence()&adaLater != 0 {
					break
				}
				if b := r.bots[int(c.Sequence()&3)%len(r.bots)]; b.Bag != nil && len(b.pending) < wire.MaxWaiting {
					b.send(b.aim(c))
				}
				data = rest
			}
			return len(data) > 0
		}})
		if result.Err != nil {
			t.Fatal(result.Err)
		}
	})
}

// FuzzFrames has one player's connection carry any bytes. The player then logs in again, and nobody else may notice.
func FuzzFrames(f *testing.F) {
	say := wire.Say{Seq: 1, Text: "hello"}.Append(nil)
	part := func(op ws.OpCode, last bool, payload []byte) []byte {
		return ws.MustCompileFrame(ws.MaskFrameWith(ws.NewFrame(op, last, payload), [4]byte{}))
	}
	f.Add(slices.Concat(frame(wire.DropItem{Seq: 1, Item: 1}), frame(wire.Pong{}), frame(wire.Bye{})))
	f.Add(slices.Concat(part(ws.OpBinary, false, say[:3]), part(ws.OpPing, true, say), part(ws.OpContinuation, true, say[3:]), part(ws.OpClose, true, nil)))
	s := simulator(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		result := s.play(t, plan{steps: arrival + 1, script: func(r *run) bool {
			ada := r.bots[0]
			ada.conn.sent, ada.token = append(ada.conn.sent, data...), ""
			ada.hangUp(0)
			return false
		}})
		if result.Err != nil {
			t.Fatal(result.Err)
		}
	})
}
