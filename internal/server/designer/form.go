//go:build !js

package designer

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/content/tomltree"
)

const (
	// maxDepth is how far within a definition values get fields of their own. What is deeper is typed as TOML.
	maxDepth = 3
	// maxAdded is how many rows one save can add to a list, and maxFields is how many fields a form can gain new rows up to.
	maxAdded, maxFields = 32, 8000
)

// A field is one value of a form: a control, or else a group of fields.
type field struct {
	// ID is its path. Its control is named v/ID, a new row's key k/ID, its box for removal x/ID and its count of new rows n/ID.
	ID, Label, Doc, Problem string
	// Control is text, lines, choice, toml, record or rows.
	Control     string
	Value, Hint string
	Numeric     bool
	Choices     []string
	// Names and KeyNames say which names are offered for its value, and for a new row's key.
	Names, KeyNames string
	Fields          []*field
	Added           int
	// A row that the file has is Removable. A new row of a map is Keyed.
	Removable, Removed, Keyed bool
	Key                       string
	// Filled is set if it has a value, and Required if it must.
	Filled, Required bool
}

// A form lays what was posted over a definition, and finds how they differ.
type form struct {
	posted url.Values
	// sets and removals are in the definition's order.
	sets, removals []tomltree.Change
	// offered holds the lists of names that fields use.
	offered          map[string][]string
	fields, mistakes int
}

// A spot is a value's place in a form and in the definition.
type spot struct {
	id    string
	path  []string
	shape *content.Shape
	old   *tomltree.Value
}

func (s spot) child(key string, shape *content.Shape) spot {
	return spot{s.id + "/" + url.QueryEscape(key), append(slices.Clip(s.path), key), shape, s.old.At(key)}
}

func readForm(shape *content.Shape, def *tomltree.Value, posted url.Values) (*form, []*field) {
	fm, root := &form{posted: posted, offered: map[string][]string{}}, &field{}
	fm.record(root, spot{shape: shape, old: def})
	return fm, root.Fields
}

// changes are in an order in which none moves what a later one means.
func (fm *form) changes() []tomltree.Change {
	removals := slices.Clone(fm.removals)
	slices.Reverse(removals)
	return slices.Concat(fm.sets, removals)
}

// read returns a spot's field and value. If that is the old one, any changes within it have been noted.
func (fm *form) read(s spot) (*field, *tomltree.Value) {
	f := &field{ID: s.id, Control: controlFor(s)}
	fm.fields++
	sets, removals, mistakes := len(fm.sets), len(fm.removals), fm.mistakes
	var now *tomltree.Value
	switch f.Control {
	case "record":
		now = gather(s, tomltree.Table, fm.record(f, s))
	case "rows":
		kind := tomltree.Table
		if s.shape.Form == content.ListForm {
			kind = tomltree.List
		}
		now = gather(s, kind, fm.rows(f, s))
	default:
		now = fm.single(f, s)
	}
	if f.Removed = fm.posted.Has("x" + s.id); f.Removed {
		fm.mistakes = mistakes
	}
	if f.Removed || now == nil {
		now, fm.sets, fm.removals = nil, fm.sets[:sets], fm.removals[:removals]
	}
	f.Filled = now != nil
	return f, now
}

// gather returns the value of a table or list that has these members. It goes with the last of them.
func gather(s spot, kind tomltree.Kind, members []*tomltree.Value) *tomltree.Value {
	switch {
	case members == nil && len(items(s.old)) > 0:
		return nil
	case s.old != nil || members == nil:
		return s.old
	}
	return &tomltree.Value{Kind: kind, Items: members}
}

// keep adds a member's value to those of its parent, and notes it if it has changed.
func (fm *form) keep(members []*tomltree.Value, parent, s spot, now *tomltree.Value) []*tomltree.Value {
	switch {
	case parent.old == nil || now == s.old:
	case now == nil:
		fm.removals = append(fm.removals, tomltree.Change{Path: s.path})
	default:
		fm.sets = append(fm.sets, tomltree.Change{Path: s.path, To: now})
	}
	if now == nil {
		return members
	}
	member := *now
	member.Key = s.path[len(s.path)-1]
	return append(members, &member)
}

