//go:build linux

// Bench measures Holm against its targets, by turns with the yardstick and Colyseus.
// `make bench` runs it, and docs/performance.md gives the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/holm-engine/holm/internal/swarm"
)

// sizes are the loads and times of a run.
type sizes struct {
	// lasts is the time for which a load is measured, and benchtime is go test's.
	lasts     time.Duration
	benchtime string
	// town is the load at which costs are compared, and many that for memory and reconnecting.
	town, many, churning int
	// firstTown and firstCrowd are where the yardstick's searches start. No search goes past mostTown or mostCrowd.
	firstTown, firstCrowd, mostTown, mostCrowd int
	// explorers walk through endless land together, and one bot walks trek cells.
	explorers, trek int
}

var (
	// The walkers' world has room for 9,920 players, and a GRPG packet for about 3,100.
	full = sizes{10 * time.Second, "1s", 1000, 3000, 1000, 3000, 2000, 9900, 3000, 100, 100_000}
	tiny = sizes{2 * time.Second, "20x", 50, 60, 40, 40, 20, 60, 20, 8, 2000}
)

func main() {
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	stop()
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(ctx context.Context) error {
	root, err := os.Getwd()
	if _, statErr := os.Stat(filepath.Join("internal", "bench")); err != nil || statErr != nil {
		return errors.New("run it from the top of the checkout, as make bench does")
	}
	b := &bench{sizes: full, root: root, shared: filepath.Join(root, "..", "shared")}
	flag.StringVar(&b.holm, "holm", filepath.Join(root, "bin", "holm"), "the `program` to measure")
	flag.DurationVar(&b.churnFor, "churn", 30*time.Minute, "how long the row churn lasts")
	names := flag.String("rows", "", "run only these, with commas between: "+strings.Join(namesOf(groups), ", "))
	within := flag.Duration("within", 11*time.Minute+30*time.Second, "the longest that a run may take, besides churn; more time makes searches finer")
	quick := flag.Bool("quick", false, "use tiny loads, which show only that the rows work")
	page := flag.String("page", "", "the Markdown `file` to put the figures in (default docs/performance.md, after a full run)")
	one := flag.String("try", "", "run one trial and no rows, as `SERVER:SCENARIO:PLAYERS`, such as classic:town:3000")
	flag.Parse()
	if flag.NArg() > 0 {
		return fmt.Errorf("%q is not a flag; to choose rows, use -rows", flag.Arg(0))
	}
	chosen, err := choose(*names)
	if err != nil {
		return err
	}
	if *quick {
		b.sizes = tiny
	} else if *names+*page+*one == "" {
		*page = filepath.Join(root, "docs", "performance.md")
	}
	if *page != "" {
		if _, _, err := readPage(*page); err != nil {
			return err
		}
	}
	if _, err := os.Stat(b.holm); err != nil {
		return fmt.Errorf("%w; run make build", err)
	}
	if b.scratch, err = os.MkdirTemp("", "holm-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if *one != "" {
		return b.tryOne(ctx, *one)
	}
	if slices.Contains(namesOf(chosen), "churn") {
		*within += b.churnFor
	}

	start := time.Now()
	rows := b.measure(ctx, chosen, start.Add(*within))
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	fmt.Printf("\n%s\nThat took %v.\n", plainTable(rows), time.Since(start).Round(time.Second))
	if *page != "" {
		if err := writePage(*page, rows, b.panels()); err != nil {
			return err
		}
		fmt.Println("The table and the chart are in", *page)
	}
	if b.model != nil {
		text := b.model.markdown()
		if fmt.Print("\n", text); !*quick {
			file := filepath.Join(root, "docs", "scaling.md")
			if err := fillPage(file, text); err != nil {
				return err
			}
			fmt.Println("These tables are in", file)
		}
	}
	if slices.ContainsFunc(rows, func(r row) bool { return r.verdict == unmeasured }) {
		return errors.New("some rows were not measured; the table says why")
	}
	return nil
}

func (b *bench) tryOne(ctx context.Context, text string) error {
	var name string
	var l load
	_, err := fmt.Sscan(strings.ReplaceAll(text, ":", " "), &name, &l.scenario, &l.players)
	who := map[string]contender{"classic": classic, "native": native, "yardstick": yardstick, "colyseus": colyseus}[name]
	fits := l.scenario == town || l.scenario == crowd || (l.scenario == play || l.scenario == space) && who == native
	if err != nil || who == "" || !fits || l.players < 1 || l.players > swarm.MaxPlayers {
		return fmt.Errorf("-try cannot use %q; give classic, native, yardstick or colyseus, then town, crowd or (for native) play or space, then the players, as in classic:town:3000", text)
	}
	if who == colyseus {
		b.colyseus.value, b.colyseus.err = b.installColyseus(ctx)
	} else if who != native {
		b.walkers.value, b.walkers.err = b.buildWalkers(ctx)
	}
	t, err := b.try(ctx, who, l)
	if t.report != nil {
		fmt.Print(t.report)
	}
	return err
}

func namesOf(of []group) (names []string) {
	for _, g := range of {
		names = append(names, g.name)
	}
	return names
}

// choose returns the groups that a list names. An empty list means all but the long ones, churn, wild, scripts and cluster.
func choose(list string) ([]group, error) {
	names := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
	for _, name := range names {
		if !slices.Contains(namesOf(groups), name) {
			return nil, fmt.Errorf("no row is named %q; there are %s", name, strings.Join(namesOf(groups), ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(groups), func(g group) bool {
		return !slices.Contains(names, g.name) && (len(names) > 0 || slices.Contains([]string{"churn", "wild", "scripts", "cluster"}, g.name))
	}), nil
}
