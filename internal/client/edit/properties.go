package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
)

const labelWidth = 58

// properties holds the fields of the property panel. What is typed takes effect on Enter, or on leaving the field.
type properties struct {
	fields map[string]*ui.Field
	scroll ui.Scroll
	height float64
	// typing is the field that has the focus, was what it held before, and set takes what it holds.
	typing *ui.Field
	was    string
	set    func(string)
}

func (p *properties) follow(c *ui.Context) {
	if p.typing != nil && c.Focus != p.typing.ID {
		p.commit()
	}
}

func (p *properties) commit() {
	if f := p.typing; f != nil {
		if p.typing = nil; f.Text() != p.was {
			p.set(strings.TrimSpace(f.Text()))
		}
	}
}

func (p *properties) abandon() { p.typing = nil }

// field edits a text of the selected mark.
func (e *Editor) field(r gfx.Rect, id, value, hint string, set func(m *draft.Mark, text string) error) {
	c, p := e.c, &e.props
	f := p.fields[id]
	if f == nil {
		if p.fields == nil {
			p.fields = map[string]*ui.Field{}
		}
		f = &ui.Field{ID: "edit/property/" + id, Label: id, Limit: 4096}
		p.fields[id] = f
	}
	f.Hint = hint
	if c.Focus == f.ID && p.typing != f {
		p.commit()
		held := e.hand.held
		p.typing, p.was, p.set = f, value, func(text string) {
			e.change(held, func(m *draft.Mark) {
				if err := set(m, text); err != nil {
					e.tell(draft.Notice{Text: err.Error(), Bad: true})
				}
			})
		}
	}
	if p.typing != f && f.Text() != value {
		f.SetText(value)
	}
	if _, entered := c.Field(r, f); entered {
		p.commit()
		c.Focus = ""
	}
}

// wholeNumbers reads from least to most numbers, with anything but digits between them.
func wholeNumbers(text string, least, most int, example string) ([]int32, error) {
	var numbers []int32
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,;x×[]()", r) }) {
		n, err := strconv.ParseInt(word, 10, 32)
		if err != nil {
			least = most + 1
		}
		numbers = append(numbers, int32(n))
	}
	if len(numbers) < least || len(numbers) > most {
		return nil, draft.Refuse("%.40q is not understood. Write it like %s.", text, example)
	}
	return numbers, nil
}

func (e *Editor) drawProperties(r gfx.Rect) {
	c, t := e.c, &e.c.Theme
	m, ok := e.selected()
	head := r.CutTop(t.Row)
	if !ok {
		e.caption(head, "Properties")
		c.Paragraph(&r, "Click a thing, place, portal or region with the Move tool. Or drag something from the palette onto the map.", t.Small())
		return
	}
	if e.button(head.CutRight(t.Row), button{id: "delete", icon: binIcon, tip: "Delete (Del)"}) {
		e.deleteSelection()
	}
	title := map[draft.Kind]string{draft.Thing: m.Is, draft.Place: "Place", draft.Portal: "Portal", draft.Region: "Region"}[m.Kind]
	if m.Kind == draft.Thing {
		e.drawIcon(m.Is, head.CutLeft(t.Row), gfx.White)
		head.CutLeft(t.Gap)
	}
	c.Text(title, head, t.Strong().In(markColors[m.Kind]))
	r.CutTop(t.Gap)
	c.Focusable = true
	c.Scroll(r, e.props.height, &e.props.scroll, func(all gfx.Rect) {
		s := sheet{e, gfx.R(all.X, all.Y, all.W, 1<<20)}
		s.fill(m)
		e.props.height = s.room.Y - all.Y
	})
	c.Focusable = false
}

// A sheet lays out the rows of the property panel.
type sheet struct {
	*Editor
	room gfx.Rect
}

func (s *sheet) row(label string) gfx.Rect {
	r := s.room.CutTop(s.c.Theme.Row)
	if s.room.CutTop(4); label != "" {
		s.c.Text(label, r.CutLeft(labelWidth), s.c.Theme.Body().In(s.c.Theme.Muted))
	}
	return r
}

func (s *sheet) text(label, hint string, m draft.Mark, part func(*draft.Mark) *string) {
	s.field(s.row(label), strings.ToLower(label), *part(&m), hint, func(m *draft.Mark, text string) error {
		*part(m) = text
		return nil
	})
}

