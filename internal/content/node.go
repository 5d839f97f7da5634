package content

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/grid"
)

// A node is a place in a TOML file, which may hold no value. Each of its
// readers reports a bad value and returns a usable one, so that loading goes on
// to find the other problems.
type node struct {
	value    *tomltree.Value
	key      string
	at       Source
	problems *Problems
	// layer is set within a layer of a Tiled map.
	layer string
}

func (n node) set() bool { return n.value != nil }

func (n node) is(kind tomltree.Kind) bool { return n.set() && n.value.Kind == kind }

func (n node) fail(format string, args ...any) {
	if n.layer != "" {
		format, args = "layer %.64q: "+format, append([]any{n.layer}, args...)
	}
	n.problems.add(n.at, format, args...)
}

func (n node) child(key string, v *tomltree.Value) node {
	n.key, n.value = key, v
	if v != nil && v.Line > 0 {
		n.at.Line = v.Line
	}
	return n
}

func (n node) get(key string) node { return n.child(key, n.value.Get(key)) }

// need is get for a key that has no default.
func (n node) need(key, example string) node {
	member := n.get(key)
	if n.is(tomltree.Table) && !member.set() {
		n.fail("%s has no %s; add one, such as %s = %s", n.key, key, key, example)
	}
	return member
}

// want reports whether there is a value of that kind. One of another kind is a problem.
func (n node) want(kind tomltree.Kind, fix string) bool {
	if n.set() && !n.is(kind) {
		n.wrong(fix)
	}
	return n.is(kind)
}

func (n node) wrong(fix string) {
	found := fmt.Sprintf("%.64s", n.value.Text)
	switch n.value.Kind {
	case tomltree.Text:
		found = fmt.Sprintf("the text %.64q", n.value.Text)
	case tomltree.List:
		found = fmt.Sprintf("a list of %d", len(n.value.Items))
	case tomltree.Table:
		found = "a table"
	}
	n.fail("%s cannot be %s; write %s", n.key, found, fix)
}

// members returns what a table holds, in the file's order.
func (n node) members() []node {
	if !n.want(tomltree.Table, "a table of key = value") {
		return nil
	}
	members := make([]node, len(n.value.Items))
	for i, v := range n.value.Items {
		members[i] = n.child(v.Key, v)
	}
	return members
}

// table reports whether n is a table, and checks that it has only the keys of a shape.
func (n node) table(shape *Shape) bool {
	for _, m := range n.members() {
		if !shape.has(m.key) {
			m.fail("%s has no key %.64q; %s", n.key, m.key, oneOf(m.key, shape.names()))
		}
	}
	return n.is(tomltree.Table)
}

func (n node) list(fix string, most int) []node {
	if !n.want(tomltree.List, fix) {
		return nil
	}
	if len(n.value.Items) > most {
		n.fail("%s has %d entries; keep to %d", n.key, len(n.value.Items), most)
	}
	items := make([]node, min(len(n.value.Items), most))
	for i := range items {
		items[i] = n.child(n.key, n.value.Items[i])
	}
	return items
}

// blocks returns the tables of a [[key]].
func (n node) blocks() []node {
	return n.list("[["+n.key+"]], with two brackets, above each one", maxPlacements)
}

func (n node) boolean(otherwise bool) bool {
	if !n.want(tomltree.Bool, "true or false, without quotes") {
		return otherwise
	}
	return n.value.Text == "true"
}

func (n node) number(otherwise, least, most int64) int64 {
	if !n.want(tomltree.Int, "a whole number, without quotes") {
		return otherwise
	}
	if n.value.Int < least || n.value.Int > most {
		n.wrong(fmt.Sprintf("a number from %d to %d", least, most))
		return otherwise
	}
	return n.value.Int
}

func (n node) integer(otherwise, least, most int) int {
	return int(n.number(int64(otherwise), int64(least), int64(most)))
}

func (n node) duration(otherwise, least, most time.Duration) time.Duration {
	const fix = `a time with its unit, in quotes, such as "240ms" or "6s"`
	if !n.want(tomltree.Text, fix) {
		return otherwise
	}
	d, err := time.ParseDuration(strings.ReplaceAll(n.value.Text, " ", ""))
	switch {
	case err != nil:
		n.wrong(fix)
	case d < least || d > most:
		n.wrong(fmt.Sprintf("a time from %v to %v", least, most))
	default:
		return d
	}
	return otherwise
}

func (n node) text(otherwise string, mostBytes int) string {
	if !n.want(tomltree.Text, "text in quotes") {
		return otherwise
	}
	text := norm.NFC.String(n.value.Text)
	if len(text) > mostBytes {
		n.fail("%s is %d bytes long; shorten it to %d", n.key, len(text), mostBytes)
		return otherwise
	}
	return text
}

