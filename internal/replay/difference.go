package replay

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/holm-engine/holm/internal/sim"
)

// A Difference is where a replay left its recording.
type Difference struct {
	Tick uint64
	// Entity is the first that differs, or 0 if it is only a handler's outcome that does.
	Entity sim.ID
	// What is a clause that says which it is and how.
	What string
}

func (d *Difference) Error() string { return fmt.Sprintf("tick %d differs: %s", d.Tick, d.What) }

// compare checks the tick that has just run.
func (b *Playback) compare(recorded *entry) *Difference {
	d := &Difference{Tick: b.tick}
	var clauses []string
	if then, now := recorded.Digests, b.out.Digests; !slices.Equal(then, now) {
		d.Entity = firstOdd(then, now)
		has := func(g sim.Digest) bool { return g.ID == d.Entity }
		how := "is not as it was recorded"
		if !slices.ContainsFunc(now, has) {
			how = "changed in the recording, but not in the replay"
		} else if !slices.ContainsFunc(then, has) {
			how = "changed in the replay, but not in the recording"
		}
		clauses = append(clauses, b.describe(d.Entity)+" "+how)
	}
	// The texts are not compared, since they may hold addresses or the paths of a build.
	if then, now := recorded.Failures, failures(&b.out); len(then) > len(now) {
		clauses = append(clauses, fmt.Sprintf("a handler failed only in the recording: %#q", then[len(then)-1]))
	} else if len(now) > len(then) {
		clauses = append(clauses, fmt.Sprintf("a handler failed only in the replay: %#q", now[len(now)-1]))
	}
	if len(clauses) == 0 {
		return nil
	}
	if d.What = clauses[0]; len(clauses) > 1 {
		d.What += "; " + clauses[1]
	}
	return d
}

// firstOdd returns the first entity whose sums differ between two ticks that are not equal.
func firstOdd(then, now []sim.Digest) sim.ID {
	odd := map[sim.Digest]int{}
	for _, g := range then {
		odd[g]++
	}
	for _, g := range now {
		odd[g]--
	}
	// The zone's own digest comes last, and is named only if no entity can be.
	own := now[len(now)-1].ID
	for _, g := range slices.Concat(then, now) {
		if odd[g] != 0 && g.ID != own {
			return g.ID
		}
	}
	// The same changes in another order.
	for i := range min(len(then), len(now)) {
		if then[i] != now[i] {
			return now[i].ID
		}
	}
	return own
}

func (b *Playback) describe(id sim.ID) string {
	if id == b.zone.Self().ID() {
		return "the zone itself (its dice, variables, timers, messages or what was said)"
	}
	var records []sim.Record
	for _, e := range b.State().Entities {
		records = append(records, e.Record)
	}
	if b.out.Changes != nil {
		records = append(records, b.out.Changes.Put...)
	}
	for _, r := range records {
		if r.ID == id {
			return fmt.Sprintf("entity %d (%s)", id, portray(&r))
		}
		if i := slices.IndexFunc(r.Holds, func(held sim.Record) bool { return held.ID == id }); i >= 0 {
			return fmt.Sprintf("entity %d (%s, held by %s)", id, r.Holds[i].Proto, portray(&r))
		}
	}
	return fmt.Sprintf("entity %d (which the replay does not have)", id)
}

func portray(r *sim.Record) string {
	what := cmp.Or(r.Proto, "the ground")
	if r.Title != "" {
		what += fmt.Sprintf(" %q", r.Title)
	}
	if r.Gone {
		return what + ", removed"
	}
	return fmt.Sprintf("%s at %v", what, r.Cell.Cell())
}
