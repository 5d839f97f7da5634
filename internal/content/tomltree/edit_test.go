package tomltree

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
)

// change reads "a/b=value", or "a/b" for a removal.
func change(t *testing.T, text string) Change {
	t.Helper()
	path, value, sets := strings.Cut(text, "=")
	c := Change{Path: strings.Split(path, "/")}
	if sets {
		var fault *Fault
		if c.To, fault = ParseValue(value); fault != nil {
			t.Fatal(fault)
		}
	}
	return c
}

func TestAnEditTouchesOnlyItsValueHoweverTheFileWasSaved(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) func(string) string {
		return func(s string) string {
			s, _ = unicode.UTF16(order, mark).NewEncoder().String(strings.ReplaceAll(s, "\n", "\r\n"))
			return s
		}
	}
	savers := map[string]func(string) string{
		"plain":     func(s string) string { return s },
		"Notepad":   func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
		"old Mac":   func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"DOS":       func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") + "\x1a" },
		"UTF-16":    utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE": utf16(unicode.BigEndian, unicode.IgnoreBOM),
	}
	for _, c := range [][3]string{
		{"[i.s] # épée\nstats = {damage=6,  range = 1_0}  # why\n", "i/s/stats/damage=9", "[i.s] # épée\nstats = {damage=9,  range = 1_0}  # why\n"},
		{"[i.s]\n  a = 1 # one\n\n# next\n[i.t]\n", "i/s/roll/damage=5", "[i.s]\n  a = 1 # one\n  roll = { damage = 5 }\n\n# next\n[i.t]\n"},
		{"[i.s]\na = 1", "i/s/b='x\"'", "[i.s]\na = 1\nb = \"x\\\"\""},
		{"[i.s]\na\u00a0=\u00a01\n", "i/s/a=2", "[i.s]\na\u00a0=\u00a02\n"},
		{"[i.s]\na = 1\nb = 2\n", "i/s/a", "[i.s]\nb = 2\n"},
		{"[i.s]\na = 1 # why\n", "i/s/a", "[i.s]\n# why\n"},
		{"[i.s]\nm = { a = 1, b = 2 }\n", "i/s/m/b", "[i.s]\nm = { a = 1 }\n"},
		{"[i.s]\nm = { a = 1, b = 2 }\n", "i/s/m/a", "[i.s]\nm = { b = 2 }\n"},
		{"[i.s]\nm.a = 1\nz = 1\n", "i/s/m/b=2", "[i.s]\nm.a = 1\nm.b = 2\nz = 1\n"},
		{"[i.s.m]\na = 1\n", "i/s/z=2", "[i.s]\nz = 2\n\n[i.s.m]\na = 1\n"},
		{"d = [\n  1, # one\n  2 # two\n]\n", "d/2=3", "d = [\n  1, # one\n  2, # two\n  3\n]\n"},
		{"d = [\n  1,\n  2,\n]\n", "d/0", "d = [\n  2,\n]\n"},
		{"d = [\n  '#', # one\n]\n", "d=5", "# one\nd = 5\n"},
		{"[[l.a.d]]\nx = 1\n\n[l.b]\n", "l/a/d/1={x=2}", "[[l.a.d]]\nx = 1\n\n[[l.a.d]]\nx = 2\n\n[l.b]\n"},
		{"[i.s]\n# end\n", "i/t={a=1}", "[i.s]\n# end\n\n[i.t]\na = 1\n"},
	} {
		for name, save := range savers {
			got, err := Edit([]byte(save(c[0])), []Change{change(t, c[1])})
			if err != nil || string(got) != save(c[2]) {
				t.Errorf("%s, %s in %q gave %q, %v; want %q", name, c[1], c[0], got, err, save(c[2]))
			}
		}
	}
	if got, _ := Edit([]byte("a = 1\r\nb = 2\nc = 3\r\n"), []Change{change(t, "a"), change(t, "c=4")}); string(got) != "b = 2\nc = 4\r\n" {
		t.Errorf("mixed line ends became %q", got)
	}
	if _, err := Edit([]byte("a = 1\nb = \n"), nil); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") {
		t.Errorf("a broken file gave %v", err)
	}
}

const everyStyle = `# c1
top = 1
[item.sword] # c2
title = """
two # lines"""
stats = { damage = 6, deep.a = 1, deep."b #" = [[1, 2], []] } # c3
roll.damage = 5 # c4
wide = {
  a = 1, # c5
  b = 2
}
  [ item.bow.stats ]
  range = 6
[item]
club = { price = 1 }
axe.price = 2
[loot.a]
drops = [ # c6
  { item = "x" }, # c7
  # c8
  { item = "y", more = [1, # c9
  2] } # c10
  , { item = "z" }
]
[[loot.b.drops]] # c11
item = 'x'
[loot.b.drops.sub]
a = true
[other]
[[loot.b.drops]]
item = "y" # c12`

// changed is what a change should do, to a file as another parser reads it.
func changed(in any, path []string, to any) any {
	if len(path) == 0 {
		return to
	}
	if list, ok := in.([]any); ok {
		i, _ := strconv.Atoi(path[0])
		if i == len(list) {
			return append(list, to)
		} else if list[i] = changed(list[i], path[1:], to); list[i] == nil {
			return slices.Delete(list, i, i+1)
		}
		return list
	}
	table := in.(map[string]any)
	if table[path[0]] = changed(table[path[0]], path[1:], to); table[path[0]] == nil {
		delete(table, path[0])
	}
	return table
}

func TestAnyEditsMeanWhatTheySayAndKeepEveryComment(t *testing.T) {
	decode := func(text []byte) (all map[string]any) {
		all = map[string]any{}
		if err := toml.Unmarshal(text, &all); err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		return all
	}
	comment := regexp.MustCompile(`# c\d+`)
	for seed := range uint64(400) {
		r, text := rand.New(rand.NewPCG(seed, 0)), []byte(everyStyle)
		for step := range 8 {
			root, _, _ := Parse(text)
			var c Change
			var parent *Value
			for v := root; v != nil && v.Kind >= List && (c.Path == nil || r.IntN(5) > 0); v = v.At(c.Path[len(c.Path)-1]) {
				i, key := r.IntN(len(v.Items)+1), "new "+strconv.Itoa(step)
				if parent = v; v.Kind == List {
					key = strconv.Itoa(i)
				} else if i < len(v.Items) {
					key = v.Items[i].Key
				}
				c.Path = append(c.Path, key)
			}
			value, old := []string{`7`, `"a\n\"#é"`, `{ a = [1] }`, `[{ b = 2 }]`, ""}[r.IntN(5)], root.At(c.Path...)
			if blocks := parent.Kind == List && parent.made != inline; blocks && old != nil {
				value = ""
			} else if blocks || old == nil && value == "" {
				value = "{ c = 3 }"
			}
			var to any
			if value != "" {
				c.To, _ = ParseValue(value)
				to = decode([]byte("v = " + value))["v"]
			}
			got, err := Edit(text, []Change{c})
			if err != nil || !reflect.DeepEqual(decode(got), changed(decode(text), c.Path, to)) || len(comment.FindAll(got, -1)) != 12 || bytes.Contains(got, []byte("\r")) {
				t.Fatalf("seed %d: %q = %s in\n%s\ngave %v\n%s", seed, c.Path, value, text, err, got)
			}
			text = got
		}
	}
}