// choice edits a part that has a few values. Choosing the usual one leaves it unset.
func (s *sheet) choice(label string, options []string, usual string, m draft.Mark, part func(*draft.Mark) *string) {
	e, r, now, held := s.Editor, s.row(label), cmp.Or(*part(&m), usual), s.hand.held
	s.c.Focusable = false
	if s.dropdown(r, "property/"+strings.ToLower(label), now) {
		e.choose(r, options, now, func(option string) {
			if option == usual {
				option = ""
			}
			e.change(held, func(m *draft.Mark) { *part(m) = option })
		})
	}
	s.c.Focusable = true
}

func (s *sheet) fill(m draft.Mark) {
	name := func(m *draft.Mark) *string { return &m.Name }
	switch m.Kind {
	case draft.Thing:
		s.text("Id", "none", m, name)
	case draft.Portal:
		s.choice("To", s.destinations(), "", m, func(m *draft.Mark) *string { return &m.To })
	default:
		s.text("Name", "", m, name)
	}
	at := fmt.Sprintf("%d, %d", m.At.X, m.At.Y)
	if m.At.Z != 0 {
		at += fmt.Sprint(", ", m.At.Z)
	}
	s.field(s.row("At"), "at", at, "", func(m *draft.Mark, text string) error {
		n, err := wholeNumbers(text, 2, 3, "12, 9 or, with a floor, 12, 9, -1")
		if err == nil {
			m.At = grid.Cell{X: n[0], Y: n[1], Z: append(n, 0)[2]}
		}
		return err
	})
	switch a := m.Area(); m.Kind {
	case draft.Thing:
		s.fillThing(m)
	case draft.Portal, draft.Region:
		s.field(s.row("Size"), "size", fmt.Sprintf("%d, %d", a.W, a.H), "", func(m *draft.Mark, text string) error {
			n, err := wholeNumbers(text, 2, 2, "3, 2")
			if err == nil {
				m.Size = [2]int32(n)
			}
			return err
		})
	}
}

func (s *sheet) fillThing(m draft.Mark) {
	proto := s.land.known[m.Is].proto
	if proto == nil {
		return
	}
	s.text("Title", proto.Title, m, func(m *draft.Mark) *string { return &m.Title })
	switch proto.Kind {
	case catalog.Creature:
		var ways []string
		for d := range grid.Dirs {
			if s.art.Catalog.Moves.Allows(d) {
				ways = append(ways, d.String())
			}
		}
		s.choice("Facing", ways, grid.Down.String(), m, func(m *draft.Mark) *string { return &m.Facing })
		s.text("Wander", "as defined", m, func(m *draft.Mark) *string { return &m.Wander })
	case catalog.Item:
		s.text("Count", "1", m, func(m *draft.Mark) *string { return &m.Count })
	case catalog.Object:
		var states []string
		for _, state := range proto.States {
			states = append(states, state.Name)
		}
		if len(states) > 1 {
			s.choice("State", states, states[0], m, func(m *draft.Mark) *string { return &m.State })
		}
	}
	s.caption(s.room.CutTop(s.c.Theme.Row), "Variables")
	for i, v := range append(slices.Clone(m.Vars), draft.Var{}) {
		value := ""
		if v.Name != "" {
			value = v.Name + " = " + v.Typed()
		}
		s.field(s.row(""), fmt.Sprint("var/", i), value, "name = value", func(m *draft.Mark, text string) error { return setVar(m, v.Name, text) })
	}
}

// setVar replaces a variable with what was typed for it. Nothing removes it.
func setVar(m *draft.Mark, old, typed string) error {
	name, value, paired := strings.Cut(typed, "=")
	if name = strings.TrimSpace(name); typed != "" && (!paired || name == "") {
		return draft.Refuse("%.40q is not a variable. Write it like text = Good day.", typed)
	}
	named := func(v draft.Var) bool { return v.Name == old || v.Name == name }
	at := slices.IndexFunc(m.Vars, named)
	if m.Vars = slices.DeleteFunc(m.Vars, named); at < 0 {
		at = len(m.Vars)
	}
	if typed != "" {
		m.Vars = slices.Insert(m.Vars, at, draft.VarOf(name, strings.TrimSpace(value)))
	}
	return nil
}

// destinations lists where a portal can lead: this zone's places, and then the others'.
func (e *Editor) destinations() (all []string) {
	for _, m := range e.land.areas {
		if m.Kind == draft.Place {
			all = append(all, m.Name)
		}
	}
	for _, place := range e.m.Game.Places {
		if !strings.HasPrefix(place, e.m.Zone+":") {
			all = append(all, place)
		}
	}
	return all
}
