//go:build linux

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/localcluster"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/swarm"
)

// The parts of a cluster are its roles, and these.
const partNATS, partPostgres = "NATS", "PostgreSQL"

var parts = []string{cluster.RoleGateway, cluster.RoleWorld, partNATS, partPostgres, "login", "log", "storage", "assets"}

// A rack is a whole cluster, and bots that go straight to its gateways.
type rack struct {
	*localcluster.Cluster
	bots *swarm.Swarm
	save *db.DB
}

// withRack lends use a fresh cluster whose save holds a load's players, none of whom has entered.
func (b *bench) withRack(ctx context.Context, l load, use func(*rack) error) error {
	dir, err := os.MkdirTemp(b.scratch, "cluster")
	game, list, roster := filepath.Join(dir, "game"), filepath.Join(dir, rosterFile), swarm.NewRoster()
	if err != nil {
		return err
	}
	c, err := localcluster.New(ctx, localcluster.Config{
		Program: b.holm, Game: game, Args: []string{"--stats", "--max-players", "0", "--max-per-address", "0", "--max-batch", "1"},
	})
	if err != nil {
		return err
	}
	defer c.Close()
	if err := errors.Join(writeGame(game, l), writeSave(ctx, c.DB, l, roster), roster.Save(list)); err != nil {
		return err
	}
	f, cfg := &rack{Cluster: c}, swarm.Config{URL: c.URL, Roster: list}
	if f.save, err = db.Visit(ctx, c.DB); err != nil {
		return err
	}
	defer f.save.Close()
	// PostgreSQL would otherwise tidy the new rows while it is being measured.
	if _, err := f.save.Write.ExecContext(ctx, `VACUUM ANALYZE accounts, characters, sessions, entities`); err != nil {
		return err
	}
	if err := c.StartNodes(ctx); err != nil {
		return err
	}
	for _, n := range c.Nodes {
		if slices.Contains(n.Roles, cluster.RoleGateway) {
			cfg.Worlds = append(cfg.Worlds, n.URL()+lobby.PathWorld)
		}
	}
	if f.bots, err = swarm.Open(ctx, cfg); err != nil {
		return err
	}
	return cmp.Or(use(f), f.bots.Close())
}

// cpuOf returns a process's time on a processor, the kernel's share included.
func cpuOf(pid int) (time.Duration, error) {
	const exactly = 2 // as clock_getcpuclockid makes a clock's id
	var t unix.Timespec
	if err := unix.ClockGettime(int32(^pid<<3|exactly), &t); err != nil {
		return 0, fmt.Errorf("read the clock of the process %d, which may have ended: %w", pid, err)
	}
	return time.Duration(t.Nano()), nil
}

// cpuOfFamily is cpuOf with the process's children, also those that have ended.
func cpuOfFamily(pid int) (time.Duration, error) {
	const parent, endedUser, endedKernel, tick = 1, 13, 14, 10 * time.Millisecond
	total, err := cpuOf(pid)
	files, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is well formed
	for _, file := range files {
		data, _ := os.ReadFile(file) // it may have ended
		fields := strings.Fields(string(data[strings.LastIndex(string(data), ")")+1:]))
		number := func(i int) int { n, _ := strconv.Atoi(fields[i]); return n }
		switch other, _ := strconv.Atoi(filepath.Base(filepath.Dir(file))); {
		case len(fields) <= endedKernel:
		case other == pid:
			total += time.Duration(number(endedUser)+number(endedKernel)) * tick
		case number(parent) == pid:
			child, _ := cpuOf(other)
			total += child
		}
	}
	return total, err
}

// usage is what a cluster has used: in all when it is read, and each second once two readings are compared.
type usage struct {
	// cores is by part, and zone is that of the busier world node.
	cores map[string]float64
	zone  float64
	// These are in bytes: what players were sent, what NATS sent, and PostgreSQL's log.
	toPlayers, throughNATS, written float64

	at    time.Time
	nodes map[string]float64
}

func (u usage) total() (cores float64) {
	for _, part := range parts {
		cores += u.cores[part]
	}
	return cores
}

func (f *rack) read(ctx context.Context) (usage, error) {
	u := usage{at: time.Now(), cores: map[string]float64{}, nodes: map[string]float64{}}
	var errs []error
	seconds := func(d time.Duration, err error) float64 {
		errs = append(errs, err)
		return d.Seconds()
	}
	for _, n := range f.Nodes {
		u.nodes[n.Name] = seconds(cpuOf(n.PID()))
		u.cores[n.Roles[0]] += u.nodes[n.Name]
	}
	u.cores[partNATS], u.cores[partPostgres] = seconds(cpuOf(f.NATS.PID())), seconds(cpuOfFamily(f.Postgres.PID()))
	counts, _ := os.ReadFile(fmt.Sprintf("/proc/%d/io", f.NATS.PID())) // Sscanf finds it empty
	_, err := fmt.Sscanf(string(counts), "rchar: %f\nwchar: %f", new(float64), &u.throughNATS)
	errs = append(errs, err, f.save.Read.QueryRowContext(ctx, `SELECT CAST(pg_current_wal_insert_lsn() - '0/0' AS FLOAT8)`).Scan(&u.written))
	return u, errors.Join(errs...)
}

// during returns what the cluster uses each second while something is done.
func (f *rack) during(ctx context.Context, do func() error) (usage, error) {
	before, err := f.read(ctx)
	if err := cmp.Or(err, do()); err != nil {
		return usage{}, err
	}
	u, err := f.read(ctx)
	seconds := u.at.Sub(before.at).Seconds()
	for part := range u.cores {
		u.cores[part] = (u.cores[part] - before.cores[part]) / seconds
	}
	for _, n := range f.Nodes {
		if n.Roles[0] == cluster.RoleWorld {
			u.zone = max(u.zone, (u.nodes[n.Name]-before.nodes[n.Name])/seconds)
		}
	}
	u.throughNATS, u.written = (u.throughNATS-before.throughNATS)/seconds, (u.written-before.written)/seconds
	return u, err
}

// settling is how long bots play before they are measured, so that the saves of their entry are over.
const settling = 3 * time.Second

// A shift is some bots' play, and what it cost.
type shift struct {
	usage
	*swarm.Report
}

func (s shift) stepsShown() float64 { return float64(s.Own.Count) / s.Seconds }

// work has a number of bots enter, and measures the first of them playing while the rest watch.
func (f *rack) work(ctx context.Context, l load, walkers int, lasts time.Duration) (s shift, err error) {
	if err := f.bots.Resize(ctx, l.players); err != nil {
		return s, err
	}
	f.bots.Rest(walkers)
	if _, err := f.bots.Measure(ctx, l.scenario, min(settling, lasts)); err != nil {
		return s, err
	}
	s.usage, err = f.during(ctx, func() (err error) {
		s.Report, err = f.bots.Measure(ctx, l.scenario, lasts)
		return err
	})
	if err != nil {
		return s, err
	}
	if s.Dropped > 0 || s.Own.Count == 0 {
		return s, fmt.Errorf("%d bots were dropped, and %d steps were shown: %s", s.Dropped, s.Own.Count, s.DropReason)
	}
	s.toPlayers = s.BytesPerSecond * float64(s.Players)
	var shares []string
	for _, part := range parts {
		shares = append(shares, fmt.Sprintf("%s %.3f", part, s.cores[part]))
	}
	log.Printf("  %-13s %s of %d, %d playing: %.1f%% on time, %.2f cores: %s", "Holm, cluster", l.scenario, l.players, walkers, s.OnTime, s.total(), strings.Join(shares, ", "))
	return s, nil
}
