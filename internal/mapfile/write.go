package mapfile

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
)

// Write returns the file's text, changed to say what d does. D must be what [Read] returned, with any edits.
func (f *File) Write(d *draft.Doc) []byte {
	blocks, used := f.patchBlocks(d)
	var out []section
	met := map[string]int{}
	var ownVars bool // The last thing keeps its [thing.vars].
	for _, s := range f.sections {
		i := met[s.name]
		met[s.name]++
		switch kind := draft.Kind(s.name); kind {
		case "layer":
			b := blocks[i]
			if b.patched != nil {
				s.set("rows", b.text(&f.legend))
			}
			if above := d.Layer(b.layer).Above; above != f.base.Layer(b.layer).Above {
				s.set("above", flag(above))
			}
		case draft.Place:
			s.lines = f.patchPlaces(s.lines, d)
		case draft.Thing, draft.Portal, draft.Region:
			was, now := f.base.Marks[markID(kind, i)], d.Marks[markID(kind, i)]
			if kind == draft.Thing {
				ownVars = now.Kind == kind && slices.Equal(was.Vars, now.Vars)
			}
			if now.Kind != kind {
				out = append(out, section{lead: aside(s.lead)})
				continue
			}
			s.patch(was, now)
		case "thing.vars":
			if !ownVars {
				continue
			}
		}
		out = append(out, s)
	}
	out = addMarks(f.addBlocks(f.addKeys(out, used), blocks[len(f.blocks):], d), f.base, d)

	var text bytes.Buffer
	if f.marked {
		text.WriteString(byteOrderMark)
	}
	for _, s := range out {
		s.write(&text)
	}
	if text.WriteString(f.rest); f.crlf {
		return bytes.ReplaceAll(text.Bytes(), []byte("\n"), []byte("\r\n"))
	}
	return text.Bytes()
}

// aside returns what to keep of the lead of something removed. A comment there may be about those that follow.
func aside(lead string) string {
	if strings.Contains(lead, "#") {
		return lead
	}
	return ""
}

func flag(on bool) string {
	if on {
		return "true"
	}
	return ""
}

func (f *File) patchPlaces(lines []statement, d *draft.Doc) (out []statement) {
	for i, l := range lines {
		was, now := f.base.Marks[markID(draft.Place, i)], d.Marks[markID(draft.Place, i)]
		if now.Kind != draft.Place {
			out = append(out, statement{lead: aside(l.lead)})
			continue
		}
		if now.Name != was.Name {
			l.head = tomltree.SpellKey(now.Name) + " = "
		}
		if now.At != was.At {
			l.value = cellText(now.At)
		}
		out = append(out, l)
	}
	return out
}

// after returns where a new section goes: after the last of its name, or else at the end.
func after(sections []section, name string) int {
	for i, s := range slices.Backward(sections) {
		if s.name == name || strings.HasPrefix(s.name, name+".") {
			return i + 1
		}
	}
	return len(sections)
}

// table returns the section of a name, which it makes if need be.
func table(sections *[]section, name string) *section {
	i := slices.IndexFunc(*sections, func(s section) bool { return s.name == name })
	if i < 0 {
		i, *sections = 1, slices.Insert(*sections, 1, newSection("["+name+"]"))
	}
	return &(*sections)[i]
}

func (f *File) addKeys(out []section, used map[string]bool) []section {
	for _, name := range f.legend.added {
		if used[name] {
			table(&out, "legend").add(tomltree.Quote(f.legend.keys[name]), tomltree.Quote(name))
		}
	}
	return out
}