func (fm *form) record(f *field, s spot) (members []*tomltree.Value) {
	keys := slices.Clone(s.shape.Keys)
	// A key that nothing reads is shown, so that it can be removed.
	for _, v := range items(s.old) {
		if !slices.ContainsFunc(s.shape.Keys, func(k content.Key) bool { return k.Name == v.Key }) {
			keys = append(keys, content.Key{Name: v.Key, Shape: &content.Shape{Form: content.EitherForm}})
		}
	}
	for _, k := range keys {
		at := s.child(k.Name, k.Shape)
		member, now := fm.read(at)
		member.Label, member.Required = k.Name, k.Required
		member.Doc, member.Hint = explain(k.Doc)
		f.Fields, members = append(f.Fields, member), fm.keep(members, s, at, now)
	}
	return members
}

// explain splits what is said of a key into its meaning and its default.
func explain(doc string) (meaning, otherwise string) {
	meaning, otherwise, _ = strings.Cut(doc, "Default: ")
	meaning, _, _ = strings.Cut(meaning, "Names: ")
	return strings.TrimSpace(meaning), strings.ReplaceAll(strings.TrimSuffix(otherwise, "."), `"`, "")
}

// rows reads a list or a map: the rows that it has, those that were added, and blank ones for more.
func (fm *form) rows(f *field, s spot) (members []*tomltree.Value) {
	keyed := s.shape.Form == content.MapForm
	for i, v := range items(s.old) {
		key, label := strconv.Itoa(i), ""
		if keyed {
			key, label = v.Key, v.Key
		}
		at := s.child(key, s.shape.Of)
		row, now := fm.read(at)
		row.Label, row.Removable = label, true
		f.Fields, members = append(f.Fields, row), fm.keep(members, s, at, now)
	}
	shown, _ := strconv.Atoi(fm.posted.Get("n" + s.id))
	spare := 1
	if keyed && len(s.path) == 1 {
		spare = 2
	}
	for blank := 0; (f.Added < shown || blank < spare) && f.Added < maxAdded && fm.fields < maxFields; f.Added++ {
		id := s.id + "/*" + strconv.Itoa(f.Added)
		key := strconv.Itoa(len(f.Fields))
		if keyed {
			key = strings.TrimSpace(fm.posted.Get("k" + id))
		}
		at := spot{id: id, path: append(slices.Clip(s.path), key), shape: s.shape.Of}
		row, now := fm.read(at)
		if f.Fields = append(f.Fields, row); keyed {
			row.Keyed, row.Key, row.KeyNames = true, key, fm.offer(s.shape)
			fm.checkKey(row, s, members)
		}
		if blank++; now != nil || row.Key != "" {
			members, blank = fm.keep(members, s, at, now), 0
		}
	}
	return members
}

func (fm *form) checkKey(row *field, s spot, members []*tomltree.Value) {
	switch {
	case row.Key == "" && row.Filled:
		fm.fail(row, "Give this row a name, or empty it.")
	case row.Key == "":
	case !row.Filled:
		fm.fail(row, "Give %.64s a value, or empty its name.", row.Key)
	case s.old.Get(row.Key) != nil || slices.ContainsFunc(members, func(v *tomltree.Value) bool { return v.Key == row.Key }):
		fm.fail(row, "%.64s has a row already; change that one.", row.Key)
	}
}

func (fm *form) fail(f *field, format string, args ...any) {
	f.Problem = fmt.Sprintf(format, args...)
	fm.mistakes++
}

// offer returns the id of the list of names for a shape.
func (fm *form) offer(shape *content.Shape) string {
	if len(shape.Names) == 0 {
		return ""
	}
	id := "names-" + strings.Join(shape.Names, "-")
	fm.offered[id] = shape.Names
	return id
}
