package sim

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
)

// Preview returns an endless map with the chunks from first to last drawn in, as a new world would have them.
// The rules must be serving no zone.
func Preview(rules *Rules, m *content.Map, first, last grid.Chunk) (*content.Map, content.Problems) {
	z := New(Config{Game: rules.game, Map: m, Rules: rules, Number: 1})
	z.out = new(Output)
	drawn := *m
	drawn.Chunks = maps.Clone(m.Chunks)
	for key := first; key.Y <= last.Y; key.Y++ {
		for key.X = first.X; key.X <= last.X; key.X++ {
			if !z.unmade(LoadedChunk{Chunk: key}) {
				continue
			}
			z.out.Reports = nil
			p := z.plot(key)
			if p == nil {
				return nil, generatorProblem(m, key, z.out.Reports)
			}
			c := &chunk{key: key, generated: p.terrain()}
			things := slices.DeleteFunc(p.loose, func(l *content.Placement) bool { return !z.wild(l.Cell) })
			for cell, proto := range z.pristine(c) {
				things = append(things, &content.Placement{Proto: proto, Cell: cell})
			}
			drawn.Chunks[key] = &content.Chunk{Layers: z.layersOf(c), Placements: append(things, z.placementsIn(key)...)}
		}
	}
	return &drawn, nil
}

func generatorProblem(m *content.Map, key grid.Chunk, reports []Report) content.Problems {
	text := fmt.Sprintf("the generator fails on the plot at %v", key.Cell(0))
	if i := slices.IndexFunc(reports, func(r Report) bool { return r.Failed }); i >= 0 {
		if text += ": " + reports[i].Text; strings.Contains(reports[i].Place, ".lua:") {
			return content.Problems{{Source: content.Source{File: reports[i].Place}, Message: text}}
		}
	}
	return content.Problems{{Source: m.Endless.Source, Message: text}}
}

// TryGenerators makes the land round the start of each endless map, or round its middle. A start that
// blocks gets only a warning, since a save may hold other land there.
func (r *Rules) TryGenerators() (problems, warnings content.Problems) {
	start := r.game.Start
	for _, m := range r.game.Maps {
		if m.Endless == nil {
			continue
		}
		var at grid.Chunk
		if start.Zone == m.Name {
			at = start.Cell.Chunk()
		}
		drawn, failed := Preview(r, m, grid.Chunk{X: at.X - 1, Y: at.Y - 1, Z: at.Z}, grid.Chunk{X: at.X + 1, Y: at.Y + 1, Z: at.Z})
		if problems = append(problems, failed...); failed != nil || start.Zone != m.Name {
			continue
		}
		z := New(Config{Game: r.game, Map: drawn, Rules: r, Number: 1})
		if blocked, _ := z.footing(&chunk{layers: drawn.Chunks[at].Layers}, start.Cell.Index()); blocked {
			warnings = append(warnings, content.Problem{Source: m.Endless.Source, Message: fmt.Sprintf(
				"nobody can stand on the land that is generated at the start, %v; have the generator put open ground there, or change the seed", start.Cell)})
		}
	}
	return problems, warnings
}
