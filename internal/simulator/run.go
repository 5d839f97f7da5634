//go:build !js

package simulator

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"hash"
	"hash/fnv"
	"log/slog"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"testing/synctest"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/account"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/gateway"
	"github.com/holm-engine/holm/internal/server/socket"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/stock"
)

const (
	stepTime = 250 * time.Millisecond
	// patience is how many steps the world has to come right once the faults have stopped.
	patience = 100
	// arrival is how many steps a script leaves the bots to come in.
	arrival = 8
)

// odds are chances in a thousand. Each seed has its own, and lacks some kinds of fault
// altogether, because one kind can keep another from ever doing harm.
type odds struct {
	// These apply to each call of the store.
	crash, fail, slow int
	// These apply to each step.
	reload, restart int
	// These apply to each bot in each step.
	cut, relog, travel int
}

// A run is one seed's world, on one goroutine.
type run struct {
	plan
	ctx    context.Context
	game   *content.Game
	save   *sql.DB
	store  *store.Store
	dice   *rand.Rand
	odds   odds
	counts Counts
	digest hash.Hash64
	err    error

	books *books
	// fleet is nil unless the server is a cluster, which has no use for world and gateway.
	fleet *fleet
	// world is nil while the server is down, and still is set while its zones may not tick.
	world    *world.World
	gateway  *gateway.Gateway
	accounts *accounts
	still    bool
	step     int
	// began is when step 0 was. The heartbeat goes by steps, as the bots cannot answer it while a reload sleeps.
	began time.Time
	// calm is set once faults and play have stopped.
	calm  bool
	bots  []*bot
	conns []*conn
}

func newRun(ctx context.Context, p plan, g *content.Game, save *sql.DB) *run {
	r := &run{
		plan: p, ctx: ctx, game: g, save: save, store: store.New(&db.DB{Read: save, Write: save}),
		dice: rand.New(rand.NewPCG(p.seed, 0)), counts: Counts{}, digest: fnv.New64a(), books: newBooks(),
		began: time.Now(), accounts: &accounts{open: map[uint64]account.Session{}},
	}
	r.odds = odds{
		crash: pick(r, []int{0, 2, 5, 10}), fail: pick(r, []int{0, 20, 100}), slow: pick(r, []int{0, 30, 150}),
		reload: pick(r, []int{0, 5, 15}), restart: pick(r, []int{0, 5}),
		cut: pick(r, []int{0, 10, 30}), relog: pick(r, []int{0, 10, 30}), travel: pick(r, []int{5, 20, 100}),
	}
	if p.steps == 0 {
		r.steps = pick(r, lengths)
		if p.cluster {
			r.steps += clusterExtra
		}
	}
	if p.fixed != nil {
		r.odds = *p.fixed
	} else if p.script != nil {
		r.odds = odds{}
	}
	for i, name := range cast {
		r.bots = append(r.bots, &bot{run: r, id: sim.ID(i + 1), name: name})
	}
	return r
}

func pick[T any](r *run, from []T) (one T) {
	if len(from) > 0 {
		one = from[r.dice.IntN(len(from))]
	}
	return one
}

// inject rolls for a fault, and counts it.
func (r *run) inject(what string, inThousand int) bool {
	if r.calm || r.dice.IntN(1000) >= inThousand {
		return false
	}
	r.counts[what]++
	return true
}

func (r *run) fail(err error) {
	if err != nil && r.err == nil {
		r.err = fmt.Errorf("seed %d, step %d: %w", r.seed, r.step, err)
	}
}

// expect lets through only the failures that were injected.
func (r *run) expect(err error) {
	if cutOff := r.fleet != nil && errors.Is(err, context.Canceled); !cutOff && !errors.Is(err, errInjected) {
		r.fail(err)
	}
}

func (r *run) play() {
	for r.step < r.steps && r.err == nil {
		if r.turn(); r.script != nil && r.step > arrival && !r.script(r) {
			break
		}
	}
	r.calm = true
	for began := r.step; r.err == nil; {
		r.turn()
		unsettled := r.unsettled()
		if unsettled == nil {
			break
		}
		if r.step-began > patience {
			r.fail(fmt.Errorf("%d steps after the last fault, %w", patience, unsettled))
		}
	}
	r.down()
}

// unsettled returns why some bot does not yet see just what the save holds.
func (r *run) unsettled() error {
	if r.fleet != nil {
		if err := r.fleet.unsettled(); err != nil {
			return err
		}
	}
	for _, b := range r.bots {
		if err := b.unsettled(); err != nil {
			return fmt.Errorf("%s %w", b.name, err)
		}
	}
	return r.books.undelivered()
}

