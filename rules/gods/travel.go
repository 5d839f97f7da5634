package gods

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/post"
)

// A trip brings a player to a god, or the god to the player.
type trip struct {
	God, Whom directory.Person
	Summons   bool
	To        game.Place
}

func (g *Rules) addTravel(r *game.Registry) {
	move := func(a game.Actor, v trip) error {
		if why, refused := a.Zone().Try(func() error { return a.Travel(v.To) }); refused {
			g.dir.Tell(a.Zone(), why, v.God.ID)
		}
		return nil
	}
	come := post.ForPlayer(r, "gods.come", move)
	reach := post.ForPlayer(r, "gods.reach", func(a game.Actor, v trip) error {
		if v.Summons {
			a.Tell(v.God.Name + " summons you.")
			return move(a, v)
		}
		v.To = a.Place()
		come.Notify(a.Zone(), v, v.God.ID)
		return nil
	})
	// A directory call would let a player hide by ignoring the god.
	find := post.ForShared(r, "gods.find", func(e game.Entity, v trip) error {
		if entry, ok := g.dir.Entry(e); ok {
			reach.Notify(e.Zone(), v, entry.ID)
		} else {
			g.dir.Tell(e.Zone(), directory.Unknown(v.Whom.Name), v.God.ID)
		}
		return nil
	})
	seek := func(god game.Actor, name string, summons bool) error {
		name = directory.Name(name)
		key, err := g.dir.Address(god, name)
		if err == nil {
			god.Tell("Seeking " + name + ", who must be online.")
			find.Share(god.Zone(), key, trip{g.dir.Person(god), directory.Person{Name: name}, summons, god.Place()})
		}
		return err
	}
	zones := r.Zones()
	g.Power("go", "NAME, or X Y [FLOOR] [ZONE]", func(god game.Actor, _ game.Entity, text string) error {
		words := strings.Fields(strings.ReplaceAll(text, ",", " "))
		if len(words) < 2 || !isNumber(words[0]) {
			return seek(god, text, false)
		}
		to, err := placeOf(god, words, zones)
		if err != nil {
			return err
		}
		return god.Travel(to)
	})
	g.Power("summon", "NAME, or nothing for the target", func(god game.Actor, target game.Entity, name string) error {
		if name == "" && target.ID() != god.ID() {
			return target.Travel(god.Place())
		}
		return seek(god, name, true)
	})
}

func isNumber(word string) bool {
	_, err := strconv.ParseFloat(word, 64)
	return err == nil
}

// placeOf reads X Y [FLOOR] [ZONE].
func placeOf(god game.Actor, words, zones []string) (to game.Place, err error) {
	x, y, rest := words[0], words[1], words[2:]
	_, _, level := god.Place().Cell()
	floor := strconv.Itoa(level)
	if len(rest) > 0 && isNumber(rest[0]) {
		floor, rest = rest[0], rest[1:]
	}
	zone := strings.Join(rest, " ")
	if zone != "" && !slices.Contains(zones, zone) {
		return to, post.Refusef("No zone is named %q. Use one of: %s.", zone, strings.Join(zones, ", "))
	}
	in := func(zone string) error { return to.UnmarshalText(fmt.Appendf(nil, "%s %s %s %s", x, y, floor, zone)) }
	if z := god.Zone(); in(z.Name()) != nil || !z.Inside(to) {
		return to, game.Refuse("There is no such cell in the world. Type whole numbers, as in /god go 10 -4.")
	}
	err = in(cmp.Or(zone, god.Zone().Name()))
	return to, err
}
