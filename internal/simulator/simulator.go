//go:build !js

// Package simulator plays a small game on the real zones, rule packs, gateway
// and store, in simulated time, while it breaks the disk, the network, and the server or the nodes of a cluster.
// All that happens follows from a seed. See docs/reliability.md.
package simulator

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"

	"modernc.org/sqlite"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/world"
)

// lengths are how many steps a run may last before its faults stop: from 8 to 45 seconds of play.
var lengths = []int{30, 30, 60, 60, 180}

// wildEvery is how often a seed is wild. Those take longer.
const wildEvery = 8

// One seed in clusterEvery plays on a cluster, and for clusterExtra steps more, as its faults take seconds to tell.
const clusterEvery, clusterExtra = 15, 60

// Counts says how often each thing was done or injected.
type Counts map[string]int

// A Result is what came of one seed.
type Result struct {
	Seed   uint64
	Counts Counts
	// Digest sums up every byte that a client was sent, and the save at the end.
	Digest uint64
	// Err is the first broken promise.
	Err error
}

// A Simulator runs seeds, any number at once.
type Simulator struct {
	// narrow has the packs that move items about, and wide has every pack, and Lua.
	narrow, wide [2]*content.Game
	// dir holds the blank save of which each run has a copy in memory.
	dir string
	// copying is held for each copy, as two that open and close the file at once can find it locked.
	copying sync.Mutex
}

// New loads the game and makes a blank save.
func New(ctx context.Context) (*Simulator, error) {
	narrow, err := load("game")
	if err != nil {
		return nil, err
	}
	wide, err := load("game", "more")
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "holm-simulator")
	if err != nil {
		return nil, err
	}
	s := &Simulator{narrow: narrow, wide: wide, dir: dir}
	blank, err := db.Open(ctx, s.blank())
	if err == nil {
		err = blank.Close()
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Simulator) blank() string { return filepath.Join(s.dir, "blank.db") }

// Close removes the blank save.
func (s *Simulator) Close() error { return os.RemoveAll(s.dir) }

// Run plays one seed.
func (s *Simulator) Run(t *testing.T, seed uint64) Result { return s.play(t, planOf(seed)) }

func planOf(seed uint64) plan {
	return plan{seed: seed, wild: seed%wildEvery == 0, cluster: seed%clusterEvery == 0}
}

// A plan is what a run does.
type plan struct {
	seed uint64
	// steps, if 0, is left to the seed.
	steps int
	// fixed, if set, replaces the seed's own odds.
	fixed *odds
	// cluster has it played on several nodes, and fixedCluster, if set, replaces the odds of their faults.
	cluster      bool
	fixedCluster *clusterOdds
	// crashAt, unless 0, has the server crash at that commit boundary.
	crashAt int
	// wild has the bots also send commands of every kind, to a game with every pack.
	wild bool
	// script, if set, plays that game in place of the bots and with no faults, once a step for as long as it has more.
	script func(*run) (more bool)
	// between, if set, goes between the world and its disk. Tests plant bugs there.
	between func(world.Store) world.Store
}

// play runs on synctest's clock, which also fails a run that leaves a goroutine behind.
func (s *Simulator) play(t *testing.T, p plan) (result Result) {
	synctest.Test(t, func(t *testing.T) { result = s.follow(context.WithoutCancel(t.Context()), p) })
	return result
}

func (s *Simulator) follow(ctx context.Context, p plan) Result {
	save, err := s.copyBlank(ctx)
	if err != nil {
		return Result{Seed: p.seed, Err: fmt.Errorf("copy the blank save: %w", err)}
	}
	defer save.Close()
	g := s.narrow
	if p.wild || p.script != nil {
		g = s.wide
	}
	r := newRun(ctx, p, g[0], save)
	if p.cluster {
		r.fleet = newFleet(r, g[1])
	}
	r.play()
	return Result{p.seed, r.counts, r.digest.Sum64(), r.err}
}

// copyBlank returns a pool of one connection, since the save lives in that connection's memory.
func (s *Simulator) copyBlank(ctx context.Context) (*sql.DB, error) {
	s.copying.Lock()
	defer s.copying.Unlock()
	pool, err := sql.Open("sqlite", ":memory:?_pragma=foreign_keys(1)")
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(1)
	conn, err := pool.Conn(ctx)
	if err == nil {
		err = errors.Join(conn.Raw(func(driver any) error {
			copying, err := driver.(interface {
				NewRestore(from string) (*sqlite.Backup, error)
			}).NewRestore(s.blank())
			if err != nil {
				return err
			}
			_, err = copying.Step(-1)
			return errors.Join(err, copying.Finish())
		}), conn.Close())
	}
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return pool, nil
}
