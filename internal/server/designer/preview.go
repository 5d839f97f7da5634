//go:build !js

package designer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/holm-engine/holm/internal/content/tomltree"
)

// A preview is what a definition comes to in play. Its tables are worked out for the packs that ship, from a game that has passed its checks.
type preview struct {
	Title, Description string
	Icon               *icon
	Tables             []table
}

type table struct {
	Title string
	// Kind and Name, if set, are of another definition that it is about.
	Kind, Name string
	Heads      []string
	Rows       [][]string
}

func newPreview(s *shelf, kind, name string) *preview {
	def := s.defs[kind][name]
	p := &preview{Title: s.title(kind, name), Description: text(def.Get("description")), Icon: newAlbum(s).icon(kind, name)}
	loot, shop := text(def.Get("loot")), text(def.Get("shop"))
	switch kind {
	case "loot":
		loot = name
	case "shop":
		shop = name
	}
	for _, t := range []table{s.stats(def.Value), s.drops(loot), s.wares(shop)} {
		if t.Kind == kind {
			t.Kind = ""
		}
		if t.Rows != nil {
			p.Tables = append(p.Tables, t)
		}
	}
	return p
}

func (s *shelf) stats(def *tomltree.Value) table {
	t := table{Title: "Stats", Heads: []string{"Stat", "As made"}}
	for _, stat := range items(def.Get("stats")) {
		title := s.title("stat", stat.Key)
		if text(def.Get("main_stat")) == stat.Key {
			title += " (main)"
		}
		spread := max(stat.Int, -stat.Int) * number(def.At("roll", stat.Key), 0) / 100
		unit := ""
		if v := s.defs["stat"][stat.Key].Get("unit"); v != nil {
			unit = v.Text
		}
		t.Rows = append(t.Rows, []string{title, span(stat.Int-spread, stat.Int+spread) + unit})
	}
	return t
}

func span(from, to int64) string {
	if from == to {
		return strconv.FormatInt(from, 10)
	}
	return fmt.Sprintf("%d to %d", from, to)
}

func (s *shelf) drops(name string) table {
	def, t := s.defs["loot"][name], table{Title: "Drops", Kind: "loot", Name: name, Heads: []string{"What", "How many", "Chance"}}
	drops, picks := items(def.Get("drops")), items(def.Get("one_of"))
	var weights int64
	for _, line := range picks {
		weights += number(line.Get("weight"), 1)
	}
	for i, line := range slices.Concat(drops, picks) {
		what := cmp.Or(s.title("item", text(line.Get("item"))), "Nothing")
		if other := text(line.Get("table")); other != "" {
			what = "The table " + other
		}
		chance, each := float64(number(line.Get("chance"), 100))/float64(number(line.Get("one_in"), 1)), ""
		if i >= len(drops) {
			chance *= float64(number(line.Get("weight"), 1)) / float64(weights)
			if n := number(def.Get("picks"), 1); n > 1 {
				each = fmt.Sprintf(" in each of %d picks", n)
			}
		}
		count := number(line.Get("count"), 1)
		t.Rows = append(t.Rows, []string{what, span(count, number(line.Get("up_to"), count)), fmt.Sprintf("%.3g%%%s", chance, each)})
	}
	return t
}

func (s *shelf) wares(name string) table {
	def, t := s.defs["shop"][name], table{Title: "Sells", Kind: "shop", Name: name, Heads: []string{"Item", "Costs", "Stock"}}
	for _, line := range items(def.Get("sells")) {
		item, stock := text(line.Get("item")), "no end"
		marked := (number(s.defs["item"][item].Get("price"), 0)*number(def.Get("markup"), 100) + 99) / 100
		if n := number(line.Get("stock"), 0); n > 0 {
			stock = strconv.FormatInt(n, 10)
		}
		t.Rows = append(t.Rows, []string{s.title("item", item), strconv.FormatInt(number(line.Get("price"), marked), 10), stock})
	}
	return t
}
