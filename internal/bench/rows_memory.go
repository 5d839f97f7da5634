//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/stats"
	"github.com/holm-engine/holm/internal/swarm"
)

func (b *bench) memoryRows(ctx context.Context) []row {
	var resident, live float64
	err := b.withLoad(ctx, load{town, b.many}, func(bots *swarm.Swarm, empty *stats.Report) error {
		r, err := measureSwarm(ctx, bots, town, b.lasts/2)
		if err != nil {
			return err
		} else if r.Dropped > 0 {
			return fmt.Errorf("%d players were dropped: %s", r.Dropped, r.DropReason)
		}
		each := func(now, before uint64) float64 { return (float64(now) - float64(before)) / 1024 / float64(b.many) }
		resident, live = each(r.Server.Resident, empty.Resident), each(r.Server.Heap, empty.Heap)
		return nil
	})
	return []row{judge(ctx, "Server memory, town of "+commas(b.many), "at most 32 KiB a player", func() (bool, string) {
		return max(resident, live) <= 32, fmt.Sprintf("%.1f KiB resident; %.1f KiB live", resident, live)
	}, err)}
}

// An overload is what twice the held load did to a server.
type overload struct {
	// early and late are the two halves of it.
	early, late *swarm.Report
	dropped     int
	// after is the time from the end of the load to the end of the last check for recovery.
	after     time.Duration
	recovered bool
}

func (b *bench) overload(ctx context.Context, held int) (o overload, err error) {
	err = b.withLoad(ctx, load{town, 2 * held}, func(bots *swarm.Swarm, _ *stats.Report) (err error) {
		for _, half := range []**swarm.Report{&o.early, &o.late} {
			if *half, err = measureSwarm(ctx, bots, town, b.lasts); err != nil {
				return err
			}
			o.dropped += (*half).Dropped
		}
		start := time.Now()
		if err := bots.Resize(ctx, whole(float64(held)/4)); err != nil {
			return err
		}
		for !o.recovered && o.after < 2*b.lasts {
			r, err := measureSwarm(ctx, bots, town, b.lasts/5)
			if err != nil {
				return err
			}
			o.dropped += r.Dropped
			o.after, o.recovered = time.Since(start), r.Held && r.Server.BatchedTicks+r.Server.SlowedTicks == 0
		}
		return nil
	})
	return o, err
}

func (b *bench) overloadRows(ctx context.Context) []row {
	l, err := b.limit(ctx, contest{native, town}, 0)
	var o overload
	if err == nil {
		o, err = b.overload(ctx, l.held)
	}
	return []row{
		judge(ctx, "Twice the native town held", "nobody dropped", func() (bool, string) {
			s := o.late.Server
			return o.dropped == 0, fmt.Sprintf("%s of %s dropped; %d of %d ticks batched and %d slowed; 99%% of own steps within %.0f ms",
				commas(o.dropped), commas(o.late.Players), s.BatchedTicks, s.Tick.Count, s.SlowedTicks, o.late.Own.P99)
		}, err),
		judge(ctx, "The same: memory", "bounded: at most 1.2 times as much after twice as long", func() (bool, string) {
			early, late := swarm.MiB(o.early.Server.Resident), swarm.MiB(o.late.Server.Resident)
			return late <= 1.2*early, fmt.Sprintf("%.0f MiB resident, then %.0f", early, late)
		}, err),
		judge(ctx, "The same: once the load goes", "held again, at full speed and with no batching", func() (bool, string) {
			if !o.recovered {
				return false, fmt.Sprintf("not after %.0f s", o.after.Seconds())
			}
			return true, fmt.Sprintf("within %.0f s", o.after.Seconds())
		}, err),
	}
}

func (b *bench) churn(ctx context.Context) (r *swarm.Report, err error) {
	s, err := b.serveMeadow(ctx)
	if err != nil {
		return nil, err
	}
	err = s.withSwarm(ctx, func(bots *swarm.Swarm) (err error) {
		if err := bots.Resize(ctx, b.churning); err != nil {
			return err
		}
		if err := bots.Spread(ctx, 10, 3*b.lasts); err != nil {
			return err
		}
		log.Printf("  %d bots will come and go until %s", b.churning, time.Now().Add(b.churnFor).Format(time.TimeOnly))
		r, err = measureSwarm(ctx, bots, swarm.Churn, b.churnFor)
		return err
	})
	if err != nil {
		return nil, err
	}
	if log.Print(r); len(r.Samples) < 4 {
		return nil, errors.New("there were too few samples; make -churn longer")
	}
	return r, nil
}

// trend returns the median MiB in the second quarter of the samples, and in the last. The first is warming up.
func trend(samples []swarm.Sample, of func(swarm.Sample) uint64) (early, late float64) {
	median := func(quarter int) float64 {
		var values []uint64
		for _, s := range samples[len(samples)*quarter/4 : len(samples)*(quarter+1)/4] {
			values = append(values, of(s))
		}
		slices.Sort(values)
		return swarm.MiB(values[len(values)/2])
	}
	return median(1), median(3)
}

func (b *bench) churnRows(ctx context.Context) []row {
	r, err := b.churn(ctx)
	work := fmt.Sprintf("Meadow, %s coming and going for %v", commas(b.churning), b.churnFor)
	return []row{judge(ctx, work, "memory flat within 10%, and nobody dropped", func() (bool, string) {
		live, liveLater := trend(r.Samples, func(s swarm.Sample) uint64 { return s.Heap })
		resident, residentLater := trend(r.Samples, func(s swarm.Sample) uint64 { return s.Resident })
		return liveLater <= 1.1*live && residentLater <= 1.1*resident && r.Dropped+r.Refused == 0,
			fmt.Sprintf("%.1f MiB live, then %.1f; %.0f MiB resident, then %.0f; %s entries, %d refused, %d dropped",
				live, liveLater, resident, residentLater, commas(r.Entry.Count), r.Refused, r.Dropped)
	}, err)}
}
