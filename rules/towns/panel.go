package towns

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/band"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
)

const (
	short = "t"
	// landView is the window's second argument while it lists the stones.
	landView = "land"
)

func (t *Rules) addWindow(r *game.Registry) {
	orders := t.band.Orders()
	orders.Add("found", t.Found)
	orders.Add("claim", func(a game.Actor, _ string) error { return t.Claim(a) })
	orders.Add("release", t.giveUp)
	t.window = t.band.Window(r, "towns.town", short, orders, t.draw)
}

// spot spells where a stone stands, as /town release takes it.
func spot(h band.Holding) string {
	x, y, floor := h.At.Cell()
	text := fmt.Sprintf("%s %d, %d", h.At.Zone(), x, y)
	if floor != 0 {
		text += ", " + strconv.Itoa(floor)
	}
	return text
}

// giveUp releases the stone at a spot, or with none the one that the player stands on.
func (t *Rules) giveUp(a game.Actor, where string) error {
	seat := t.band.Seat(a)
	for _, h := range t.band.Roll(a).Holdings {
		if spot(h) == where || where == "" && h.At == a.Place() {
			err := t.dir.Throttle(a)
			if err == nil {
				t.release.Share(a.Zone(), seat.Key, deed{Town: seat.ID, Stone: h, By: a.ID()})
			}
			return err
		}
	}
	return game.Refuse("Your town has no stone there. Stand on one, or pick it under Land in the Town window.")
}

func (t *Rules) draw(f game.Form) {
	a := f.Actor()
	if t.band.In(a) && f.Args().At(1).Text() == landView {
		t.drawLand(f, t.band.Roll(a))
		return
	}
	if name, ok := t.At(a.Zone(), a.Place()); ok {
		f.Text("You stand on the land of " + name + ".")
	} else if !t.band.In(a) {
		f.Text("This land is free. A town's hall is raised where you stand.")
	}
	t.band.Draw(f, short, func(roll band.Roll) {
		role := t.band.Ranks[t.band.Rank(roll, roll.Members[roll.Index(a.ID())])]
		switch {
		case a.ID() == roll.Leader:
		case len(role.May) == 0:
			f.Text("As " + role.Name + " you have no rights yet.")
		default:
			f.Text("As " + role.Name + " you may: " + strings.Join(role.May, ", ") + ".")
		}
		f.Row(func() {
			f.Button(fmt.Sprintf("Land: %d of %d", len(roll.Holdings), t.cfg.Claims), "turn", game.Int(0), game.Text(landView))
			if t.band.May(roll, a.ID(), rightClaim) {
				f.Button("Claim the land here", "claim")
			}
		})
	})
}

func (t *Rules) drawLand(f game.Form, roll band.Roll) {
	side := 2*t.cfg.Radius + 1
	f.Title("Land of " + roll.Name)
	f.Text(fmt.Sprintf("Each stone claims %d by %d cells. The treasury is in the hall; if that is given up, anyone can empty it.", side, side))
	for _, c := range t.cfg.ClaimCost {
		f.Icon(c.Key, c.Value, goods.Amount(c.Key.Title(), c.Value)+" for each stone")
	}
	post.Page(f, roll.Holdings, 6, f.Args().At(0).Int(), "turn", func(h band.Holding) {
		kind := "Stone"
		if h.Chief {
			kind = "Hall"
		}
		f.Row(func() {
			f.Text(kind + " at " + spot(h))
			if t.mayRelease(roll, f.Actor().ID(), h) {
				f.Button("Give up the "+strings.ToLower(kind), "release", game.Text(spot(h)))
			}
		})
	}, game.Text(landView))
	f.Button("Back", "turn")
}
