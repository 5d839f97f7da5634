package mapfile

import (
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
)

const small = `# The yard.
title = "Yard" # shown on entering

[places]
start = [0, 0] # by the gate

[legend]
"," = "grass"
"'" = "path"

[[layer]]
name = "ground"
rows = '''
,,,,
,,,,
'''

# Signs
[[thing]]
is = "signpost"
at   = [1, 1] # keep this
[thing.vars]
text = "Hello"
`

// odd is a map in the less usual ways that TOML allows.
const odd = `places.start = [0, 0]
legend = { "g " = "grass", "pa" = "path" }
thing = [{ is = "rock", at = [1, 0] }, { is = "signpost", at = [2, 0], vars.n = 0x10 }]
[[layer]]
rows = "g g g\npa  pa"
[[layer]]
name = "layer_1"
origin = [1, 1]
rows = """  
g g 
..pa"""`

func read(t *testing.T, text string) (*File, *draft.Doc) {
	t.Helper()
	f, d, err := Read("maps/home.toml", []byte(text))
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, text)
	}
	return f, d
}

func cell(x, y int32) grid.Cell { return grid.Cell{X: x, Y: y} }

func TestADiffShowsOnlyTheEdit(t *testing.T) {
	paint := func(name string, cells ...grid.Cell) func(*draft.Doc) draft.Edit {
		return func(*draft.Doc) (e draft.Edit) {
			for _, c := range cells {
				e.Put("ground", name, c)
			}
			return e
		}
	}
	change := func(kind draft.Kind, alter func(*draft.Mark)) func(*draft.Doc) draft.Edit {
		return func(d *draft.Doc) draft.Edit {
			was := d.Marks[markID(kind, 0)]
			now := was
			alter(&now)
			return draft.Edit{Marks: []draft.Change{{Was: &was, Now: &now}}}
		}
	}
	for name, test := range map[string]struct {
		edit    func(*draft.Doc) draft.Edit
		replace []string
	}{
		"a new name":   {paint("water", cell(1, 1)), []string{",,,,\n'''", ",w,,\n'''", "\"path\"\n", "\"path\"\n\"w\" = \"water\"\n"}},
		"erasing":      {paint("", cell(3, 0)), []string{"'''\n,,,,", "'''\n,,,."}},
		"growing":      {paint("grass", cell(5, 0), cell(1, 3)), []string{",,,,\n,,,,\n", ",,,,.,\n,,,,\n.\n.,\n"}},
		"three quotes": {paint("path", cell(0, 0), cell(1, 0), cell(2, 0)), []string{"'''\n,,,,\n,,,,\n'''", "\"\"\"\n''',\n,,,,\n\"\"\""}},
		"far away": {paint("grass", grid.Cell{X: -31, Y: 64, Z: -1}),
			[]string{"\n# Signs", "\n[[layer]]\nname = \"ground\"\nfloor = -1\norigin = [-32, 64]\nrows = '''\n.,\n'''\n\n# Signs"}},
		"moving":   {change(draft.Thing, func(m *draft.Mark) { m.At.X = 2 }), []string{"[1, 1]", "[2, 1]"}},
		"renaming": {change(draft.Place, func(m *draft.Mark) { m.Name = "a b" }), []string{"start =", `"a b" =`}},
		"variables": {change(draft.Thing, func(m *draft.Mark) { m.Vars = []draft.Var{draft.VarOf("n", "5"), draft.VarOf("s", `a "\`)} }),
			[]string{"[thing.vars]\ntext = \"Hello\"", `vars = { n = 5, s = "a \"\\" }`}},
	} {
		for _, save := range []func(string) string{strings.Clone, func(s string) string { return byteOrderMark + strings.ReplaceAll(s, "\n", "\r\n") }} {
			f, d := read(t, save(small))
			_, undo := d.Apply(test.edit(d))
			if got, want := string(f.Write(d)), save(strings.NewReplacer(test.replace...).Replace(small)); got != want {
				t.Errorf("%s wrote:\n%s\nnot:\n%s", name, got, want)
			}
			if d.Apply(undo); string(f.Write(d)) != save(small) {
				t.Errorf("undoing %s left:\n%s", name, f.Write(d))
			}
		}
	}
}

func randomEdit(r *rand.Rand, d *draft.Doc) (e draft.Edit) {
	at := grid.Cell{X: r.Int32N(120) - 40, Y: r.Int32N(120) - 40, Z: -r.Int32N(2)}
	if r.IntN(2) == 0 {
		at = cell(r.Int32N(4), r.Int32N(3))
	}
	marks := d.SortedMarks()
	switch kind := r.IntN(8); {
	case kind == 0:
		e.Layers = []draft.Layer{{Name: []string{"ground", "roof", `a "b"`}[r.IntN(3)], Above: r.IntN(2) == 0}}
	case kind == 1:
		m := []draft.Mark{
			{Kind: draft.Thing, Is: "rock", Title: "Ünï \"x\"", Vars: []draft.Var{{Name: "a.b", Value: "1\n2", Text: true}}},
			{Kind: draft.Place, Name: string(rune('a'+r.IntN(26))) + at.String()},
			{Kind: draft.Portal, To: "start", Size: [2]int32{2, 3}},
			{Kind: draft.Region, Name: "pond"},
		}[r.IntN(4)]
		m.ID, m.At = r.Int64(), at
		e.Marks = []draft.Change{{Now: &m}}
	case kind == 2 && len(marks) > 0:
		was := marks[r.IntN(len(marks))]
		now := was
		now.At, now.Vars = at, nil
		e.Marks = []draft.Change{{Was: &was, Now: []*draft.Mark{&now, nil}[r.IntN(2)]}}
	default:
		layer, name := d.Layers[r.IntN(len(d.Layers))].Name, []string{"", "grass", "path", "water", "@solid", "tree"}[r.IntN(6)]
		for c := range (draft.Area{At: at, W: 1 + r.Int32N(20), H: 1 + r.Int32N(20)}).Cells {
			e.Put(layer, name, c)
		}
	}
	return e
}

func wantSame(t *testing.T, got, want *draft.Doc) {
	t.Helper()
	if !slices.EqualFunc(got.Layers, want.Layers, func(a, b *draft.Layer) bool { return a.Name == b.Name && a.Above == b.Above }) {
		t.Fatal("the layers differ")
	}
	for i, l := range want.Layers {
		for _, from := range []*draft.Layer{l, got.Layers[i]} {
			for k := range from.Sheets {
				for at := range grid.ChunkCells {
					if c := k.Cell(at); got.At(got.Layers[i], c) != want.At(l, c) {
						t.Fatalf("%s has %q at %v, not %q", l.Name, got.At(got.Layers[i], c), c, want.At(l, c))
					}
				}
			}
		}
	}
	for _, m := range want.Marks {
		if !slices.ContainsFunc(got.SortedMarks(), m.Like) || len(got.Marks) != len(want.Marks) {
			t.Fatalf("%+v is not among %+v", m, got.SortedMarks())
		}
	}
}

func TestAnyEditsAreReadBackAndCanBeUndone(t *testing.T) {
	meadow, _ := fs.ReadFile(games.Meadow(), "maps/meadow.toml")
	for _, text := range []string{small, odd, string(meadow), string(New("grass", 16, 24))} {
		for seed := range uint64(12) {
			r := rand.New(rand.NewPCG(seed, 1))
			f, d := read(t, text)
			untouched := string(f.Write(d))
			if text != odd && untouched != text {
				t.Fatalf("with no edit the file became:\n%s", untouched)
			}
			var undos []draft.Edit
			for i := range 30 {
				_, undo := d.Apply(randomEdit(r, d))
				if undos = append(undos, undo); i%10 == 9 {
					_, again := read(t, string(f.Write(d)))
					wantSame(t, again, d)
				}
			}
			for _, undo := range slices.Backward(undos) {
				d.Apply(undo)
			}
			if got := string(f.Write(d)); got != untouched {
				t.Fatalf("seed %d: undoing everything left:\n%s", seed, got)
			}
		}
	}
}

func TestTheGameLoadsWhatTheDraftHolds(t *testing.T) {
	base, err := content.Load(games.Blank())
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{small, odd} {
		f, d := read(t, text)
		e := draft.Edit{Layers: []draft.Layer{{Name: "empty"}, {Name: "collision"}}}
		e.Put(d.Layers[0].Name, "water", cell(2, 1))
		e.Put(d.Layers[0].Name, "grass", cell(-5, 70))
		e.Put("collision", "@solid", cell(1, 1))
		d.Apply(e)
		files := fstest.MapFS{"maps/home.toml": {Data: f.Write(d)}}
		for name, data := range base.Files {
			if files[name] == nil {
				files[name] = &fstest.MapFile{Data: data}
			}
		}
		g, err := content.Load(files)
		if err != nil {
			t.Fatalf("%v, in:\n%s", err, f.Write(d))
		}
		m := g.Map("home")
		for i, l := range d.Layers {
			for c := range draft.Between(cell(-8, 0), cell(8, 72)).Cells {
				got := ""
				if chunk := m.Chunks[c.Chunk()]; chunk != nil && chunk.Layers[i] != nil {
					got = g.Tiles[chunk.Layers[i][c.Index()].Index()].Name
				}
				if got != d.At(l, c) || m.Layers[i] != l.Name {
					t.Fatalf("the game has %q at %v of %s, and the draft %q", got, c, m.Layers[i], d.At(l, c))
				}
			}
		}
	}
}

func TestEveryNameGetsItsOwnKey(t *testing.T) {
	f, d := read(t, small)
	var e draft.Edit
	for i := range int32(3000) {
		e.Put("ground", "tile"+cell(i, 0).String(), cell(i%60, i/60))
	}
	d.Apply(e)
	_, again := read(t, string(f.Write(d)))
	wantSame(t, again, d)
}

func TestMistakesNameThePlaceAndTheFix(t *testing.T) {
	for text, want := range map[string]string{
		"title = \n": "maps/home.toml:1: this is not valid TOML",
		strings.Replace(small, ",,,,", ",?,,", 1): `maps/home.toml:11: "?" in row 1 of this layer is not in the legend; add it`,
		"[thing]\nis = \"rock\"\n":                "write [[thing]]",
		"[places]\na.b = 1\na.c = 2\n":            "[places] is not a plain table",
	} {
		if _, _, err := Read("maps/home.toml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, not %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(small)
	f.Add(odd)
	f.Fuzz(func(t *testing.T, text string) {
		file, d, err := Read("maps/home.toml", []byte(text))
		if err != nil {
			return
		}
		_, again := read(t, string(file.Write(d)))
		wantSame(t, again, d)
	})
}

func TestAnEndlessMapOffersItsLayersAndKeepsItsTable(t *testing.T) {
	const text = "[endless]\nseed = 7\nlayers = [\"soil\", \"floor\"]\n\n[places]\nstart = [0, 0]\n"
	f, d := read(t, text)
	if len(d.Layers) != 2 || string(f.Write(d)) != text {
		t.Fatalf("it has %d layers, and is written as:\n%s", len(d.Layers), f.Write(d))
	}
	d.Layer("floor").Sheet(grid.Chunk{X: -9})[0] = d.Ref("planks")
	written := string(f.Write(d))
	_, again := read(t, written)
	if wantSame(t, again, d); !strings.Contains(written, text) {
		t.Fatalf("it is written as:\n%s", written)
	}
}
