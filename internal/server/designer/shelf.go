//go:build !js

package designer

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/content/tomltree"
)

// A shelf holds one game's definitions, as they are written.
type shelf struct {
	game  *content.Game
	files []string
	// defs is by kind and then by name.
	defs  map[string]map[string]definition
	kinds []*kind
}

type definition struct {
	file string
	*tomltree.Value
}

// A kind is a table of defs/ whose entries have names and keys.
type kind struct {
	Name  string
	Count int
	shape *content.Shape
}

// foremost are the kinds that are listed first.
var foremost = []string{"item", "creature", "object", "loot", "shop"}

func newShelf(g *content.Game) *shelf {
	s := &shelf{game: g, defs: map[string]map[string]definition{}}
	for _, file := range slices.Sorted(maps.Keys(g.Files)) {
		if !strings.EqualFold(path.Dir(file), "defs") || !strings.EqualFold(path.Ext(file), ".toml") {
			continue
		}
		s.files = append(s.files, file)
		root, _, _ := tomltree.Parse(g.Files[file])
		for _, group := range root.Items {
			if s.defs[group.Key] == nil {
				s.defs[group.Key] = map[string]definition{}
			}
			for _, v := range group.Items {
				s.defs[group.Key][v.Key] = definition{file, v}
			}
		}
	}
	return s
}

// learn finds the kinds, each with the keys of the engine and of every pack.
func (s *shelf) learn(claims []content.Claim) {
	all := content.DefsShape
	for _, c := range claims {
		all = merge(all, &content.Shape{Form: content.RecordForm, Keys: []content.Key{{Name: c.Table, Shape: c.Shape}}}, 0)
	}
	for _, k := range all.Keys {
		if k.Shape.Form == content.MapForm && k.Shape.Of.Form == content.RecordForm {
			s.kinds = append(s.kinds, &kind{k.Name, len(s.defs[k.Name]), k.Shape.Of})
		}
	}
	rank := func(k *kind) uint { return uint(slices.Index(foremost, k.Name)) }
	slices.SortFunc(s.kinds, func(a, b *kind) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Name, b.Name)) })
}

// merge returns the shape of a value that two readers describe, as deep as a form goes. The first decides where they differ.
func merge(a, b *content.Shape, depth int) *content.Shape {
	if a == nil || a.Form != b.Form || depth > maxDepth+2 {
		return a
	}
	both := *a
	both.Of, both.Keys = merge(a.Of, b.Of, depth+1), slices.Clone(a.Keys)
	if both.Names == nil {
		both.Names = b.Names
	}
	for _, k := range b.Keys {
		if i := slices.IndexFunc(both.Keys, func(have content.Key) bool { return have.Name == k.Name }); i >= 0 {
			both.Keys[i].Shape, both.Keys[i].Doc = merge(both.Keys[i].Shape, k.Shape, depth+1), cmp.Or(both.Keys[i].Doc, k.Doc)
		} else {
			both.Keys = append(both.Keys, k)
		}
	}
	return &both
}

func (s *shelf) kind(name string) *kind {
	if i := slices.IndexFunc(s.kinds, func(k *kind) bool { return k.Name == name }); i >= 0 {
		return s.kinds[i]
	}
	return nil
}

func (s *shelf) names(kinds ...string) (names []string) {
	for _, kind := range kinds {
		names = slices.AppendSeq(names, maps.Keys(s.defs[kind]))
	}
	slices.Sort(names)
	return names
}

// home returns the file that has the most of a kind, or else a new one.
func (s *shelf) home(kind string) string {
	counts := map[string]int{}
	for _, d := range s.defs[kind] {
		counts[d.file]++
	}
	if len(counts) > 0 {
		return slices.MaxFunc(s.files, func(a, b string) int { return counts[a] - counts[b] })
	}
	dir := "defs"
	if len(s.files) > 0 {
		dir = path.Dir(s.files[0])
	}
	file := path.Join(dir, kind+".toml")
	if i := slices.IndexFunc(s.files, func(have string) bool { return strings.EqualFold(have, file) }); i >= 0 {
		return s.files[i]
	}
	return file
}

// title returns what players read of a definition.
func (s *shelf) title(kind, name string) string {
	if p := s.proto(kind, name); p != nil {
		return p.Title
	}
	return cmp.Or(text(s.defs[kind][name].Get("title")), content.TitleOf(name))
}

func (s *shelf) proto(kind, name string) *content.Proto {
	if p := s.game.Proto(name); p != nil && string(p.Kind) == kind {
		return p
	}
	return nil
}

func text(v *tomltree.Value) string {
	if v == nil {
		return ""
	}
	return strings.TrimSpace(v.Text)
}

func number(v *tomltree.Value, otherwise int64) int64 {
	if v == nil {
		return otherwise
	}
	return v.Int
}

func items(v *tomltree.Value) []*tomltree.Value {
	if v == nil {
		return nil
	}
	return v.Items
}
