package towns

import (
	"fmt"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
)

// A treasury remembers its last few dealings.
const maxDealings = 5

// A draft is a withdrawal. It goes by way of the town, as a member's copy of their role may be out of date.
type draft struct {
	Town            string
	By, Hall, Stack game.ID
	Count           int64
}

type banking struct {
	chest          game.Box
	dealings       game.Component[[]string]
	treasury       goods.Window
	apply, approve post.Letter[draft]
}

func (t *Rules) addBanking(r *game.Registry) {
	t.chest = r.Box("towns.treasury", "Treasury", t.cfg.Slots)
	t.dealings = game.NewComponent(r, "towns.dealings", game.ComponentConfig[[]string]{})
	t.treasury = goods.NewWindow(r, "towns.treasury", game.PanelConfig{Title: "Treasury"}, t.drawTreasury, goods.Actions{
		"deposit": t.deposit, "withdraw": t.withdraw,
	})
	t.apply = post.ForShared(r, "towns.apply", func(e game.Entity, d draft) error {
		if roll, _ := t.band.Kept(e, d.Town); t.band.May(roll, d.By, rightWithdraw) {
			t.approve.Notify(e.Zone(), d, d.By)
		} else {
			t.dir.Tell(e.Zone(), errLowly.Error(), d.By)
		}
		return nil
	})
	t.approve = post.ForPlayer(r, "towns.approve", func(a game.Actor, d draft) error {
		if why, refused := a.Zone().Try(func() error { return t.payOut(a, d) }); refused {
			a.Tell(why)
		}
		return nil
	})
	goods.Place(r, "towns.treasury", "Town", func(p game.Proto) bool { return p == t.cfg.Stone }, func(a game.Actor, e game.Entity) error {
		if s := t.stones.Get(e); s.Hall || s.Ruin {
			t.treasury.Show(a, e, goods.View{})
		} else {
			a.Show(t.window, game.Entity{})
		}
		return nil
	})
}

func (t *Rules) drawTreasury(f goods.Form) error {
	a, hall := f.Actor(), f.About()
	if goods.Reach(a, hall) != nil {
		return goods.ErrClose
	}
	s := t.stones.Get(hall)
	f.Title("Treasury of " + s.Name)
	switch member := t.Key(a) == s.Town; {
	case s.Ruin || member && t.May(a, rightWithdraw):
		f.Text("Click to withdraw.")
		f.Bag(0, hall.Box(t.chest), "Withdraw", "withdraw")
	case member:
		f.Text("Your role may look, but not withdraw.")
		f.Bag(0, hall.Box(t.chest), "", "")
	default:
		f.Text("Only members see inside. What you deposit is a gift.")
	}
	if !s.Ruin {
		f.Heading("Your bag: click to deposit")
		f.Bag(1, a.Entity, "Deposit", "deposit")
	}
	f.Amounts("All")
	if lines := t.dealings.Get(hall); len(lines) > 0 && !s.Ruin && t.Key(a) == s.Town {
		f.Heading("Lately")
		for _, line := range lines {
			f.Text(line)
		}
	}
	return nil
}

// deal moves some of a stack, and notes who did.
func (t *Rules) deal(a game.Actor, verb string, hall, stack, to game.Entity, count int64) error {
	line := fmt.Sprintf("%s %s %s.", a.Title(), verb, goods.Amount(stack.Title(), count))
	if err := to.ReceiveSome(stack, count); err != nil {
		return err
	}
	lines := t.dealings.Get(hall)
	t.dealings.Set(hall, append([]string{line}, lines[:min(len(lines), maxDealings-1)]...))
	return nil
}

func (t *Rules) deposit(p game.Press, v goods.View, arg game.Args) error {
	stack, err := goods.Stack(p.Actor().Entity, arg.At(0))
	if err != nil {
		return err
	}
	return t.deal(p.Actor(), "deposited", p.About(), stack, p.About().Box(t.chest), v.Of(stack.Count()))
}

func (t *Rules) withdraw(p game.Press, v goods.View, arg game.Args) error {
	a, hall := p.Actor(), p.About()
	stack, err := goods.Stack(hall.Box(t.chest), arg.At(0))
	if err != nil {
		return err
	}
	s := t.stones.Get(hall)
	d := draft{s.Town, a.ID(), hall.ID(), stack.ID(), v.Of(stack.Count())}
	if s.Ruin {
		return t.payOut(a, d)
	}
	if err = t.dir.Throttle(a); err == nil {
		t.apply.Share(a.Zone(), s.Key, d)
	}
	return err
}

func (t *Rules) payOut(a game.Actor, d draft) error {
	hall, ok := a.Zone().Find(d.Hall)
	if !ok {
		return game.Refuse("The hall is no longer there.")
	}
	if err := goods.Reach(a, hall); err != nil {
		return err
	}
	stack, err := goods.Stack(hall.Box(t.chest), game.Int(int64(d.Stack)))
	if err == nil {
		err = t.deal(a, "withdrew", hall, stack, a.Entity, min(d.Count, stack.Count()))
	}
	t.clearAway(hall)
	return err
}

// clearAway removes a ruin that holds nothing.
func (t *Rules) clearAway(e game.Entity) {
	if t.stones.Get(e).Ruin && e.Box(t.chest).Empty() {
		e.Remove()
	}
}
