package sim

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/internal/plain"
	"github.com/holm-engine/holm/internal/wire"
)

// writeLetters tells a player what changed about their own character.
func (z *Zone) writeLetters(e *Entity) {
	p, out, what := e.seat(), z.out, e.changed
	if p == nil || p.link == 0 {
		return
	}
	if what&changedPlace != 0 {
		out.Soft.Doers = append(out.Soft.Doers, p.link)
	}
	start := len(out.arena)
	if p.fresh {
		p.fresh, what = false, changedHealth|changedTarget|durable
		out.arena = wire.Enter{
			Catalog: z.game.CatalogHash, Zone: uint32(z.land.Index), Visit: z.visit(), You: z.ref(e), Seq: p.done,
		}.Append(out.arena)
		if m := z.rules.menu(); len(m.Entries) > 0 {
			out.arena = m.Append(out.arena)
		}
	}
	if what&changedTarget != 0 && (e.target != 0 || e.changed&changedTarget != 0) {
		var m wire.Target
		if t := z.Target(e); t != nil {
			m.Ref = t.shown.ref
		}
		out.arena = m.Append(out.arena)
	}
	if what&changedSeq != 0 {
		out.arena = wire.Ack{Seq: p.done}.Append(out.arena)
	}
	if what&changedHealth != 0 {
		now, full := e.Health()
		out.arena = wire.Health{Now: uint32(now), Max: uint32(full), Frozen: e.Frozen}.Append(out.arena)
	}
	out.addLetter(&out.Soft, p.link, start)

	start = len(out.arena)
	if what&changedBag != 0 {
		out.arena = z.bag(e).Append(out.arena)
	}
	if what&changedSkills != 0 {
		out.arena = z.skills(e).Append(out.arena)
	}
	if what&changedTalk != 0 {
		out.arena = z.page(e).Append(out.arena)
	}
	if what&changedVars != 0 && len(z.rules.shownVars) > 0 {
		out.arena = z.shownVars(e).Append(out.arena)
	}
	if ignored := cmp.Or(e.possessor, e).ignored; what&changedIgnored != 0 && (len(ignored) > 0 || e.changed&changedIgnored != 0) {
		out.arena = wire.Ignored{Names: ignored}.Append(out.arena)
	}
	out.arena = append(append(out.arena, p.missed...), p.redrawn...)
	p.missed, p.redrawn = nil, nil
	out.addLetter(&out.Held, p.link, start)
}

// addLetter sends a link what was added to the arena since it was start bytes long.
func (o *Output) addLetter(p *Part, link Link, start int) {
	if len(o.arena) > start {
		p.Letters = append(p.Letters, Letter{Link: link, Bytes: o.cut(start)})
	}
}

// addSighting is addLetter for what may be only news of others.
func (o *Output) addSighting(p *Part, link Link, start int, own bool) {
	if len(o.arena) > start {
		p.Letters = append(p.Letters, Letter{link, o.cut(start), !own})
	}
}

func (z *Zone) bag(e *Entity) wire.Bag {
	var m wire.Bag
	for _, item := range e.holds {
		number := item.slot.bag
		if item.slot.worn != "" {
			number = z.game.BagSlots + slices.Index(z.game.WornSlots, item.slot.worn)
		}
		if item.slot != aside && item.isItem() {
			m.Items = append(m.Items, wire.Item{ID: uint64(item.id), Slot: uint32(number), Proto: uint32(item.proto.Index), Count: uint32(item.count)})
		}
	}
	return m
}

func (z *Zone) skills(e *Entity) wire.Skills {
	var m wire.Skills
	for _, def := range z.game.Skills {
		xp := e.XP(def)
		level := def.Level(xp)
		s := wire.Skill{Index: uint32(def.Index), Level: uint32(level), XP: uint64(xp), Floor: uint64(def.Levels[level-1])}
		if level < len(def.Levels) {
			s.Next = uint64(def.Levels[level])
		}
		m.Skills = append(m.Skills, s)
	}
	return m
}

func (z *Zone) shownVars(e *Entity) wire.Vars {
	var m wire.Vars
	for _, name := range z.rules.shownVars {
		if v := e.Var(name); v.Kind() != plain.KindNil {
			m.Vars = append(m.Vars, wire.Var{Name: name, Value: v.Int()})
		}
	}
	return m
}

func (z *Zone) page(e *Entity) wire.Message {
	t := e.talk
	if t == nil {
		return wire.PageEnd{}
	}
	m := wire.Page{Page: t.Number, Name: t.Title, Text: t.Pages[0].Text}
	speaker := z.entities[t.Partner]
	if t.Pages[0].Own {
		speaker, m.Name = e, e.Title()
	}
	if speaker != nil {
		m.Speaker = speaker.shown.ref
	}
	if len(t.Pages) == 1 {
		for _, c := range t.Choices {
			m.Choices = append(m.Choices, c.Label)
		}
	}
	return m
}