// A crash unwinds the server from wherever it was.
type crash struct{}

// turn is one round of the server's life: it starts if it is down, and ticks, and saves.
func (r *run) turn() {
	defer func() {
		if v := recover(); v == (crash{}) {
			r.down()
		} else if v != nil {
			r.fail(fmt.Errorf("panic: %v\n%s", v, debug.Stack()))
		}
	}()
	if r.world == nil && r.fleet == nil {
		r.start()
	}
	if r.advance(); r.world == nil {
		return
	}
	r.boundary("crashes after telling")
	commits := r.counts["commits"]
	r.expect(r.world.Flush(r.ctx))
	if r.counts["commits"] > commits {
		r.boundary("crashes before telling")
	}
	switch {
	case r.inject("reloads", r.odds.reload):
		r.still = true
		r.expect(r.world.Swap(r.ctx, r.game))
		r.still = false
		r.listen()
	case r.inject("restarts", r.odds.restart):
		r.still = true
		r.expect(r.world.Stop(r.ctx))
		r.down()
	}
}

// advance lets time pass for all but the saver. A slow disk calls it from within the saver's work.
func (r *run) advance() {
	time.Sleep(stepTime)
	if r.step++; r.fleet != nil {
		r.fleet.advance()
	}
	if r.world == nil {
		return
	}
	r.gateway.Heartbeat(r.now())
	if r.letBotsLive(); !r.still {
		r.world.Tick(stepTime)
	}
	r.listen()
}

func (r *run) now() time.Time { return r.began.Add(time.Duration(r.step) * stepTime) }

func (r *run) letBotsLive() {
	r.listen()
	for _, b := range r.bots {
		b.live()
	}
	r.conns = slices.DeleteFunc(r.conns, func(c *conn) bool { return !c.carry() })
}

// listen has the bots take in all that has been sent. It comes before each commit, or
// what was told too early would seem to have been saved.
func (r *run) listen() {
	synctest.Wait()
	for _, c := range r.conns {
		c.listen()
	}
}

// boundary is a moment at which the server may die.
func (r *run) boundary(what string) {
	if r.calm {
		return
	}
	if r.counts["boundaries"]++; r.counts["boundaries"] == r.crashAt {
		r.counts[what]++
		panic(crash{})
	}
	if r.inject(what, r.odds.crash) {
		panic(crash{})
	}
}

func (r *run) start() {
	r.gateway = r.newGateway()
	w, err := world.New(r.ctx, r.configure(r.game, disk{r.store, r, nil}, r.gateway))
	r.world, r.gateway.World = w, w
	r.expect(err)
}

func (r *run) newGateway() *gateway.Gateway {
	return &gateway.Gateway{Accounts: r.accounts, Door: &socket.Door{}, Hub: socket.NewHub(world.NewMeter()), Log: slog.New(slog.DiscardHandler)}
}

func (r *run) configure(g *content.Game, disk world.Store, door *gateway.Gateway) world.Config {
	if r.between != nil {
		disk = r.between(disk)
	}
	return world.Config{
		Game: g, Packs: stock.Packs(), Always: append(stock.Always(), pack(r.counts)), Store: disk, Gateways: []world.Gateway{door},
		Report: func(zone string, _ uint64, report sim.Report) {
			if report.Failed {
				r.fail(fmt.Errorf("%s failed in %s at %s: %s", report.Handler, zone, report.Place, report.Text))
			}
		},
	}
}

// down forgets all that the server had in memory.
func (r *run) down() {
	if r.fleet != nil {
		r.fleet.down()
	} else {
		r.closeGateway(r.gateway)
	}
	r.world, r.still = nil, false
	r.audit()
}

// closeGateway ends a gateway and its connections.
func (r *run) closeGateway(g *gateway.Gateway) {
	r.listen()
	r.conns = slices.DeleteFunc(r.conns, func(c *conn) bool {
		if c.pipe.gateway != g {
			return false
		}
		if c.pipe.end(); c.bot.conn == c {
			c.bot.conn = nil
		}
		return true
	})
	g.Close()
	g.Hub.Close()
}

// audit holds the database against the books, and against its own ledger.
func (r *run) audit() {
	r.fail(r.books.compare(r.ctx, r.save, r.digest))
	r.fail(r.store.Balance(r.ctx))
}
