package spells

import (
	"fmt"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/prose"
)

func (s *Rules) title(spell string) string {
	if sp := s.spells[spell]; sp != nil {
		return prose.Title(sp.Title, spell)
	}
	return prose.Title("", spell)
}

func (s *Rules) buffTitle(name string) string { return prose.Title(s.buffs[name].Title, name) }

func (s *Rules) resourceTitle(name string) string {
	res, _ := s.resource(name)
	return prose.Title(res.Title, name)
}

// A tip is the lines of a tooltip.
type tip []string

func (t *tip) add(when bool, format string, args ...any) {
	if when {
		*t = append(*t, fmt.Sprintf(format, args...))
	}
}

// spellTip leaves out the costs for an item's spell, which has none.
func (s *Rules) spellTip(a game.Actor, name string, costs bool) string {
	var t tip
	sp := s.spells[name]
	power := s.stats.Get(a, sp.Power)
	t.add(sp.Description != "", "%s", sp.Description)
	t.add(sp.Damage > 0, "Deals %d %s", bounded(sp.Damage+power), strings.TrimSpace(strings.ReplaceAll(sp.DamageKind, "_", " ")+" damage"))
	t.add(sp.Heal > 0, "Heals %d", bounded(sp.Heal+power))
	for _, p := range sp.Restore {
		t.add(true, "%+d %s", p.Value, s.resourceTitle(p.Key))
	}
	for _, name := range sp.Buffs {
		t.add(true, "%s for %s", s.buffTitle(name), prose.Span(s.buffs[name].Duration))
	}
	for _, name := range sp.Cures {
		t.add(true, "Cures %s", s.buffTitle(name))
	}
	t.add(sp.Target == onEnemy || sp.Target == onFriend, "Range: %d", sp.Range)
	t.add(sp.Area > 0, "Area: %d", sp.Area)
	for _, p := range sp.Cost {
		t.add(costs, "Costs %d %s", p.Value, s.resourceTitle(p.Key))
	}
	for _, p := range sp.Reagents {
		t.add(costs, "Uses %d %s", p.Value, p.Key.Title())
	}
	t.add(sp.CastTime > 0, "Takes %s", prose.Span(sp.CastTime))
	t.add(sp.Cooldown > 0, "Cooldown: %s", prose.Span(sp.Cooldown))
	t.add(costs && sp.Words != "", "Words: %s", sp.Words)
	return strings.Join(t, "\n")
}

func (s *Rules) buffTip(def *buff) string {
	var t tip
	t.add(def.Description != "", "%s", def.Description)
	t = append(t, s.stats.Lines(def.Stats)...)
	t.add(def.Damage > 0, "%d damage every %s", def.Damage, prose.Span(def.Every))
	t.add(def.Heal > 0, "Heals %d every %s", def.Heal, prose.Span(def.Every))
	t.add(def.Stuns, "Cannot move or act")
	t.add(def.Invulnerable, "Takes no damage")
	return strings.Join(t, "\n")
}

func (s *Rules) describe(viewer game.Actor, thing game.Entity) string {
	switch keys, _ := s.items.Of(thing.Proto()); {
	case keys.Casts != "":
		return s.spellTip(viewer, keys.Casts, false)
	case keys.Teaches != "":
		return strings.TrimSpace("Teaches " + s.title(keys.Teaches) + "\n" + s.spellTip(viewer, keys.Teaches, true))
	}
	var names []string
	for _, p := range s.stacks.Get(thing) {
		if s.buffs[p.Key] != nil {
			names = append(names, s.buffTitle(p.Key))
		}
	}
	return strings.Join(names, ", ")
}
