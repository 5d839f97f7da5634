package tomltree

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxEditBytes bounds how much text one [Edit] parses, which is the file once for each change.
const maxEditBytes = 256 << 20

// A Change sets one value of a file.
type Change struct {
	// Path holds keys, and indexes of lists from 0. An index past the end adds to the list. Missing tables are made.
	Path []string
	// To is nil to remove the value.
	To *Value
}

// At returns what a path, as in a [Change], leads to, or nil.
func (v *Value) At(path ...string) *Value {
	for _, step := range path {
		if i, err := strconv.Atoi(step); err == nil && v != nil && v.Kind == List && i >= 0 && i < len(v.Items) {
			v = v.Items[i]
		} else {
			v = v.Get(step)
		}
	}
	return v
}

// Edit makes changes to a file in order. All else stays as it is written: every comment, the layout,
// the encoding and each line's end.
func Edit(data []byte, changes []Change) ([]byte, error) {
	if len(changes)*len(data) > maxEditBytes {
		return nil, errors.New("these are too many changes for so large a file; make fewer at once, or split it")
	}
	s, fault := readSource(data)
	if fault != nil {
		return nil, fault
	}
	e := &editor{source: s}
	if err := e.parse(); err != nil {
		return nil, err
	}
	for _, c := range changes {
		if err := e.apply(c); err != nil {
			return nil, fmt.Errorf("%s cannot be changed (%w); edit the file itself", strings.Join(c.Path, "."), err)
		}
	}
	return s.bytes()
}

func (f *Fault) Error() string { return fmt.Sprintf("line %d: %s", f.Line, f.Message) }

// An editor parses its text again after each step, so that no position is ever stale.
type editor struct {
	*source
	root *Value
}

func (e *editor) parse() error {
	root, faults, _ := parseClean(e.text)
	if len(faults) > 0 {
		return &faults[0]
	}
	e.root, root.made = root, byHeader
	return nil
}

func (e *editor) apply(c Change) error {
	if len(c.Path) == 0 {
		return errors.New("it has no key")
	}
	old, above := e.root.At(c.Path...), c.Path[:len(c.Path)-1]
	switch {
	case old == nil && c.To == nil:
		return nil
	case old == nil:
		return e.add(c.Path, c.To)
	case c.To != nil && old.made == inline:
		kept, top := e.comments(old), e.statement(c.Path)
		e.splice(old.start, old.end, c.To.Spell())
		e.splice(top, top, kept)
		return e.parse()
	case c.To != nil && e.root.At(above...).Kind == List:
		return errors.New("it is a whole block")
	}
	parent := e.root.At(above...).Kind
	if err := e.remove(c.Path); err != nil {
		return err
	}
	if c.To != nil {
		return e.add(c.Path, c.To)
	}
	// A table that only its members spelled out would go with the last of them.
	if e.root.At(above...) == nil {
		return e.add(above, &Value{Kind: parent})
	}
	return nil
}

// statement returns where the line begins that sets the outermost inline value on a path.
func (e *editor) statement(path []string) int {
	v := e.root
	for ; v.made != inline; path = path[1:] {
		v = v.At(path[0])
	}
	return e.lineStart(v.from)
}

// written lists the headers and the outermost inline values that make up v, in the text's order.
// Without deep, it leaves out headers and what is under them.
func written(v *Value, deep bool) (parts []*Value) {
	for _, item := range v.Items {
		if item.made == inline || deep && item.made == byHeader && item.Kind == Table {
			parts = append(parts, item)
		}
		if item.made == byDottedKey || deep && item.made != inline {
			parts = append(parts, written(item, deep)...)
		}
	}
	slices.SortFunc(parts, func(a, b *Value) int { return a.from - b.from })
	return parts
}

// comments returns, as lines, those within an inline value.
func (e *editor) comments(v *Value) string {
	if v.Kind != List && v.Kind != Table {
		return ""
	}
	var lines strings.Builder
	between := func(from, to int) {
		for line := range bytes.Lines(e.text[from:to]) {
			if i := bytes.IndexByte(line, '#'); i >= 0 {
				lines.Write(line[i:])
			}
		}
	}
	at := v.start
	for _, item := range written(v, false) {
		between(at, item.from)
		lines.WriteString(e.comments(item))
		at = item.end
	}
	between(at, v.end)
	return lines.String()
}

// remove takes out a value's parts, from the last.
func (e *editor) remove(path []string) error {
	v := e.root.At(path...)
	var parts []*Value
	if v.made == inline || v.made == byHeader && v.Kind == Table {
		parts = append(parts, v)
	}
	if v.made != inline {
		parts = append(parts, written(v, true)...)
	}
	slices.SortFunc(parts, func(a, b *Value) int { return b.from - a.from })
	host, _ := e.host(path[:len(path)-1])
	kept := ""
	for _, p := range parts {
		switch {
		case p.made != inline:
			e.cut(e.lineStart(p.from)+len(e.indent(p.from)), len(e.text)-len(bytes.TrimLeft(e.text[p.end:], blanks+"]")))
		case host.made == inline:
			kept = e.comments(p) + kept
			e.cutItem(p)
		default:
			within, line := e.comments(p), e.lineStart(p.from)
			e.cut(p.from, p.end)
			e.splice(line, line, within)
		}
	}
	if kept != "" {
		top := e.statement(path)
		e.splice(top, top, kept)
	}
	return e.parse()
}

