package towns

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/band"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
	"github.com/holm-engine/holm/rules/land"
)

// A stone is a claim, as its object keeps it. Town is the town's id, and Key that of its shared entity.
type stone struct {
	Town, Key, Name string
	Hall            bool `json:",omitempty"`
	// A Ruin claims nothing, and stands until its treasury is empty.
	Ruin     bool      `json:",omitempty"`
	Builders []game.ID `json:",omitempty"`
}

func (s stone) describe(radius int) string {
	switch {
	case s.Ruin:
		return "The ruin of " + s.Name + ". Anyone may take what is left."
	case s.Hall:
		return fmt.Sprintf("The hall of %s. It claims %d cells to each side.", s.Name, radius)
	}
	return fmt.Sprintf("It claims %d cells to each side for %s.", radius, s.Name)
}

// A deed is what a town is told or asked about one of its stones, by a member or by the stone.
type deed struct {
	Town  string
	Stone band.Holding
	By    game.ID       `json:",omitempty"`
	Paid  goods.Receipt `json:",omitempty"`
}

type denial struct {
	Why  string
	Paid goods.Receipt
}

type claiming struct {
	land   *land.Rules
	stones game.Component[stone]
	// zones are those that can still be written to.
	zones                 []string
	enter, check, release post.Letter[deed]
	deny                  post.Letter[denial]
	confirm, topple       game.Message
}

func (t *Rules) addClaiming(r *game.Registry) {
	t.stones, t.zones = game.NewComponent(r, "towns.stone", game.ComponentConfig[stone]{}), r.Zones()
	t.enter = post.ForShared(r, "towns.enter", t.entered)
	t.release = post.ForShared(r, "towns.release", t.released)
	t.check = post.ForShared(r, "towns.check", func(e game.Entity, d deed) error {
		roll, _ := t.band.Kept(e, d.Town)
		t.inform(e.Zone(), roll, d.Stone)
		return nil
	})
	t.deny = post.ForPlayer(r, "towns.deny", func(a game.Actor, d denial) error {
		a.Tell(d.Why)
		return d.Paid.Refund(a)
	})
	t.confirm = t.message(r, "towns.confirm", func(e game.Entity, s stone, builders game.Value) {
		s.Builders = nil
		for _, id := range builders.List() {
			s.Builders = append(s.Builders, game.ID(id.Int()))
		}
		t.stones.Set(e, s)
	})
	t.topple = t.message(r, "towns.topple", func(e game.Entity, s stone, _ game.Value) {
		t.stones.Set(e, stone{Name: s.Name, Ruin: true})
		e.SetTitle("Ruin of " + s.Name)
		t.clearAway(e)
	})
	t.land = land.From(r)
	t.land.Guard(t.guard)
	if t.cfg.Stone != (game.Proto{}) && r.Defines(t.cfg.Stone.Name()) {
		// News that came while its land was unloaded passed the stone by.
		r.OnAppear(t.cfg.Stone.Name(), func(e game.Entity) error {
			if s := t.stones.Get(e); s.Town != "" {
				t.check.Share(e.Zone(), s.Key, deed{Town: s.Town, Stone: band.Holding{ID: e.ID(), At: e.Place()}})
			}
			return nil
		})
	}
}

// message adds a message to a stone.
func (t *Rules) message(r *game.Registry, name string, f func(e game.Entity, s stone, arg game.Value)) game.Message {
	return r.Message(name, func(z game.Zone, _ string, args game.Args) error {
		if e, ok := z.Find(game.ID(args.At(0).Int())); ok && t.stones.Has(e) {
			f(e, t.stones.Get(e), args.At(1))
		}
		return nil
	})
}

func (t *Rules) builders(roll band.Roll) (ids []game.ID) {
	for _, m := range roll.Members {
		if t.band.May(roll, m.ID, rightBuild) {
			ids = append(ids, m.ID)
		}
	}
	return ids
}

// inform tells stones who may build, or that they are no longer the town's.
func (t *Rules) inform(z game.Zone, roll band.Roll, stones ...band.Holding) {
	var builders []game.Value
	for _, id := range t.builders(roll) {
		builders = append(builders, game.Int(int64(id)))
	}
	for _, h := range stones {
		switch zone, id := h.At.Zone(), game.Int(int64(h.ID)); {
		case !slices.Contains(t.zones, zone):
		case len(roll.Members) > 0 && roll.Holding(h.ID) >= 0:
			z.Send(zone, t.confirm, id, game.List(builders...))
		default:
			z.Send(zone, t.topple, id)
		}
	}
}

func (t *Rules) changed(e game.Entity, was, now band.Roll) {
	if !slices.Equal(t.builders(was), t.builders(now)) {
		t.inform(e.Zone(), now, now.Holdings...)
	}
	if len(now.Members) == 0 {
		for _, f := range t.onEnd {
			f(e.Zone(), now.ID)
		}
	}
}

func hasHall(roll band.Roll) bool {
	return slices.ContainsFunc(roll.Holdings, func(h band.Holding) bool { return h.Chief })
}

// mayClaim is asked of a member's copy of the roll, and then of the roll itself.
func (t *Rules) mayClaim(roll band.Roll, by game.ID, hall bool) error {
	switch {
	case !t.band.May(roll, by, rightClaim):
		return errLowly
	case len(roll.Holdings) >= t.cfg.Claims:
		return post.Refusef("A town can have %d stones. Give one up first.", t.cfg.Claims)
	case hall && hasHall(roll):
		return game.Refuse("The town has a hall already.")
	}
	return nil
}

