//go:build linux

package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

func (b *bench) buildWalkers(ctx context.Context) (program string, err error) {
	source := filepath.Join(b.shared, "walkers")
	if _, err := os.Stat(source); err != nil {
		return "", errors.New("the folder ../shared/walkers is missing; it holds the yardstick and the classic gateway's bots")
	}
	program = filepath.Join(b.scratch, "walkers")
	_, err = output(command(ctx, source, "go", "build", "-buildvcs=false", "-o", program, "."))
	return program, err
}

// installColyseus returns a folder in the user's cache that has the peer and its packages.
func (b *bench) installColyseus(ctx context.Context) (dir string, err error) {
	files := map[string][]byte{}
	for _, name := range []string{"package.json", "server.mjs", "measure.mjs"} {
		if files[name], err = os.ReadFile(filepath.Join(b.shared, "colyseus", name)); err != nil {
			return "", fmt.Errorf("../shared/colyseus/%s is missing", name)
		}
	}
	version, err := output(command(ctx, "", "node", "--version"))
	var major int
	if _, _ = fmt.Sscanf(version, "v%d", &major); err != nil || major < 22 {
		return "", fmt.Errorf("the PATH needs Node.js 22 or later for Colyseus, and has %s", cmp.Or(tail(version), "none"))
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = b.scratch
	}
	dir = filepath.Join(cache, "holm", fmt.Sprintf("colyseus-%.4x", sha256.Sum256(files["package.json"])))
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			return "", err
		}
	}
	// npm writes this file last.
	if _, err := os.Stat(filepath.Join(dir, "node_modules", ".package-lock.json")); err == nil {
		return dir, nil
	}
	log.Print("Installing Colyseus in ", dir)
	_, err = output(command(ctx, dir, "npm", "install", "--legacy-peer-deps", "--ignore-scripts", "--no-audit", "--no-fund"))
	return dir, err
}

func (b *bench) tryColyseus(ctx context.Context, l load) (trial, error) {
	ports, err := freePorts()
	if err := cmp.Or(b.colyseus.err, err); err != nil {
		return trial{}, err
	}
	out, err := output(command(ctx, b.colyseus.value, "node", "measure.mjs", strconv.Itoa(l.players), strconv.Itoa(l.perChunk()), strconv.Itoa(ports[0])))
	if err != nil {
		return trial{}, err
	}
	return readTrial(out, l)
}

func (b *bench) tryYardstick(ctx context.Context, l load) (trial, error) {
	ports, err := freePorts()
	if err := cmp.Or(b.walkers.err, err); err != nil {
		return trial{}, err
	}
	s, err := startServer(ctx, ports[0], b.walkers.value, "-floor", "-port", strconv.Itoa(ports[0]), "-per-chunk", strconv.Itoa(l.perChunk()))
	if err != nil {
		return trial{}, err
	}
	defer s.stop()
	return b.walk(ctx, s, ports[0], l)
}

// walk loads a server that speaks GRPG's protocol.
func (b *bench) walk(ctx context.Context, s *server, port int, l load) (trial, error) {
	cmd := command(ctx, "", b.walkers.value, "-port", strconv.Itoa(port), "-pid", strconv.Itoa(s.pid),
		"-players", strconv.Itoa(l.players), "-per-chunk", strconv.Itoa(l.perChunk()), "-for", b.lasts.String())
	cmd.Env = append(os.Environ(), "WALKERS_LOGINS=64")
	out, err := output(cmd)
	if err := cmp.Or(ctx.Err(), s.crash()); err != nil {
		return trial{}, err
	}
	if strings.Contains(out, "walkers: log in") {
		return trial{summary: tail(out)}, nil
	}
	// It also exits 1 after a measurement, if the load was not held.
	t, unread := readTrial(out, l)
	if unread != nil {
		return t, cmp.Or(err, unread)
	}
	return t, nil
}

// readTrial reads the line of key=value pairs that the peers' bots print.
func readTrial(out string, l load) (trial, error) {
	values := map[string]string{}
	for _, pair := range strings.Fields(out) {
		key, value, _ := strings.Cut(pair, "=")
		values[key] = value
	}
	cost, err := strconv.ParseFloat(values["us_per_step"], 64)
	if err != nil {
		return trial{}, fmt.Errorf("the bots gave no result: %s", tail(out))
	}
	t := trial{held: values["held"] == "true", cost: cost}
	t.summary = fmt.Sprintf("%s on time, 99%% within %s ms, %s cores, %.1f µs a step", values["on_time"], values["p99_ms"], values["cpu"], cost)
	if !t.held && values["dropped"] != "" {
		t.summary += fmt.Sprintf(", a neighbour's 99%% within %s ms, %s dropped", values["others_p99_ms"], values["dropped"])
	}
	if seen, err := strconv.ParseFloat(values["seen"], 64); err == nil && math.Abs(seen/float64(l.perChunk())-1) > 0.01 {
		t.held, t.summary = false, fmt.Sprintf("%s, but each saw %.1f players and not %d", t.summary, seen, l.perChunk())
	}
	return t, nil
}
