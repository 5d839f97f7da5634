package stats

import (
	"fmt"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/prose"
)

// Title returns what players call a stat.
func (s *Rules) Title(stat string) string {
	if i, ok := s.index[stat]; ok {
		return prose.Title(s.defs[i].Value.Title, stat)
	}
	return prose.Title("", stat)
}

// Lines returns a bonus as players read it, such as "+2 Armour", without its hidden stats.
//
//holm:go
func (s *Rules) Lines(bonus Vector) []string { return s.lines(bonus, false) }

func (s *Rules) lines(v Vector, ofWeapon bool) (lines []string) {
	for _, p := range v {
		switch i, ok := s.index[p.Key]; {
		case !ok || s.defs[i].Value.Hidden:
		case ofWeapon && s.defs[i].Value.PerWeapon:
			lines = append(lines, s.line(i, p.Value))
		default:
			lines = append(lines, fmt.Sprintf("%+d%s %s", p.Value, s.defs[i].Value.Unit, s.Title(p.Key)))
		}
	}
	return lines
}

func (s *Rules) line(i int, amount int64) string {
	return fmt.Sprintf("%s: %d%s", s.Title(s.defs[i].Name), amount, s.defs[i].Value.Unit)
}

// listed returns the lines of the totals that are per weapon, or of those that are not.
func (s *Rules) listed(amounts []int64, perWeapon bool) (lines []string) {
	for i, def := range s.defs {
		if d := def.Value; d.PerWeapon == perWeapon && !d.Hidden && amounts[i] != 0 && def.Name != s.Health {
			lines = append(lines, s.line(i, amounts[i]))
		}
	}
	return lines
}

func (s *Rules) addInterface(r *game.Registry) {
	r.OnDescribe(s.describe)
	r.Panel("stats.sheet", game.PanelConfig{Title: "Character", Menu: true, Hotkey: "c", Passive: true, Draw: s.drawSheet})
	for _, to := range []struct {
		word string
		on   bool
	}{{"on", true}, {"off", false}} {
		r.Action("stats."+to.word, game.ActionConfig{
			Label: "Switch " + to.word,
			Offered: func(a game.Actor, thing game.Entity) bool {
				keys, _ := s.items.Of(thing.Proto())
				holder, held := thing.Holder()
				return keys.Switchable && held && holder.ID() == a.ID() && s.IsOn(thing) != to.on
			},
			Run: func(_ game.Actor, item game.Entity) error { s.SetOn(item, to.on); return nil },
		})
	}
}

func (s *Rules) describe(_ game.Actor, thing game.Entity) string {
	var lines []string
	if a, ok := thing.Actor(); ok && !a.IsPerson() && len(s.Base(a.Proto())) > 0 {
		t := s.totals.Of(thing)
		lines = append(s.listed(t.bare, true), s.listed(t.bare, false)...)
	} else if thing.Proto().IsItem() {
		if lines = s.lines(s.Item(thing), s.IsWeapon(thing.Proto())); !s.IsOn(thing) {
			lines = append(lines, "Switched off")
		}
	}
	return strings.Join(lines, "\n")
}

func (s *Rules) drawSheet(f game.Form) error {
	a := f.Actor()
	f.Title(a.Title())
	now, full := a.Health()
	f.Bar("Health", now, full)
	for _, item := range s.Equipment(a) {
		f.Slot(game.Slot{Stack: item})
	}
	section := func(heading string, lines []string) {
		if len(lines) > 0 {
			f.Heading(heading)
			f.Text(strings.Join(lines, "\n"))
		}
	}
	t := s.totals.Of(a.Entity)
	for i, item := range s.Weapons(a) {
		section(item.Title(), s.listed(t.weapons[i].stats, true))
	}
	if len(t.weapons) == 0 && !a.Zone().IsSpace() {
		section("Bare hands", s.listed(t.bare, true))
	}
	section("Stats", s.listed(t.bare, false))
	var skills []string
	for _, skill := range s.skills.All() {
		skills = append(skills, fmt.Sprintf("%s: level %d", skill.Key.Title(), a.Level(skill.Key)))
	}
	section("Skills", skills)
	return nil
}
