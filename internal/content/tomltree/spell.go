package tomltree

import (
	"fmt"
	"strings"
	"unicode"
)

// Spell returns a value as TOML, on one line.
func (v *Value) Spell() string {
	var parts []string
	for _, item := range v.Items {
		if v.Kind == Table {
			parts = append(parts, SpellKey(item.Key)+" = "+item.Spell())
		} else {
			parts = append(parts, item.Spell())
		}
	}
	switch {
	case v.Kind == List:
		return "[" + strings.Join(parts, ", ") + "]"
	case v.Kind == Table && parts == nil:
		return "{}"
	case v.Kind == Table:
		return "{ " + strings.Join(parts, ", ") + " }"
	case v.Kind == Text:
		return Quote(v.Text)
	}
	return v.Text
}

// ParseValue reads one value, as it would be written after a key's equals sign.
func ParseValue(text string) (*Value, *Fault) {
	root, faults, _ := Parse([]byte("v = " + text))
	switch {
	case len(faults) > 0:
		return nil, &faults[0]
	case len(root.Items) != 1:
		return nil, &Fault{1, "this is more than one value; remove what follows the first"}
	}
	return root.Items[0], nil
}

// SpellKey quotes a key if it needs that.
func SpellKey(key string) string {
	if key != "" && strings.Trim(strings.ToLower(key), "abcdefghijklmnopqrstuvwxyz0123456789_-") == "" && len(strings.ToLower(key)) == len(key) {
		return key
	}
	return Quote(key)
}

// Quote returns text as a TOML string.
func Quote(text string) string { return `"` + Escape(text) + `"` }

// Escape returns text as it is written between double quotes.
func Escape(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '\n':
			b.WriteString(`\n`)
		case unicode.IsControl(r):
			fmt.Fprintf(&b, `\u%04X`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
