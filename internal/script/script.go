// Package script runs a game's Lua, as a pack that every game has.
//
// Each zone has a state of its own. All files run once to register their handlers, and
// then everything that they made is read-only, so a zone's state is all in the zone. What
// scripts can call is generated from Go; see the command in gen.
package script

import (
	_ "embed"
	"fmt"
	"io"
	"sync"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/script/sandbox"
	"github.com/holm-engine/holm/internal/sim"
)

//go:generate go run ./gen

// Annotations describes the API to editors that use the Lua language server.
//
//go:embed holm.d.lua
var Annotations string

// Pack returns a pack that runs the scripts of whatever game it is registered for. It
// compiles each game once, and writes to printed what the files print as they first load.
func Pack(printed io.Writer) game.Pack {
	var mu sync.Mutex
	var last *program
	return game.Pack{Name: "scripts", Register: func(r *game.Registry) {
		rules := (*sim.Rules)(r)
		if len(rules.Game().Scripts) == 0 {
			return
		}
		out := io.Discard
		mu.Lock()
		if last == nil || last.game != rules.Game() {
			last, out = compile(rules.Game()), printed
		}
		p := last
		mu.Unlock()
		load(p, rules, out)
	}}
}

// A program is a game's scripts, compiled.
type program struct {
	game   *content.Game
	chunks []*sandbox.Chunk
	// problems are those of the files that are not in chunks.
	problems content.Problems
}

func compile(g *content.Game) *program {
	p := &program{game: g}
	for _, s := range g.Scripts {
		if c, err := sandbox.Compile(s.Path, s.Text); err != nil {
			p.problems = append(p.problems, problem(err.File, err.Line, "%s", err.Text))
		} else {
			p.chunks = append(p.chunks, c)
		}
	}
	return p
}

func problem(file string, line int, format string, args ...any) content.Problem {
	return content.Problem{Source: content.Source{File: file, Line: line}, Message: fmt.Sprintf(format, args...)}
}
