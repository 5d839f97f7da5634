package markets

import (
	"fmt"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/post"
)

// A market may be unloaded when one of its traders ends. So that is noted in a shared
// entity, which the market asks when somebody visits it.

const (
	askEvery = time.Minute
	// parcel is how many stacks a letter takes.
	parcel = 64
)

type inquiry struct {
	Zone           string
	Market, Trader game.ID
}

// A refund takes goods back to their owner, or to Heir if the owner has ended.
type refund struct{ Owner, Heir game.ID }

func keyOf(trader game.ID) string { return fmt.Sprint("trader:", trader) }

func (m *Rules) addEndings(r *game.Registry) {
	ended := game.NewComponent(r, "markets.ended", game.ComponentConfig[bool]{})
	end := r.Letter("markets.end", func(e game.Entity, _ []game.Entity, _ game.Args) error {
		ended.Set(e, true)
		return nil
	})
	r.OnRetire(func(a game.Actor) error {
		a.Zone().PostShared(keyOf(a.ID()), end, nil)
		return nil
	})
	abandon := r.Message("markets.abandon", m.abandon)
	m.askAt = game.NewComponent(r, "markets.ask_at", game.ComponentConfig[time.Duration]{Soft: true})
	m.ask = post.ForShared(r, "markets.ask", func(e game.Entity, v inquiry) error {
		if ended.Get(e) {
			e.Zone().Send(v.Zone, abandon, game.Int(int64(v.Market)), game.Int(int64(v.Trader)))
		}
		return nil
	})
	m.hand = post.ForPlayer(r, "markets.hand", func(a game.Actor, text string) error {
		a.Tell(text)
		return nil
	})
	m.refund = post.New(r, "markets.refund", func(e game.Entity, stacks []game.Entity, v refund) error {
		if ended.Get(e) {
			v.Owner = v.Heir
		}
		if v.Owner != 0 {
			m.hand.Post(e.Zone(), v.Owner, "A market has closed, and goods that it held come to you.", stacks...)
		}
		return nil
	})
}

// inquire asks whether a market's traders have ended.
func (m *Rules) inquire(market game.Entity) {
	z := market.Zone()
	if market.Clock() < m.askAt.Get(market) || z.Name() != z.Map() {
		return
	}
	m.askAt.Set(market, market.Clock()+askEvery)
	b := m.open(market)
	traders := []game.ID{b.keeper().ID}
	for _, o := range b.Orders {
		traders = append(traders, o.Owner.ID)
	}
	slices.Sort(traders)
	for _, id := range slices.Compact(traders) {
		if id != 0 {
			m.ask.Share(z, keyOf(id), inquiry{z.Name(), market.ID(), id})
		}
	}
}

// abandon ends the orders of a trader who has ended, and leaves what they hold for anyone.
func (m *Rules) abandon(z game.Zone, _ string, args game.Args) error {
	market, loaded := z.Find(game.ID(args.At(0).Int()))
	if !loaded {
		return nil
	}
	id := game.ID(args.At(1).Int())
	return m.change(market, func(b *book) error {
		if b.keeper().ID == id {
			b.Keeper = &trader{}
		}
		for i := range b.Orders {
			if o := &b.Orders[i]; o.Owner.ID == id {
				o.Owner, o.Left = trader{}, 0
			}
		}
		return nil
	})
}

// Close ends all of a market's orders, and sends what they hold to their owners, wherever they are. What has
// no player to go to goes to the actor. Call it before removing a market; to anything else it does nothing.
func (m *Rules) Close(market game.Entity, actor game.Actor) error {
	if !m.ledgers.Has(market) {
		return nil
	}
	var heir game.ID
	if t := traderOf(actor); !t.NPC {
		heir = t.ID
	}
	return m.change(market, func(b *book) error {
		for _, o := range b.Orders {
			stacks := b.held[o.Number]
			for _, stack := range stacks {
				m.tag.Set(stack, 0)
			}
			if o.Owner.ID != 0 && !o.Owner.NPC {
				for some := range slices.Chunk(stacks, parcel) {
					m.refund.Share(b.z, keyOf(o.Owner.ID), refund{o.Owner.ID, heir}, some...)
				}
				continue
			}
			for _, stack := range stacks {
				if err := actor.AwardStack(stack); err != nil {
					return err
				}
			}
		}
		b.Orders = nil
		for _, box := range []game.Entity{market.Box(m.escrow), market.Box(m.bench)} {
			if !box.Empty() {
				return game.Refuse("It holds something that cannot be given back yet.")
			}
			box.Remove()
		}
		return nil
	})
}