// cutItem removes a member of an inline table or list, with the comma that goes with it.
func (e *editor) cutItem(v *Value) {
	if next := skip(e.text, v.end, "\u00a0"); e.text[next] == ',' {
		e.splice(next, next+1, "")
	} else if before := bytes.TrimRight(e.text[:v.from], blanks); bytes.HasSuffix(before, []byte(",")) {
		e.splice(len(before)-1, v.end, "")
		return
	}
	e.cut(v.from, v.end)
}

// host returns the table or list in whose text the members of the one at a path are written, and the dotted keys that lead on from it.
func (e *editor) host(path []string) (v *Value, dotted []string) {
	n := len(path)
	for e.root.At(path[:n]...).made == byDottedKey {
		n--
	}
	return e.root.At(path[:n]...), path[n:]
}

func (e *editor) add(path []string, v *Value) error {
	above, key := path[:len(path)-1], path[len(path)-1]
	parent := e.root.At(above...)
	// A table two keys deep is a definition, and reads best under a header.
	if len(path) == 2 && v.Kind == Table && (parent == nil || parent.Kind == Table && (parent.made == byHeader || parent.made == byLongerHeader)) {
		e.addLast("[" + dotted(path) + "]" + statements(v))
		return e.parse()
	}
	if parent == nil {
		member := *v
		member.Key = key
		return e.add(above, &Value{Kind: Table, Items: []*Value{&member}})
	}
	host, keys := e.host(above)
	line := dotted(slices.Concat(keys, []string{key})) + " = " + v.Spell()
	switch {
	case parent.Kind != Table && parent.Kind != List:
		return errors.New("it is within a single value")
	case parent.Kind == List && parent.made == inline:
		e.addItem(parent, v.Spell())
	case parent.Kind == List && v.Kind != Table:
		return errors.New("its list holds only tables")
	case parent.Kind == List:
		parts := written(parent, true)
		e.addLines(parts[len(parts)-1].end, "\n[["+e.header(above)+"]]"+statements(v))
	case host.made == inline:
		e.addItem(host, line)
	case host.made == byLongerHeader:
		at := e.lineStart(written(host, true)[0].from)
		e.splice(at, at, "["+e.header(above[:len(above)-len(keys)])+"]\n"+line+"\n\n")
	default:
		e.addStatement(parent, line)
	}
	return e.parse()
}

func (e *editor) addStatement(table *Value, line string) {
	switch parts := written(table, false); {
	case len(parts) > 0:
		last := parts[len(parts)-1]
		e.addLines(last.end, e.indent(last.from)+line)
	case table == e.root:
		e.splice(0, 0, line+"\n")
	default:
		e.addLines(table.end, e.indent(table.from)+line)
	}
}

// addLast ends the file with a block, after an empty line.
func (e *editor) addLast(block string) {
	if len(e.text) > 0 {
		block = "\n\n"[min(len(e.text)-len(bytes.TrimRight(e.text, "\n")), 2):] + block
	}
	e.splice(len(e.text), len(e.text), block+"\n")
}

// addItem adds to an inline table or list: on a line of its own, if the last has one.
func (e *editor) addItem(to *Value, text string) {
	parts := written(to, false)
	if len(parts) == 0 {
		if to.Kind == Table {
			text = " " + text + " "
		}
		e.splice(to.start+1, to.start+1, text)
		return
	}
	last := parts[len(parts)-1]
	next, end := skip(e.text, last.end, "\u00a0"), lineEnd(e.text, last.end)
	switch {
	case !e.startsLine(last.from) || to.end <= end || e.text[next] == ',' && next > end:
		e.splice(last.end, last.end, ", "+text)
	case e.text[next] == ',':
		e.addLines(last.end, e.indent(last.from)+text+",")
	default:
		e.addLines(last.end, e.indent(last.from)+text)
		e.splice(last.end, last.end, ",")
	}
}

// header spells a path without its indexes.
func (e *editor) header(path []string) string {
	var keys []string
	for i, step := range path {
		if e.root.At(path[:i]...).Kind != List {
			keys = append(keys, step)
		}
	}
	return dotted(keys)
}

func dotted(keys []string) string {
	spelled := make([]string, len(keys))
	for i, key := range keys {
		spelled[i] = SpellKey(key)
	}
	return strings.Join(spelled, ".")
}

// statements spells each member of a table after a newline. A long list of tables gets a line for each.
func statements(table *Value) string {
	const longLine = 100
	var b strings.Builder
	for _, m := range table.Items {
		b.WriteString("\n" + SpellKey(m.Key) + " = ")
		if text := m.Spell(); m.Kind != List || len(text) <= longLine || m.Items[0].Kind != Table {
			b.WriteString(text)
			continue
		}
		b.WriteString("[\n")
		for _, item := range m.Items {
			b.WriteString("  " + item.Spell() + ",\n")
		}
		b.WriteString("]")
	}
	return b.String()
}