// label reads text that is shown on one line.
func (n node) label(otherwise string) string {
	text := strings.TrimSpace(n.text(otherwise, maxTitleBytes))
	if strings.ContainsFunc(text, unicode.IsControl) {
		n.wrong("one line, with no tabs or control characters")
	}
	return text
}

// title is label for what must not be blank.
func (n node) title(otherwise string) string { return cmp.Or(n.label(""), otherwise) }

// word reads a reference to something named, which is empty only if it is absent or was reported.
func (n node) word() string {
	if n.is(tomltree.Text) && strings.TrimSpace(n.value.Text) == "" {
		n.wrong("a name")
	}
	return strings.TrimSpace(n.text("", maxTitleBytes))
}

// name reads a name that is being given to something.
func (n node) name() string {
	name := n.word()
	if name != "" {
		n.checkName(name)
	}
	return name
}

// SpelledAsName replaces what a name cannot hold.
func SpelledAsName(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case 'a' <= r && r <= 'z' || '0' <= r && r <= '9':
			return r
		case unicode.IsMark(r):
			return -1
		}
		return '_'
	}, strings.ToLower(norm.NFD.String(name)))
}

func (n node) checkName(name string) {
	switch tidy := SpelledAsName(name); {
	case len(name) > maxNameBytes:
		n.fail("the name %.20q… is %d bytes long; shorten it to %d", name, len(name), maxNameBytes)
	case name != "" && name == tidy:
	case strings.Trim(tidy, "_") == "":
		n.fail("%q cannot be a name; use only a to z, digits and _", name)
	default:
		n.fail("%q cannot be a name; use only a to z, digits and _, as in %q", name, tidy)
	}
}

// words reads a list in which no name comes twice.
func (n node) words(most int) []node {
	var unique []node
	seen := map[string]bool{}
	for _, item := range n.list(`a list of names, such as ["a", "b"]`, most) {
		if word := item.word(); seen[word] {
			item.fail("%s lists %q twice; remove one", n.key, word)
		} else if word != "" {
			seen[word] = true
			unique = append(unique, item)
		}
	}
	return unique
}

// numbers reads a list of fewest to most whole numbers, or returns nil.
func (n node) numbers(fix string, fewest, most, low, high int) []int {
	if !n.want(tomltree.List, fix) {
		return nil
	}
	if len(n.value.Items) < fewest || len(n.value.Items) > most {
		n.wrong(fix)
		return nil
	}
	var numbers []int
	for _, item := range n.list(fix, most) {
		numbers = append(numbers, item.integer(low-1, low, high))
	}
	if slices.Contains(numbers, low-1) {
		return nil
	}
	return numbers
}

func (n node) pair(otherwise [2]int, low, high int) [2]int {
	if xy := n.numbers("two whole numbers, such as [2, 3]", 2, 2, low, high); xy != nil {
		return [2]int(xy)
	}
	return otherwise
}

// extent reads a width and a height, or one number for both.
func (n node) extent(otherwise, least, most int) [2]int {
	if n.is(tomltree.List) {
		return n.pair([2]int{otherwise, otherwise}, least, most)
	}
	side := n.integer(otherwise, least, most)
	return [2]int{side, side}
}

func (n node) cell() (grid.Cell, bool) {
	xyz := n.numbers("[x, y] or [x, y, floor]", 2, 3, 1-grid.MaxCoord, grid.MaxCoord-1)
	if xyz == nil {
		return grid.Cell{}, false
	}
	xyz = append(xyz, 0)
	c := grid.Cell{X: int32(xyz[0]), Y: int32(xyz[1]), Z: int32(xyz[2])}
	if !c.Valid() {
		n.fail("there is no floor %d; use one from %d to %d", c.Z, -grid.MaxFloor, grid.MaxFloor)
	}
	return c, c.Valid()
}

func (n node) direction() (grid.Dir, bool) {
	word := n.word()
	dir, ok := grid.ParseDir(word)
	if !ok && word != "" {
		n.fail("no direction is named %q; %s", word, oneOf(word, directionNames()))
	}
	return dir, ok
}

func directionNames() (names []string) {
	for d := range grid.Dirs {
		names = append(names, d.String())
	}
	return names
}

// TitleOf turns berry_bush into "Berry bush".
func TitleOf(name string) string {
	words := []rune(strings.TrimSpace(strings.ReplaceAll(name, "_", " ")))
	if len(words) == 0 {
		return name
	}
	words[0] = unicode.ToUpper(words[0])
	return string(words)
}
