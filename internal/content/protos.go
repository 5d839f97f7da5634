package content

import (
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/grid"
)

const (
	defaultRecoil = 240 * time.Millisecond
	defaultHealth = 100
)

func (l *loader) readProto(d definition, wornSlots node) {
	n := d.node
	p := &Proto{
		Proto: catalog.Proto{
			Name:        n.key,
			Kind:        catalog.Kind(d.kind),
			Title:       n.get("title").title(TitleOf(n.key)),
			Description: n.get("description").text("", maxTextBytes),
			Reach:       int32(n.get("reach").integer(1, 0, maxReach)),
			States:      []catalog.State{{Sprite: l.sprite(n.get("sprite")), Action: n.get("action").label("")}},
		},
		Index:   len(l.game.Protos),
		Source:  n.at,
		UseTime: n.get("use_time").duration(0, 0, maxDuration),
		Recoil:  n.get("recoil").duration(defaultRecoil, 0, maxDuration),
		Stack:   1,
	}
	readHandling(p, n)
	switch p.Kind {
	case catalog.Object:
		l.readObject(p, n)
	case catalog.Item:
		l.readItem(p, n, wornSlots)
	case catalog.Creature:
		l.readCreature(p, n)
	}
	l.game.Protos = append(l.game.Protos, p)
}

func (l *loader) readObject(p *Proto, n node) {
	l.openTable(string(p.Kind), n, objectShape)
	p.Flat = n.get("flat").boolean(false)
	p.States[0].Solid = n.get("solid").boolean(true)
	if states := n.get("states").list(`a list such as [{ name = "open" }, { name = "shut" }]`, maxStates); len(states) > 0 {
		base := p.States[0]
		p.States = nil
		for _, state := range states {
			state.key = "a state"
			p.States = append(p.States, l.readState(p, state, base))
		}
	}
	p.Color = l.minimapColor(n.get("color"), p.States[0].Sprite)
}

// readState reads how one state differs from s, the object's own settings.
func (l *loader) readState(p *Proto, n node, s catalog.State) catalog.State {
	n.table(stateShape)
	s.Name = n.need("name", `"open"`).name()
	if s.Name != "" && p.State(s.Name) >= 0 {
		n.fail("%s has two states named %q; rename one", p.Name, s.Name)
	}
	if sprite := n.get("sprite"); sprite.set() {
		s.Sprite = l.sprite(sprite)
	}
	s.Solid = n.get("solid").boolean(s.Solid)
	s.Action = n.get("action").label(s.Action)
	return s
}

func (l *loader) readItem(p *Proto, n, wornSlots node) {
	l.openTable(string(p.Kind), n, itemShape)
	p.Stack = n.get("stack").number(1, 1, maxStack)
	p.Wear = l.wornSlot(n.get("wear"), wornSlots)
	p.Figure = l.figure(n.get("figure"))
	if p.Figure != nil && !n.get("wear").set() {
		l.warnings.add(n.get("figure").at, `%s is never worn, so its figure is never drawn; add a slot, such as wear = "head"`, p.Name)
	}
}

func (l *loader) readCreature(p *Proto, n node) {
	l.openTable(string(p.Kind), n, creatureShape)
	state := &p.States[0]
	state.Solid = n.get("solid").boolean(false)
	p.Pace = n.get("pace").duration(0, minTick, time.Minute)
	p.Health = n.get("health").number(defaultHealth, 1, maxHealth)
	p.Wander = int32(n.get("wander").integer(0, 0, maxWander))
	p.Color = n.get("color").color()
	p.Figure = l.figure(n.get("figure"))
	switch hasSprite := len(state.Sprite.Frames) > 0; {
	case p.Figure != nil && !hasSprite:
		state.Sprite = p.Figure.Stand[grid.Down]
	case p.Figure == nil && hasSprite:
		p.Figure = &catalog.Figure{}
		for d := range grid.Dirs {
			p.Figure.Stand[d], p.Figure.Walk[d] = state.Sprite, state.Sprite
		}
	}
}