func (f *File) addBlocks(out []section, blocks []*block, d *draft.Doc) []section {
	var added []section
	for _, b := range blocks {
		s := newSection("[[layer]]")
		s.set("name", tomltree.Quote(b.layer))
		s.set("above", flag(d.Layer(b.layer).Above))
		if at := b.area.At; at.Z != 0 {
			s.set("floor", strconv.Itoa(int(at.Z)))
		}
		if at := b.area.At; at.X != 0 || at.Y != 0 {
			s.set("origin", fmt.Sprintf("[%d, %d]", at.X, at.Y))
		}
		s.set("rows", b.text(&f.legend))
		added = append(added, s)
	}
	return slices.Insert(out, after(out, "layer"), added...)
}

func addMarks(out []section, base, d *draft.Doc) []section {
	added := map[draft.Kind][]section{}
	for _, m := range d.SortedMarks() {
		switch {
		case base.Marks[m.ID].Kind == m.Kind:
		case m.Kind == draft.Place:
			table(&out, "places").add(tomltree.SpellKey(m.Name), cellText(m.At))
		default:
			s := newSection("[[" + string(m.Kind) + "]]")
			for _, field := range fields(m) {
				s.set(field[0], field[1])
			}
			added[m.Kind] = append(added[m.Kind], s)
		}
	}
	for _, kind := range kinds {
		out = slices.Insert(out, after(out, string(kind)), added[kind]...)
	}
	return out
}

func (s *section) patch(was, now draft.Mark) {
	if was.Like(now) {
		return
	}
	old := fields(was)
	for i, field := range fields(now) {
		if field != old[i] {
			s.set(field[0], field[1])
		}
	}
}

// fields lists the keys of a mark's table with their values, which are empty for the default.
func fields(m draft.Mark) [][2]string {
	text := func(s string) string {
		if s == "" {
			return ""
		}
		return tomltree.Quote(s)
	}
	var size, vars string
	if a := m.Area(); a.Size() > 1 {
		size = fmt.Sprintf("[%d, %d]", a.W, a.H)
	}
	switch m.Kind {
	case draft.Portal:
		return [][2]string{{"at", cellText(m.At)}, {"size", size}, {"to", text(m.To)}}
	case draft.Region:
		return [][2]string{{"name", text(m.Name)}, {"at", cellText(m.At)}, {"size", size}}
	}
	var parts []string
	for _, v := range m.Vars {
		if v.Text {
			v.Value = tomltree.Quote(v.Value)
		}
		parts = append(parts, tomltree.SpellKey(v.Name)+" = "+v.Value)
	}
	if len(parts) > 0 {
		vars = "{ " + strings.Join(parts, ", ") + " }"
	}
	return [][2]string{
		{"id", text(m.Name)}, {"is", text(m.Is)}, {"at", cellText(m.At)}, {"title", text(m.Title)}, {"facing", text(m.Facing)},
		{"state", text(m.State)}, {"count", m.Count}, {"wander", m.Wander}, {"vars", vars},
	}
}

func cellText(c grid.Cell) string {
	if c.Z == 0 {
		return fmt.Sprintf("[%d, %d]", c.X, c.Y)
	}
	return fmt.Sprintf("[%d, %d, %d]", c.X, c.Y, c.Z)
}

// The size of a new map.
const newWidth, newHeight = 24, 16

// New returns the text of a small map on a ground of one tile, with the usual layers and a place to arrive.
func New(ground string, tileW, tileH int) []byte {
	lg := readLegend(nil)
	key := lg.key(ground)
	size := strconv.Itoa(tileW)
	if tileH != tileW {
		size = fmt.Sprintf("[%d, %d]", tileW, tileH)
	}
	return fmt.Appendf(nil, `tile_size = %s

[places]
entrance = [%d, %d]

[legend]
%s = %s

[[layer]]
name = "ground"
rows = %s

[[layer]]
name = "detail"
rows = %[7]s

[[layer]]
name = "above"
above = true
rows = %[7]s
`, size, newWidth/2, newHeight/2, tomltree.Quote(key), tomltree.Quote(ground),
		rowsText(slices.Repeat([]string{strings.Repeat(key, newWidth)}, newHeight)), rowsText(nil))
}
