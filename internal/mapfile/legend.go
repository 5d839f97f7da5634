package mapfile

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/holm-engine/holm/internal/content/tomltree"
)

// A legend pairs keys with names. Those that it adds are kept, so that a name's key never changes.
type legend struct {
	length      int
	names, keys map[string]string
	// added lists the names that the file's own legend lacks.
	added []string
}

func readLegend(table *tomltree.Value) legend {
	lg := legend{length: 1, names: map[string]string{}, keys: map[string]string{}}
	for i, entry := range items(table) {
		key, name := norm.NFC.String(entry.Key), word(entry)
		if i == 0 {
			lg.length = max(1, utf8.RuneCountInString(key))
		}
		if lg.names[key] = name; lg.keys[name] == "" {
			lg.keys[name] = key
		}
	}
	return lg
}

func (lg *legend) nothing() string { return strings.Repeat(".", lg.length) }

// plainKeys need no escaping in rows.
const plainKeys = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789#%&*+-/:;<=>?@^_~!$(),[]{|}"

// letters holds ranges of characters that are one column wide and that normalising leaves alone, and then many more.
var letters = [][2]rune{{0xc0, 0x17f}, {0x3b1, 0x3c9}, {0x410, 0x44f}, {0x4e00, 0x9fff}, {0x20000, 0x2a6d6}, {0x3400, 0x4db5}, {0xac00, 0xd7a3}}

// key returns a name's key. A new one is made of its own letters if they are free.
func (lg *legend) key(name string) string {
	if name == "" {
		return lg.nothing()
	}
	if key := lg.keys[name]; key != "" {
		return key
	}
	own := strings.Map(func(r rune) rune {
		if r < 'a' || r > 'z' {
			return -1
		}
		return r
	}, name)
	stem := (own + "xx")[:min(lg.length-1, 2)]
	take := func(r rune) bool {
		key := stem + string(r)
		_, taken := lg.names[key]
		if !taken {
			lg.names[key], lg.keys[name], lg.added = name, key, append(lg.added, name)
		}
		return !taken
	}
	for _, r := range own[min(len(own), len(stem)):] + strings.ToUpper(own) + plainKeys {
		if take(r) {
			return lg.keys[name]
		}
	}
	for _, span := range letters {
		for r := span[0]; r <= span[1]; r++ {
			if take(r) {
				return lg.keys[name]
			}
		}
	}
	return lg.nothing() // A draft has fewer names than there are letters.
}
