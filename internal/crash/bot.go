//go:build !js

package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

// kit is how many coins or gems the game's /kit hands out.
const kit = 100000

// A purse is what a bot has. Its bought items and stamps only ever grow, so a rollback shows.
type purse struct {
	own, bought, stamps int
	inTown              bool
}

// A bot swaps what it pays with for what its partner does, one for one, and travels in between.
type bot struct {
	name, pays string
	partner    *bot

	// token resumes its session. Each server gets a new client, which remembers nothing of the world.
	token   string
	server  *remote.Server
	session *remote.Session

	// shown is the most that it has been shown, and found what it had when it last entered.
	shown, found purse
	// departures counts the journeys that it has asked for.
	departures int
	// deeds counts the times that it has been shown more.
	deeds atomic.Int64

	answered           *remote.Panel
	answeredAt, idleAt time.Time
}

func (b *bot) enter(ctx context.Context, url string) (err error) {
	if b.server, err = remote.NewServer(url, remote.Config{}); err != nil {
		return err
	}
	commands := []string{"/count"}
	if b.token != "" {
		b.session = b.server.Resume(b.token)
	} else if err := b.register(ctx); err != nil {
		return err
	} else {
		commands = []string{"/kit " + b.pays, "/count"}
	}
	var saidAt time.Time
	err = b.until(ctx, func(w *remote.World) bool {
		// A zone that has not been restarted may remember that it was talking too fast.
		if len(commands) == 0 && time.Since(saidAt) > 2*time.Second {
			commands = []string{"/count"}
		}
		for len(commands) > 0 && w.Settled() && w.Say(wire.ChannelLocal, commands[0]) {
			commands, saidAt = commands[1:], time.Now()
		}
		b.found = b.count(w)
		return slices.ContainsFunc(w.Notices(), func(n remote.Notice) bool { return strings.HasPrefix(n.Text, "All that you own") })
	})
	b.token = b.session.ResumeToken()
	return err
}

func (b *bot) register(ctx context.Context) error {
	entry, err := b.server.Register(ctx, b.name, "long enough to pass")
	if failure, ok := errors.AsType[*lobby.Failure](err); ok && failure.Code == "busy" {
		time.Sleep(time.Second)
		return b.register(ctx)
	}
	if err == nil {
		entry, err = b.server.NewCharacter(ctx, entry.Token, b.name, "")
	}
	if err == nil {
		b.session = b.server.Enter(entry, entry.Characters[0].ID)
	}
	return err
}

func (b *bot) leave() {
	if b.session != nil {
		b.session.Detach()
		b.server.CloseIdle()
	}
}

var errCut = errors.New("the connection was lost")

// until looks at the world whenever it changes, and once more after the connection has ended.
func (b *bot) until(ctx context.Context, done func(*remote.World) bool) error {
	for {
		changed, status, ok := b.session.Changed(), b.session.Status(), false
		if b.session.With(func(w *remote.World) { ok = done(w) }); ok {
			return nil
		}
		if status.Err != nil {
			return errors.Join(errCut, status.Err)
		}
		select {
		case <-changed:
		case <-time.After(50 * time.Millisecond):
		case <-ctx.Done():
			return fmt.Errorf("%w; it sees %s", ctx.Err(), b.view())
		}
	}
}

// view says where a bot is stuck.
func (b *bot) view() (text string) {
	b.session.With(func(w *remote.World) {
		notices := w.Notices()
		text = fmt.Sprintf("%+v after %d departures; settled: %t; panels: %+v, %+v; told: %+v",
			b.count(w), b.departures, w.Settled(), w.Panel("trade"), w.Panel("trade.request"), notices[max(len(notices)-3, 0):])
	})
	return text
}

func (b *bot) count(w *remote.World) (p purse) {
	for _, item := range w.Items() {
		switch item.Proto.Name {
		case b.pays:
			p.own += int(item.Count)
		case b.partner.pays:
			p.bought += int(item.Count)
		default:
			p.stamps += int(item.Count)
		}
	}
	p.inTown = w.Ready() && w.Zone().Name == "town"
	return p
}

