package tomltree_test

import (
	"strings"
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

func TestNoBreakSpacesAreKeptOnlyInText(t *testing.T) {
	root, faults, _ := tomltree.Parse([]byte(strings.ReplaceAll("  a = 'x y' \n b = [ 1, 2 ] # c", " ", "\u00a0")))
	if faults != nil || root.Get("a").Text != "x\u00a0y" || len(root.Get("b").Items) != 2 {
		t.Errorf("got %+v, %v", root.Items, faults)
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

func FuzzParse(f *testing.F) {
	f.Add([]byte("# note\n[a.b]\nn = 0x1_0\nlist = [1.5, { c.d = true }]\n[[e]]\ntext = '''\r\nx'''\n"))
	f.Add([]byte("\xff\xfea\x00=\x001\x00"))
	f.Add([]byte("\ufeffa\u00a0= \"b\"\ra = 1979-05-27"))
	f.Fuzz(func(t *testing.T, data []byte) {
		root, faults, whole := tomltree.Parse(data)
		if root == nil || !whole && len(faults) == 0 {
			t.Fatalf("it gave %v, and no reason", root)
		}
		for _, fault := range faults {
			if fault.Line < 1 || fault.Line > len(data)+1 || fault.Message == "" {
				t.Errorf("the fault is %+v", fault)
			}
		}
	})
}
