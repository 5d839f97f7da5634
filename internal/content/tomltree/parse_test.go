package tomltree_test

import (
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/holm-engine/holm/internal/content/tomltree"
)

func TestValuesKnowTheirLines(t *testing.T) {
	root, faults, whole := tomltree.Parse([]byte("# note\n[a.b]\nn = 0x1_0\nlist = [\n  1,\n  { c.d = true },\n]\n[[e]]\n[[e]]\ntext = '''\nx'''\n"))
	if faults != nil || !whole {
		t.Fatal(faults)
	}
	b := root.Get("a").Get("b")
	text := root.Get("e").Items[1].Get("text")
	got := [...]int{b.Line, b.Get("n").Line, int(b.Get("n").Int), b.Get("list").Line, b.Get("list").Items[1].Get("c").Get("d").Line, text.Line, text.TextLine}
	if want := [...]int{2, 3, 16, 4, 6, 10, 11}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The tree is built by hand, so it is held to what the library's own decoder accepts.
func TestAcceptsWhatTOMLAccepts(t *testing.T) {
	lines := []string{"[a]", "[a.b]", "[[a]]", "[[a.b]]", "a = 1", "a = []", "a = {}", "a.b = 1", "b = 1", "b.c = 1", "a = { b = 1, b = 2 }"}
	for _, x := range lines {
		for _, y := range lines {
			for _, z := range lines {
				text := []byte(x + "\n" + y + "\n" + z)
				_, faults, _ := tomltree.Parse(text)
				if err := toml.Unmarshal(text, new(map[string]any)); err == nil && faults != nil || err != nil && faults == nil {
					t.Errorf("%q: faults %v, but the library says %v", text, faults, err)
				}
			}
		}
	}
}