func (t *Rules) entered(e game.Entity, d deed) error {
	z := e.Zone()
	roll, _ := t.band.Kept(e, d.Town)
	if err := t.mayClaim(roll, d.By, d.Stone.Chief); err == nil {
		roll.Holdings = append(roll.Holdings, d.Stone)
		t.band.Hold(e, roll.Holdings)
	} else if roll.ID != "" {
		t.deny.Post(z, d.By, denial{err.Error(), d.Paid})
	} else if len(d.Paid) > 0 {
		t.deny.Post(z, d.By, denial{"The town has ended.", d.Paid})
	}
	t.inform(z, roll, d.Stone)
	return nil
}

// mayRelease keeps the hall to the leader, as giving it up opens the treasury to all.
func (t *Rules) mayRelease(roll band.Roll, by game.ID, h band.Holding) bool {
	return t.band.May(roll, by, rightClaim) && (!h.Chief || by == roll.Leader)
}

func (t *Rules) released(e game.Entity, d deed) error {
	roll, _ := t.band.Kept(e, d.Town)
	i := roll.Holding(d.Stone.ID)
	if i < 0 {
		return nil
	}
	gone := roll.Holdings[i]
	if !t.mayRelease(roll, d.By, gone) {
		t.dir.Tell(e.Zone(), errLowly.Error(), d.By)
		return nil
	}
	t.band.Hold(e, slices.Delete(roll.Holdings, i, i+1))
	t.inform(e.Zone(), band.Roll{}, gone)
	return nil
}

// claims returns the stones that stand within some cells of a place, nearest first.
func (t *Rules) claims(z game.Zone, at game.Place, cells int) ([]game.Entity, error) {
	found, err := z.Survey(t.cfg.Stone, at, cells)
	return slices.DeleteFunc(found, func(e game.Entity) bool { return t.stones.Get(e).Town == "" }), err
}

// raise puts up a stone at once, so that nobody else can claim the place, and then asks the town.
func (t *Rules) raise(a game.Actor, s stone, paid goods.Receipt) error {
	z, at := a.Zone(), a.Place()
	if t.cfg.Stone == (game.Proto{}) {
		return game.Refuse("This game has no town stone. Its author must name one, under [towns] in defs/.")
	} else if z.IsSpace() || z.Name() != z.Map() {
		return game.Refuse("No land can be claimed here.")
	}
	if err := cmp.Or(goods.Able(a), t.land.Check(a, at, land.Claim)); err != nil {
		return err
	}
	near, err := t.claims(z, at, 2*t.cfg.Radius)
	if err != nil {
		return err
	}
	for _, e := range near {
		if other := t.stones.Get(e); other.Town != s.Town {
			return post.Refusef("That is too near the land of %s. Go more than %d cells from its stones.", other.Name, 2*t.cfg.Radius)
		} else if e.Place() == at {
			return game.Refuse("A stone stands here already.")
		}
	}
	e, err := z.Spawn(t.cfg.Stone, at)
	if err != nil {
		return err
	}
	if t.stones.Set(e, s); s.Hall {
		e.SetTitle("Hall of " + s.Name)
	} else {
		e.SetTitle("Stone of " + s.Name)
	}
	t.enter.Share(z, s.Key, deed{s.Town, band.Holding{ID: e.ID(), At: at, Chief: s.Hall}, a.ID(), paid})
	return nil
}

// Claim has a member pay for a stone where they stand. It is the hall if the town has none.
func (t *Rules) Claim(player game.Actor) error {
	seat, roll := t.band.Seat(player), t.band.Roll(player)
	if seat.ID == "" {
		return game.Refuse("You are not in a town.")
	}
	return goods.Whole(player.Zone(), func() error {
		if err := t.mayClaim(roll, player.ID(), false); err != nil {
			return err
		}
		if err := t.dir.Throttle(player); err != nil {
			return err
		}
		paid, err := goods.Pay(player, t.cfg.ClaimCost, "A claim")
		if err != nil {
			return err
		}
		return t.raise(player, stone{Town: seat.ID, Key: seat.Key, Name: seat.Name, Hall: !hasHall(roll), Builders: t.builders(roll)}, paid)
	})
}

// At returns the name of the town whose land a place is, if it is any town's and is loaded.
func (t *Rules) At(z game.Zone, place game.Place) (string, bool) {
	if z.IsSpace() {
		return "", false
	}
	near, _ := t.claims(z, place, t.cfg.Radius) // none are found on land that is not loaded
	if len(near) == 0 {
		return "", false
	}
	return t.stones.Get(near[0]).Name, true
}

// guard lets an NPC build where its owner may.
func (t *Rules) guard(a game.Actor, at game.Place, change land.Change) error {
	if change == land.Claim {
		return nil // raise keeps towns apart.
	}
	near, err := t.claims(a.Zone(), at, t.cfg.Radius)
	if len(near) == 0 {
		return err
	}
	owner, _ := a.Owner()
	switch s := t.stones.Get(near[0]); {
	case near[0].Place() == at:
		return post.Refusef("The stone of %s stands there.", s.Name)
	case slices.Contains(s.Builders, a.ID()), slices.Contains(s.Builders, owner.Player), owner.Shared == s.Town:
		return nil
	case t.Key(a) == s.Town:
		return post.Refusef("That land belongs to %s, and your role may not build on it.", s.Name)
	default:
		return post.Refusef("That land belongs to %s.", s.Name)
	}
}
