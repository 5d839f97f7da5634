//go:build !js

package simulator

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/crafting"
	"github.com/holm-engine/holm/rules/instances"
	"github.com/holm-engine/holm/rules/mail"
	"github.com/holm-engine/holm/rules/trade"
)

//go:embed game more
var files embed.FS

// load lays folders over one another. A later holm.toml replaces an earlier, and any other file continues its namesake.
// It returns the game, and one that differs only by a comment in markedFile.
func load(folders ...string) (games [2]*content.Game, err error) {
	all := fstest.MapFS{}
	for _, folder := range folders {
		err := fs.WalkDir(files, folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			name := strings.TrimPrefix(path, folder+"/")
			data, err := files.ReadFile(path)
			if earlier := all[name]; earlier != nil && name != "holm.toml" {
				data = slices.Concat(earlier.Data, data)
			}
			all[name] = &fstest.MapFile{Data: data}
			return err
		})
		if err != nil {
			return games, err
		}
	}
	if games[0], err = content.Load(all); err == nil {
		all[markedFile] = &fstest.MapFile{Data: slices.Concat(all[markedFile].Data, []byte("# Edited.\n"))}
		games[1], err = content.Load(all)
	}
	return games, err
}

const markedFile = "maps/cave.toml"

var (
	cast = []string{"ada", "bob", "cyd"}
	// kit is what each character is given once. Play keeps these totals, if a bar counts as two ore.
	kit = map[string]int64{"coin": 60, "sword": 1, "pouch": 1, "ore": 20}
)

// markVar is the number of the last /mark that a character carried out. Its player's
// numbers only rise, so a command that is carried out twice shows.
const markVar = "mark"

// markCommand is long, so that the fuzzer does not come upon it and send numbers that fall.
const markCommand = "mark_this_number"

// pack hands out the kits, gives bots short ways to what takes a person many clicks, and counts what they achieve.
func pack(counts Counts) game.Pack {
	count := func(what string, err error) error {
		if err == nil {
			counts[what]++
		}
		return err
	}
	return game.Pack{Name: "simulator", Register: func(r *game.Registry) {
		fights, post, copies := combat.From(r), mail.From(r), instances.From(r)
		trade.From(r).OnTrade(func(_, _ game.Actor) error { return count("trades", nil) })
		crafting.From(r).OnCraft(func(game.Actor, game.Proto, int64) error { return count("crafts", nil) })
		fights.OnDeath(func(game.Actor) error { return count("deaths", nil) })
		r.OnReceive(func(_, from game.Entity) error {
			if from.Exists() && from.Proto().Name() == "grave" {
				counts["lootings"]++
			}
			return nil
		})
		r.OnEnter(giveKit)
		r.OnEnter(func(game.Actor) error { return count("arrivals", nil) })
		r.OnLeave(func(game.Actor) error { return count("departures", nil) })
		r.ShowVar(markVar)
		r.Command(markCommand, mark)
		r.Command("die", func(a game.Actor, _ string) error { return fights.Damage(combat.Hit{Victim: a, Amount: 1000}) })
		town, cave := r.Place("town:start"), r.Place("cave:start")
		r.Command("go", func(a game.Actor, where string) error {
			switch {
			case where == "home" || a.Zone().Map() == "cave":
				return a.Travel(town)
			case where == "den":
				return copies.Enter(a, "den")
			case where == "hall":
				return a.Travel(cave.Private("hall"))
			}
			return a.Travel(cave)
		})
		r.Action("simulator.mail", game.ActionConfig{
			Label: "Mail", Offered: func(_ game.Actor, thing game.Entity) bool { return thing.Proto().IsItem() },
			Run: func(a game.Actor, stack game.Entity) error {
				return count("parcels", post.Send(a, cast[a.Zone().Roll(0, int64(len(cast)-1))], "Here.", []game.Entity{stack}))
			},
		})
	}}
}

func giveKit(a game.Actor) error {
	if a.Var("kitted").Bool() {
		return nil
	}
	a.SetVar("kitted", game.Bool(true))
	for _, name := range slices.Sorted(maps.Keys(kit)) {
		item, _ := a.Zone().Lookup(name)
		if err := a.Give(item, kit[name]); err != nil {
			return err
		}
	}
	return nil
}

func mark(a game.Actor, text string) error {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || n < 1 {
		return game.Refuse("Give a number.")
	}
	if last := a.Var(markVar).Int(); n <= last {
		return fmt.Errorf("the command /mark %d was carried out after /mark %d", n, last)
	}
	a.SetVar(markVar, game.Int(n))
	return nil
}
