package gcfg

import (
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"
)

const sample = `size = (007, -.5)
loose words, 12 "and remarks" )
About { none = nil }
[ Tile ]{name="a\b"id=1 id=2
	tags = ["é", "y"] on=true}
`

func TestParse(t *testing.T) {
	want := &File{
		Values: map[string]Value{"size": {Pair, "", []Value{{Integer, "007", nil, 1}, {Float, "-.5", nil, 1}}, 1}},
		Blocks: []Block{
			{"About", false, 3, map[string]Value{"none": {Nil, "nil", nil, 3}}},
			{"Tile", true, 4, map[string]Value{
				"name": {String, `a\b`, nil, 4},
				"id":   {Integer, "2", nil, 4},
				"tags": {Array, "", []Value{{String, "é", nil, 5}, {String, "y", nil, 5}}, 5},
				"on":   {Bool, "true", nil, 5},
			}},
		},
	}
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(sample)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"plain":  sample,
		"BOM":    "\uFEFF" + sample,
		"CRLF":   strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":     strings.ReplaceAll(sample, "\n", "\r"),
		"UTF-16": string(wide),
	} {
		if got, err := Parse([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestErrorsCarryALine(t *testing.T) {
	for text, want := range map[string]string{
		"\n# note\n":                 `2: "#" cannot stand outside a string; a manifest has no comments`,
		"a = “b”":                    "1: \"“\" cannot stand outside a string; write text between straight",
		"[A] {\n a = 1\n":            "3: expected a key, or } to close the block of line 1, but found the end",
		"[A] {\n a = 1,\n b = 2 }":   "2: expected a key",
		"[A] {\n a1 = 1 }":           "2: expected = after the key a",
		"[A] {\n B { } }":            "2: expected = after the key B",
		"[A]\n a = 1":                "2: expected { to open the block",
		"a = \"x\ny\"\nb = \"open\n": "3: the string that opens here is never closed",
		"a = \"x\x00\"":              "1: a string holds a NUL",
		"a = [1,\n\"b\"]":            "2: the array mixes kinds",
		"a = [1,]":                   "1: expected a number",
		"a = grass":                  "1: expected a number",
		"a = (1)":                    "1: expected , between",
		"a = 1.":                     `1: "1." is not a number`,
		"a = -":                      `1: "-" is not a number`,
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	placed := regexp.MustCompile(`^[1-9]\d*: `)
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := Parse(data); err != nil && !placed.MatchString(err.Error()) {
			t.Fatalf("no line in %q", err)
		}
	})
}
