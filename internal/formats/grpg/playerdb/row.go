//go:build !js

package playerdb

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
)

// A row is a player as stored. Numbers are read as text, since SQLite lets any column hold anything.
type row struct {
	id                                 int64
	name                               string
	x, y, health                       []byte
	inventory, skills, vars, equipment []byte
}

func (r row) player() (Player, error) {
	p := Player{ID: r.id, Name: r.name, Level: 1, Health: FullHealth}
	if err := r.checkSizes(); err != nil {
		return p, err
	}
	if err := r.readNumbers(&p); err != nil {
		return p, err
	}
	u16 := func(blob []byte, i int) uint16 { return binary.BigEndian.Uint16(blob[2*i:]) }
	for i := range min(BagSlots, len(r.inventory)) {
		if stack := (Stack{u16(r.inventory, 2*i), u16(r.inventory, 2*i+1)}); stack.Item != 0 && stack.Count != 0 {
			p.Bag[i] = stack
		}
	}
	for i := range min(WornSlots, len(r.equipment)) {
		p.Worn[i] = u16(r.equipment, i)
	}
	if len(r.skills) > 0 {
		p.Level, p.XP = r.skills[0], binary.BigEndian.Uint32(r.skills[1:])
	}
	// GRPG pads and shuffles its one variable, which is therefore the largest value.
	for i := range int(r.varCount()) {
		p.Var1 = max(p.Var1, u16(r.vars[4:], i))
	}
	return p, nil
}

func (r row) varCount() int64 {
	if len(r.vars) < 4 {
		return 0
	}
	return int64(binary.BigEndian.Uint32(r.vars))
}

// checkSizes passes blobs that are empty, which mean the default, or have bytes to spare.
func (r row) checkSizes() error {
	for _, b := range []struct {
		column string
		blob   []byte
		size   int64
	}{
		{"inventory", r.inventory, 4 * BagSlots},
		{"skills", r.skills, 5},
		{"playervar", r.vars, 4 + 2*r.varCount()},
		{"equipment", r.equipment, 2 * WornSlots},
	} {
		if n := int64(len(b.blob)); n > 0 && n < b.size {
			return fmt.Errorf("%s is damaged: it has %d bytes and needs %d", b.column, n, b.size)
		}
	}
	return nil
}

func (r row) readNumbers(p *Player) error {
	var xErr, yErr error
	p.X, xErr = strconv.ParseInt(string(r.x), 10, 64)
	p.Y, yErr = strconv.ParseInt(string(r.y), 10, 64)
	if xErr != nil || yErr != nil {
		return fmt.Errorf("x and y are %.20q and %.20q, and must be whole numbers", r.x, r.y)
	}
	if len(r.health) == 0 {
		return nil
	}
	health, err := strconv.ParseUint(string(r.health), 10, 8)
	if err != nil {
		return fmt.Errorf("health is %.20q, and must be from 0 to %d", r.health, math.MaxUint8)
	}
	p.Health = uint8(health)
	return nil
}