// play goes on until the server dies. It signals busy whenever it has got something done.
func (b *bot) play(ctx context.Context, busy chan<- struct{}) error {
	err := b.until(ctx, func(w *remote.World) bool {
		if b.turn(w) {
			select {
			case busy <- struct{}{}:
			default:
			}
		}
		return false
	})
	if errors.Is(err, errCut) && b.session.Status().Phase == remote.Reconnecting {
		return nil
	}
	return err
}

var errTakenBack = errors.New("what it was shown has been taken back")

// endure plays until ctx ends. Later play would hide a rollback, so it looks for one in everything that it is sent.
func (b *bot) endure(ctx context.Context, mayDrop bool) error {
	for {
		var harm error
		err := b.until(ctx, func(w *remote.World) bool {
			if now := b.count(w); len(w.Items()) > 0 && (now.bought < b.shown.bought || now.stamps < b.shown.stamps) {
				harm = fmt.Errorf("%w: it has %+v, and had %+v", errTakenBack, now, b.shown)
				return true
			}
			b.turn(w)
			return false
		})
		switch {
		case harm != nil || ctx.Err() != nil:
			return harm
		case !mayDrop || b.session.Status().Phase == remote.Ended:
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// turn acts if it can, and reports whether it has been shown more than before.
func (b *bot) turn(w *remote.World) (more bool) {
	now := b.count(w)
	if more = now.bought > b.shown.bought || now.stamps > b.shown.stamps; more {
		b.shown.bought, b.shown.stamps = max(b.shown.bought, now.bought), max(b.shown.stamps, now.stamps)
		b.deeds.Add(1)
	}
	if w.Settled() && b.departures == b.shown.stamps {
		b.act(w)
	} else if w.Settled() && time.Now().After(b.idleAt) {
		// It may have been talking too fast.
		b.idleAt = time.Now().Add(time.Second)
		w.Say(wire.ChannelLocal, fmt.Sprint("/go ", b.departures))
	}
	return more
}

func (b *bot) act(w *remote.World) {
	trade, request := w.Panel("trade"), w.Panel("trade.request")
	switch {
	case trade != nil:
		b.press(w, trade, b.bargain(trade))
	case request != nil:
		b.press(w, request, "Trade")
	case time.Now().After(b.idleAt):
		b.idleAt = time.Now().Add(100*time.Millisecond + rand.N(100*time.Millisecond))
		together := false
		for thing := range w.Actors() {
			together = together || thing.Name == b.partner.name
		}
		// The seller leads, and the buyer follows.
		switch leads := b.pays == "gem"; {
		case !together && !leads, together && leads && rand.N(5) == 0:
			if w.Say(wire.ChannelLocal, fmt.Sprint("/go ", b.departures+1)) {
				b.departures++
			}
		case together:
			w.Say(wire.ChannelLocal, "/trade "+b.partner.name) // refused for three seconds after the last
		}
	}
}

// bargain returns the label of what to press next in the trade window.
func (b *bot) bargain(trade *remote.Panel) string {
	var offers []uint64
	mine, single := false, false
	for _, w := range slices.Concat(trade.Rows...) {
		single = single || w.Text == "Amount: 1"
		if w.Proto != nil && !strings.HasPrefix(w.Text, "Offer") {
			offers, mine = append(offers, max(w.Value, 1)), mine || w.Proto.Name == b.pays
		}
	}
	switch {
	case slices.ContainsFunc(offers, func(n uint64) bool { return n > 1 }):
		return "Cancel"
	case !single:
		return "1"
	case !mine:
		return "Offer " + b.pays
	case len(offers) == 2:
		return "Accept"
	}
	return ""
}

// press presses once in each drawing of a panel, and again if nothing has come of it, as when the asker had stepped out.
func (b *bot) press(w *remote.World, p *remote.Panel, label string) {
	if time.Since(b.answeredAt) > time.Second {
		b.answered = nil
	}
	for _, widget := range slices.Concat(p.Rows...) {
		if p != b.answered && widget.Pressable() && strings.EqualFold(widget.Text, label) && w.Press(p.Name, widget.Key, "") {
			b.answered, b.answeredAt = p, time.Now()
		}
	}
}
