//go:build !js

package designer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/content/tomltree"
)

// kinds holds what a file must have for each form to get its own control.
var kinds = map[content.Form]tomltree.Kind{
	content.NumberForm: tomltree.Int, content.BoolForm: tomltree.Bool, content.ListForm: tomltree.List,
	content.RecordForm: tomltree.Table, content.MapForm: tomltree.Table,
}

func controlFor(s spot) string {
	shape := s.shape
	loose := func(k content.Key) bool { return k.Shape.Form == content.EitherForm }
	switch form := shape.Form; {
	case form == content.EitherForm, s.old != nil && s.old.Kind != kinds[form]:
		return "toml"
	case form == content.BoolForm, len(shape.OneOf) > 0:
		return "choice"
	case kinds[form] < tomltree.List:
		if s.old != nil && strings.ContainsAny(s.old.Text, "\r\n") || s.path[len(s.path)-1] == "description" {
			return "lines"
		}
		return "text"
	// A point, a list of numbers or a figure is quicker to read and type on one line.
	case len(s.path) > maxDepth, form == content.ListForm && shape.Of.Form == content.NumberForm,
		form == content.RecordForm && len(s.path) == 1 && slices.ContainsFunc(shape.Keys, loose):
		return "toml"
	case form == content.RecordForm:
		return "record"
	}
	return "rows"
}

// takesText reports whether a control for TOML may also hold text with no quotes, as a sprite's does.
func takesText(shape *content.Shape) bool {
	return slices.ContainsFunc(shape.Options, func(o *content.Shape) bool { return o.Form == content.TextForm })
}

func looksLikeTOML(text string) bool { return strings.IndexAny(text, `{["'`) == 0 }

// asPosted is text as a browser would send it back, but for its line ends.
var asPosted = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "\uFFFD")

// single reads a field that has one control. One that was left as it was shown keeps its old value, however that is spelled.
func (fm *form) single(f *field, s spot) *tomltree.Value {
	switch old := s.old; {
	case old == nil:
	case f.Control == "toml" && (old.Kind != tomltree.Text || !takesText(s.shape) || looksLikeTOML(old.Text)):
		f.Value = old.Spell()
	case old.Kind == tomltree.Int:
		f.Value = strconv.FormatInt(old.Int, 10)
	case old.Kind == tomltree.Text && old.Text == "":
		f.Value = `""`
	default:
		f.Value = asPosted.Replace(old.Text)
	}
	f.Names, f.Numeric, f.Choices = fm.offer(s.shape), s.shape.Form == content.NumberForm && s.shape.Min >= 0, s.shape.OneOf
	if s.shape.Form == content.BoolForm {
		f.Choices = []string{"true", "false"}
	}
	if f.Control == "choice" && f.Value != "" && !slices.Contains(f.Choices, f.Value) {
		f.Choices = append(slices.Clip(f.Choices), f.Value)
	}
	typed := asPosted.Replace(strings.ToValidUTF8(fm.posted.Get("v"+s.id), "\uFFFD"))
	if !fm.posted.Has("v"+s.id) || typed == f.Value {
		return s.old
	}
	if f.Value = strings.TrimSpace(typed); f.Value == "" {
		return nil
	}
	now := fm.parse(f, s.shape)
	if s.old != nil && now.Spell() == s.old.Spell() {
		return s.old
	}
	return now
}

// parse returns what a control holds. After a mistake that is its text.
func (fm *form) parse(f *field, shape *content.Shape) *tomltree.Value {
	switch {
	case f.Control == "toml" && (looksLikeTOML(f.Value) || !takesText(shape)):
		v, fault := tomltree.ParseValue(f.Value)
		if fault == nil {
			return v
		}
		fm.fail(f, "This is not one TOML value. Write a list as [1, 2] and a table as { at = [1, 2] }, with text in quotes.")
	case shape.Form == content.NumberForm:
		n, err := strconv.ParseInt(f.Value, 10, 64)
		if err == nil && shape.Min <= n && n <= shape.Max {
			return &tomltree.Value{Kind: tomltree.Int, Int: n, Text: strconv.FormatInt(n, 10)}
		}
		fm.fail(f, "Write a whole number from %d to %d, with no commas, points or spaces.", shape.Min, shape.Max)
	case shape.Form == content.BoolForm:
		if f.Value == "true" || f.Value == "false" {
			return &tomltree.Value{Kind: tomltree.Bool, Text: f.Value}
		}
		fm.fail(f, "Choose true or false.")
	case f.Value == `""`:
		return &tomltree.Value{}
	}
	return &tomltree.Value{Text: f.Value}
}
