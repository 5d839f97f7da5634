package world

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/suggest"
)

// NewRules registers the packs that a game turns on, and then those that every game has,
// for one zone. Its error is [content.Problems].
func NewRules(g *content.Game, packs []game.Pack, always ...game.Pack) (*sim.Rules, error) {
	rules, problems := registerAll(g, packs, always)
	if len(problems) > 0 {
		return nil, problems.Sorted()
	}
	return rules, nil
}

// Check loads a game folder and registers its packs, to find all that is wrong at once.
// Its error is [content.Problems]. With one, the game is nil or good only for its warnings.
func Check(folder fs.FS, packs []game.Pack, always ...game.Pack) (*content.Game, error) {
	g, problems := content.Inspect(folder)
	if g != nil {
		rules, more := registerAll(g, packs, always)
		g.Warnings = append(g.Warnings, rules.Defs().Warnings()...)
		if problems = append(problems, more...); len(problems) == 0 {
			problems, more = rules.TryGenerators()
			g.Warnings = append(g.Warnings, more...)
		}
	}
	if len(problems) > 0 {
		return g, problems.Sorted()
	}
	return g, nil
}

func registerAll(g *content.Game, packs, always []game.Pack) (*sim.Rules, content.Problems) {
	rules := sim.NewRules(g)
	// A pack that is missing, or that stops early, leaves unread what may be right.
	whole := !g.PacksUnread
	for _, name := range g.Packs {
		if i := slices.IndexFunc(packs, func(p game.Pack) bool { return p.Name == name }); i >= 0 {
			whole = register(packs[i], rules) && whole
		} else {
			rules.Complain(content.Problem{Source: g.PacksSource, Message: noPack(name, packs)})
			whole = false
		}
	}
	for _, p := range always {
		whole = register(p, rules) && whole
	}
	if whole && len(rules.Problems()) == 0 {
		rules.CheckGenerators()
	}
	if !whole || len(rules.Defs().Unclaimed(nil)) == 0 {
		return rules, rules.Problems()
	}
	off := slices.DeleteFunc(slices.Clone(packs), func(p game.Pack) bool { return slices.Contains(g.Packs, p.Name) })
	return rules, append(rules.Problems(), rules.Defs().Unclaimed(Offers(g, off))...)
}

// Offers returns what each pack would read of a game's definitions, if it were turned on.
func Offers(g *content.Game, packs []game.Pack) (offers []content.Offer) {
	for _, p := range packs {
		trial := sim.NewRules(g)
		register(p, trial)
		offers = append(offers, content.Offer{Pack: p.Name, Reading: trial.Defs()})
	}
	return offers
}

// register reports whether the pack ran to its end.
func register(p game.Pack, rules *sim.Rules) (whole bool) {
	defer func() {
		if v := recover(); v != nil {
			rules.Complain(content.Problem{Source: content.Source{File: sim.PanicPlace()}, Message: fmt.Sprintf("the pack %q panicked: %v", p.Name, v)})
		}
	}()
	p.Register((*game.Registry)(rules))
	return true
}

func noPack(name string, packs []game.Pack) string {
	var names []string
	for _, p := range packs {
		names = append(names, p.Name)
	}
	if near, ok := suggest.Nearest(name, names); ok {
		return fmt.Sprintf("this program has no pack named %q; did you mean %q?", name, near)
	}
	return fmt.Sprintf("this program has no pack named %q; it has %s. A game with Go packs of its own runs from its own program",
		name, cmp.Or(strings.Join(names, ", "), "none"))
}
