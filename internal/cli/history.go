//go:build !js

package cli

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"text/tabwriter"
	"time"

	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/sim"
)

// printItem prints the history of the stack with an id, or the stacks of a kind.
func printItem(ctx context.Context, out io.Writer, s *store.Store, item string) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	var listed int
	if id, err := strconv.ParseUint(item, 10, 63); err == nil {
		lines, err := s.History(ctx, sim.ID(id))
		if listed = len(lines); err != nil {
			return err
		} else if listed == 0 {
			return fmt.Errorf("nothing happened to an item %d in the last %.0f days; --item NAME lists the ids of one kind", id, store.HistoryAge.Hours()/24)
		}
		fmt.Fprintln(table, "time (UTC)\tstack\twhat\tthen with\twhere\tcause")
		for _, l := range lines {
			cause := l.Cause
			if l.By.ID != 0 {
				cause += " by " + party(l.By)
			}
			fmt.Fprintf(table, "%s\t%d\t%s\t%s\t%s %s\t%s\n", l.At.UTC().Format(time.DateTime), l.Item, event(l), party(l.Holder), l.Zone, l.Where, cause)
		}
	} else {
		stacks, err := s.Stacks(ctx, item)
		if listed = len(stacks); err != nil {
			return err
		} else if listed == 0 {
			return fmt.Errorf("the save holds no %q; give a stack's id, or a name from the list that holm audit prints", item)
		}
		fmt.Fprintln(table, "stack\tcount\twith\twhere")
		for _, stack := range stacks {
			if stack.Zone == "" {
				stack.Zone = "on its way"
			}
			fmt.Fprintf(table, "%d\t%d\t%s\t%s\n", stack.ID, stack.Count, party(stack.Holder), stack.Zone)
		}
	}
	if listed == store.MaxListed {
		fmt.Fprintf(table, "Only %d are listed.\n", listed)
	}
	return table.Flush()
}

func event(l store.Line) string {
	amount := fmt.Sprintf("%d %s", l.Count, l.Proto)
	switch l.Fate {
	case sim.Split:
		return fmt.Sprintf("%s split from %d", amount, l.Other)
	case sim.Joined:
		return fmt.Sprintf("%s joined it from %d", amount, l.Other)
	}
	return amount + " " + string(l.Fate)
}

func party(p sim.Party) string {
	if p.ID == 0 {
		return "nobody"
	}
	return fmt.Sprintf("%q (%d)", p.Title, p.ID)
}
