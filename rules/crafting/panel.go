package crafting

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

func (c *Rules) panel(r *game.Registry) {
	cfg := game.PanelConfig{Title: "Crafting", Menu: len(c.recipes) > 0, Hotkey: "r"}
	c.window = goods.NewWindow(r, "crafting", cfg, c.draw, goods.Actions{
		"make": func(p game.Press, v goods.View, arg game.Args) error {
			return c.Craft(p.Actor(), v.Pick.Text(), arg.At(0).Int())
		},
		"stop": func(p game.Press, _ goods.View, _ game.Args) error {
			c.Stop(p.Actor())
			return nil
		},
	})
	stations := map[game.Proto]bool{}
	for _, e := range c.recipes {
		stations[e.Value.Station] = true
	}
	goods.Place(r, "crafting.craft", "Craft", func(p game.Proto) bool { return stations[p] }, func(a game.Actor, station game.Entity) error {
		c.window.Show(a, station, goods.View{})
		return nil
	})
}

// listed returns the recipes that a player knows: all of them, or those of the station that the window is about.
// They are in the order in which they are written.
func (c *Rules) listed(f goods.Form) (names []string) {
	known := c.known.Get(f.Actor().Entity)
	var station game.Proto
	if f.About().Exists() {
		station = f.About().Proto()
		f.Title(f.About().Title())
	}
	for _, e := range slices.SortedStableFunc(slices.Values(c.recipes), func(a, b game.Entry[recipe]) int { return a.Compare(b.Origin) }) {
		if (!e.Value.Secret || slices.Contains(known, e.Name)) && (station == game.Proto{} || e.Value.Station == station) {
			names = append(names, e.Name)
		}
	}
	return names
}

func (c *Rules) draw(f goods.Form) error {
	a, names := f.Actor(), c.listed(f)
	if len(names) == 0 {
		f.Text("You know no recipes yet.")
		return nil
	}
	if !slices.Contains(names, f.View.Pick.Text()) {
		f.View.Pick = game.Text(names[0])
	}
	f.Text("Click a recipe to see what it takes.")
	f.Grid(0, len(names), 8, func(i int) game.Slot {
		rec := c.recipe(names[i])
		return f.Picks(game.Slot{Proto: rec.Makes[0].Key, Label: rec.Title, Tip: a.DescribeNew(rec.Makes[0].Key)}, game.Text(names[i]))
	})
	picked := c.recipe(f.View.Pick.Text())
	f.Heading(picked.Title)
	f.Text(fmt.Sprintf("Makes %s in %v.", goods.List(picked.Makes), picked.Time.Round(100*time.Millisecond)))
	possible := c.DrawNeeds(f.Form, f.View.Pick.Text())

	j := c.job.Get(a.Entity)
	if left, running := a.Remaining(c.finish); running && c.recipe(j.Recipe) != nil {
		rec := c.recipe(j.Recipe)
		f.Row(func() {
			f.Slot(game.Slot{Proto: rec.Makes[0].Key, Count: j.Left, Wait: left, Cooldown: rec.Time})
			f.Text(fmt.Sprintf("Making %s: %d to go", rec.Title, j.Left))
			f.Button("Stop", "stop", f.With()...)
		})
		return nil
	}
	f.Row(func() {
		f.Button("Make one", "make", f.With(game.Int(1))...)
		if possible > 5 {
			f.Button("Make 5", "make", f.With(game.Int(5))...)
		}
		if possible > 1 {
			f.Button(fmt.Sprintf("Make all (%d)", possible), "make", f.With(game.Int(possible))...)
		}
	})
	return nil
}

// DrawNeeds adds what a recipe needs to a panel, and returns how many times the player's items would do for it.
//
//holm:go
func (c *Rules) DrawNeeds(f game.Form, recipe string) int64 {
	a, rec, possible := f.Actor(), c.recipe(recipe), int64(mostBatches)
	if rec == nil {
		return 0
	}
	for _, need := range rec.Needs {
		possible = min(possible, a.Has(need.Key)/need.Value)
		f.Row(func() {
			f.Icon(need.Key, 0, "")
			f.Bar(need.Key.Title(), a.Has(need.Key), need.Value)
		})
	}
	var asks []string
	ask := func(what string, met bool, lack string) {
		if !met {
			what += " (" + lack + ")"
		}
		asks = append(asks, what)
	}
	for _, tool := range rec.Tools {
		ask(tool.Title(), c.CheckTools(a, []game.Proto{tool}) == nil, "missing")
	}
	if rec.Station != (game.Proto{}) {
		ask(rec.Station.Title(), atStation(a, rec.Station), "not in reach")
	}
	if rec.Level > 1 {
		ask(fmt.Sprintf("%s level %d", rec.Skill.Title(), rec.Level), a.Level(rec.Skill) >= rec.Level, "too low")
	}
	if len(asks) > 0 {
		f.Text("Also needs: " + strings.Join(asks, ", "))
	}
	return possible
}
