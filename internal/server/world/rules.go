package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/sim"
)

// NewRules registers the packs that a game turns on, and then those that every game has,
// for one zone. Its error is [content.Problems].
func NewRules(g *content.Game, packs []game.Pack, always ...game.Pack) (*sim.Rules, error) {
	rules := sim.NewRules(g)
	settings := content.Source{File: "holm.toml"}
	for _, name := range g.Packs {
		i := slices.IndexFunc(packs, func(p game.Pack) bool { return p.Name == name })
		if i < 0 {
			rules.Complain(content.Problem{Source: settings, Message: fmt.Sprintf(
				"this program has no pack named %q; it has %s. A game with Go packs of its own runs from its own program", name, list(packs))})
		} else {
			register(packs[i], rules)
		}
	}
	for _, p := range always {
		register(p, rules)
	}
	if problems := rules.Problems(); len(problems) > 0 {
		return nil, problems
	}
	return rules, nil
}

func register(p game.Pack, rules *sim.Rules) {
	defer func() {
		if v := recover(); v != nil {
			rules.Complain(content.Problem{Source: content.Source{File: sim.PanicPlace()}, Message: fmt.Sprintf("the pack %q panicked: %v", p.Name, v)})
		}
	}()
	p.Register((*game.Registry)(rules))
}

func list(packs []game.Pack) string {
	names := []string{}
	for _, p := range packs {
		names = append(names, fmt.Sprintf("%q", p.Name))
	}
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}
