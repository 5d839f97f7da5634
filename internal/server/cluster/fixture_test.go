//go:build !js

package cluster

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	stepTime = 60 * time.Millisecond
	purse    = 50
)

func folder() fstest.MapFS {
	land := &fstest.MapFile{Data: []byte("[legend]\n',' = 'grass'\n[[layer]]\nname = 'ground'\nrows = '''\n,,,\n,,,\n'''\n[places]\nstart = [1, 1]\n")}
	return fstest.MapFS{
		"holm.toml":      {Data: []byte("start = 'town:start'\n")},
		"defs/all.toml":  {Data: []byte("[tile.grass]\n[item.coin]\nstack = 1000\n")},
		"maps/town.toml": land, "maps/cave.toml": land, "maps/wood.toml": land,
	}
}

func loadGame(t testing.TB, files fstest.MapFS) *content.Game {
	t.Helper()
	g, err := content.Load(files)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// errands gives each player a purse, and a command for every way in which zones reach each other.
var errands = game.Pack{Name: "errands", Register: func(r *game.Registry) {
	coin := r.Protos()[slices.IndexFunc(r.Protos(), game.Proto.IsItem)]
	r.OnEnter(func(a game.Actor) error {
		if a.Var("paid").Bool() {
			return nil
		}
		a.SetVar("paid", game.Bool(true))
		return a.Give(coin, purse)
	})
	places := map[string]game.Place{"den": r.Place("cave:start").Private("den")}
	for _, zone := range r.Zones() {
		places[zone] = r.Place(zone + ":start")
	}
	r.Command("go", func(a game.Actor, where string) error { return a.Travel(places[where]) })
	pay := r.Letter("pay", func(to game.Entity, _ []game.Entity, _ game.Args) error { return to.Give(coin, 1) })
	through := r.Letter("through", func(bank game.Entity, _ []game.Entity, args game.Args) error {
		bank.Zone().PostPlayer(game.ID(args.At(0).Int()), pay, nil)
		return nil
	})
	wave := r.Letter("wave", func(to game.Entity, _ []game.Entity, _ game.Args) error {
		a, _ := to.Actor()
		a.Tell("Someone waves.")
		return nil
	})
	to := func(name string, f func(game.Actor, game.ID) error) {
		r.Command(name, func(a game.Actor, text string) error {
			id, _ := strconv.Atoi(text)
			return f(a, game.ID(id))
		})
	}
	to("pay", func(a game.Actor, id game.ID) error {
		a.Zone().PostPlayer(id, pay, nil)
		return a.Take(coin, 1)
	})
	to("bank", func(a game.Actor, id game.ID) error {
		a.Zone().PostShared("bank", through, nil, game.Int(int64(id)))
		return a.Take(coin, 1)
	})
	to("wave", func(a game.Actor, id game.ID) error {
		a.Zone().NotifyPlayer(id, wave)
		return nil
	})
	r.Command("role", func(a game.Actor, _ string) error { return game.Refuse("You are " + a.Role() + ".") })
	r.Request("where", func(a, _ game.Actor, _ string) (string, error) { return a.Zone().Name(), nil })
}}

// A rig is a cluster that a test steps by hand, on a real save.
type rig struct {
	t       *testing.T
	save    *db.DB
	files   fstest.MapFS
	now     time.Time
	steps   int
	nodes   []*box
	players []*player
	// lose says which packets never arrive.
	lose func(from, to *box, packet []byte) bool
}

// A box is a node and its machine.
type box struct {
	*Node
	rig     *rig
	packets [][]byte
	// A frozen box does nothing, but its packets wait for it.
	frozen, noNATS, noDB bool
	refused              error
	links                map[sim.Link]*player
}

func newRig(t *testing.T) *rig {
	save, err := db.Open(t.Context(), filepath.Join(t.TempDir(), "world.db"))
	if err == nil {
		_, err = save.Write.Exec(`PRAGMA synchronous = OFF`)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { save.Close() })
	return &rig{t: t, save: save, files: folder(), now: time.Unix(1e9, 0), lose: func(_, _ *box, _ []byte) bool { return false }}
}

// standard has two world nodes that share the zones, and two gateways.
func standard(t *testing.T) (r *rig, g1, g2 *box) {
	r = newRig(t)
	w1, w2, g1, g2 := r.add("w1", RoleWorld), r.add("w2", RoleWorld), r.add("g1", RoleGateway), r.add("g2", RoleGateway)
	r.until("the zones are shared", 10*time.Second, func() bool { return len(w1.running) == 2 && len(w2.running) == 2 })
	return r, g1, g2
}

func (r *rig) add(name, role string, changes ...func(*Config)) *box {
	r.t.Helper()
	b := &box{rig: r, links: map[sim.Link]*player{}}
	cfg := Config{
		ID: ID(len(r.nodes) + 1), Name: name, Roles: []string{role}, Save: r.save, Bus: b,
		Reload: func(ctx context.Context, g *content.Game) error { return b.world.Swap(ctx, g) },
		World: world.Config{
			Game: loadGame(r.t, r.files), Always: []game.Pack{errands}, Store: store.New(r.save), Gateways: []world.Gateway{b},
			Report: func(zone string, _ uint64, report sim.Report) { r.t.Errorf("%s reports %+v", zone, report) },
		},
	}
	for _, change := range changes {
		change(&cfg)
	}
	var err error
	if b.Node, err = New(r.t.Context(), cfg); err != nil {
		r.t.Fatal(err)
	}
	signal(b.stir)
	r.nodes = append(r.nodes, b)
	return b
}

func (b *box) Send(id ID, packet []byte) {
	if to := b.rig.nodes[id-1]; !b.noNATS && !to.noNATS && !b.rig.lose(b, to, packet) {
		to.packets = append(to.packets, packet)
	}
}

func (b *box) step() {
	r, ctx := b.rig, b.rig.t.Context()
	if b.noDB {
		var cut context.CancelFunc
		ctx, cut = context.WithCancel(ctx)
		cut()
	}
	packets := b.packets
	b.packets = nil
	for _, p := range packets {
		b.Receive(p)
	}
	var err error
	if r.steps%16 == 0 {
		err = b.Renew(ctx)
		signal(b.stir)
	}
	// On the real clock, several readings fit in a tick.
	for i := 0; i < 3 && len(b.stir) > 0; i++ {
		<-b.stir
		err = errors.Join(err, b.Tend(ctx, r.now))
	}
	b.world.Tick(stepTime)
	err = errors.Join(err, b.world.Flush(ctx))
	b.Pulse(r.now)
	if errors.As(err, new(Refusal)) {
		b.refused, b.frozen = err, true
	} else if err != nil && !b.noDB {
		r.t.Fatalf("%s: %v", b.cfg.Name, err)
	}
}

func (r *rig) step() {
	r.steps, r.now = r.steps+1, r.now.Add(stepTime)
	for _, b := range r.nodes {
		if !b.frozen {
			b.step()
		}
	}
	for _, p := range r.players {
		p.resend()
	}
}

func (r *rig) run(span time.Duration) {
	for range span / stepTime {
		r.step()
	}
}

func (r *rig) until(what string, limit time.Duration, done func() bool) {
	r.t.Helper()
	for end := r.now.Add(limit); !done(); r.step() {
		if r.now.After(end) {
			members, _ := Members(r.t.Context(), r.save)
			r.t.Fatalf("it is not so after %v that %s\nnodes: %+v\nplayers: %v", limit, what, members, r.players)
		}
	}
}

// runner returns the node that is awake and runs a zone under the latest lease, or nil.
func (r *rig) runner(zone string) (found *box) {
	for _, b := range r.nodes {
		if !b.frozen && b.running[zone] > 0 && (found == nil || b.running[zone] > found.running[zone]) {
			found = b
		}
	}
	return found
}

// elsewhere returns a map that is not on the town's node.
func (r *rig) elsewhere() string {
	if r.runner("cave") != r.runner("town") {
		return "cave"
	}
	return "wood"
}

func (r *rig) audit() {
	r.t.Helper()
	if err := store.New(r.save).Balance(r.t.Context()); err != nil {
		r.t.Error(err)
	}
}

type outlet struct {
	box      *box
	audience world.Audience[*player]
}

func (b *box) Outlet(*content.Game, *content.Map) world.Outlet { return &outlet{box: b} }

func (o *outlet) Show(part *sim.Part, held bool) {
	o.audience.Show(part, held, func(link sim.Link) *player { return o.box.links[link] })
}

func (o *outlet) Flush(world.Beat) {}

// A player keeps what it is shown, and sends again what Enter does not cover, as a client does.
type player struct {
	rig     *rig
	box     *box
	id      sim.ID
	seat    *world.Seat
	enter   wire.Enter
	enters  int
	entered bool
	coins   int
	heard   []string
	bye     *wire.Goodbye
	seq     uint32
	pending []sim.Command
}

func (p *player) String() string {
	return fmt.Sprintf("{%d in %q with %d coins, %d commands pending, heard %q, bye %v}", p.id, p.seat.Zone(), p.coins, len(p.pending), p.heard, p.bye)
}

func (b *box) sit(id sim.ID, session uint64) *player {
	p := &player{rig: b.rig, box: b, id: id}
	p.seat = b.world.NewSeat(sim.Attach{Character: id, Session: session, Name: fmt.Sprint("p", id), Role: "player"}, func(why wire.Goodbye) { p.bye = &why })
	b.links[p.seat.Link()], b.rig.players = p, append(b.rig.players, p)
	p.seat.Enter()
	return p
}

func (b *box) join(id sim.ID) *player {
	b.rig.t.Helper()
	p := b.sit(id, 1)
	b.rig.until("the player has a purse", 5*time.Second, func() bool { return p.coins == purse })
	return p
}

func (p *player) Receive(messages []byte) {
	for len(messages) > 0 {
		m, rest, err := wire.FromServer(messages)
		if messages = rest; err != nil {
			p.rig.t.Fatal(err)
		}
		switch m := m.(type) {
		case wire.Enter:
			p.enter, p.enters, p.entered = m, p.enters+1, true
			p.ack(m.Seq)
		case wire.Ack:
			p.ack(m.Seq)
		case wire.Bag:
			p.coins = 0
			for _, item := range m.Items {
				p.coins += int(item.Count)
			}
		case wire.Said:
			p.heard = append(p.heard, m.Text)
		case wire.Notice:
			p.heard = append(p.heard, m.Text)
		}
	}
}

func (p *player) ack(seq uint32) {
	p.pending = slices.DeleteFunc(p.pending, func(c sim.Command) bool { return c.Seq <= seq })
}

func (p *player) resend() {
	if p.entered {
		for _, c := range p.pending {
			p.seat.Send(c)
		}
	}
	p.entered = false
}

func (p *player) say(channel wire.Channel, text string) {
	p.seq++
	c := sim.CommandOf(wire.Say{Seq: p.seq, Channel: channel, Text: text})
	p.pending = append(p.pending, c)
	p.seat.Send(c)
}

func (p *player) do(format string, args ...any) {
	p.say(wire.ChannelLocal, fmt.Sprintf(format, args...))
}

func (p *player) times(text string) (n int) {
	for _, line := range p.heard {
		if strings.Contains(line, text) {
			n++
		}
	}
	return n
}

func (p *player) travel(where string) {
	p.rig.t.Helper()
	enters := p.enters
	p.do("/go %s", where)
	p.rig.until("the player is in "+where, 5*time.Second, func() bool { return p.enters > enters && strings.HasSuffix(p.seat.Zone(), where) })
}

// pays waits until a coin has gone from one player to another.
func (p *player) pays(to *player, how string, limit time.Duration) {
	p.rig.t.Helper()
	mine, theirs := p.coins-1, to.coins+1
	p.do("/%s %d", how, to.id)
	p.rig.until("the coin has arrived", limit, func() bool { return p.coins == mine && to.coins == theirs })
}
