//go:build linux

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"time"
)

// A bench is one run. It remembers its measurements, since several rows may need one.
type bench struct {
	// unbatched is set while costs are compared.
	unbatched bool
	sizes
	churnFor                    time.Duration
	root, shared, holm, scratch string

	// walkers and colyseus are where the peers are, or why they are not.
	walkers, colyseus outcome[string]
	costs             map[contender]outcome[trial]
	limits            map[contest]outcome[limit]
	steps             map[string]outcome[results]
	// model is what docs/scaling.md is worked out from, once the cluster's rows have measured it.
	model *model
	// searches counts those still to come, which share the time until searchBy.
	searches int
	searchBy time.Time
}

type outcome[T any] struct {
	value T
	err   error
}

// remember returns what measure gave for a key, and calls it only the first time.
func remember[K comparable, T any](known *map[K]outcome[T], key K, measure func() (T, error)) (T, error) {
	o, ok := (*known)[key]
	if !ok {
		o.value, o.err = measure()
		if *known == nil {
			*known = map[K]outcome[T]{}
		}
		(*known)[key] = o
	}
	return o.value, o.err
}

// A group is rows that are measured together.
type group struct {
	name    string
	measure func(*bench, context.Context) []row
	// searches are those that it needs. Groups with none run first, so that the rest can share what time is left.
	searches []contest
}

var groups = []group{
	{"cost", (*bench).costRows, nil},
	{"town", (*bench).townRows, []contest{{yardstick, town}, {classic, town}, {native, town}}},
	{"crowd", (*bench).crowdRows, []contest{{yardstick, crowd}, {classic, crowd}, {native, crowd}}},
	{"traffic", (*bench).trafficRows, nil},
	{"play", (*bench).playRows, []contest{{native, town}, {native, play}}},
	{"space", (*bench).spaceRows, nil},
	{"memory", (*bench).memoryRows, nil},
	{"step", (*bench).stepRows, nil},
	{"scaling", (*bench).scalingRows, nil},
	{"reconnect", (*bench).reconnectRows, nil},
	{"client", (*bench).clientRows, nil},
	{"overload", (*bench).overloadRows, []contest{{native, town}}},
	{"wild", (*bench).wildRows, nil},
	{"scripts", (*bench).scriptRows, nil},
	{"cluster", (*bench).clusterRows, nil},
	{"churn", (*bench).churnRows, nil},
}

var errOutOfTime = errors.New("the run was out of time; give it more with -within")

func (b *bench) measure(ctx context.Context, chosen []group, deadline time.Time) []row {
	ctx, cancel := context.WithDeadlineCause(ctx, deadline, errOutOfTime)
	defer cancel()
	names, searches := namesOf(chosen), map[contest]bool{}
	for _, g := range chosen {
		for _, c := range g.searches {
			searches[c] = true
		}
	}
	b.searches, b.searchBy = len(searches), deadline.Add(-b.lasts)
	if slices.Contains(names, "overload") {
		b.searchBy = b.searchBy.Add(-7 * b.lasts)
	}
	if slices.Contains(names, "cost") {
		b.colyseus.value, b.colyseus.err = b.installColyseus(ctx)
	}
	if slices.Contains(names, "cost") || searches[contest{yardstick, town}] || searches[contest{yardstick, crowd}] {
		b.walkers.value, b.walkers.err = b.buildWalkers(ctx)
	}
	if err := errors.Join(b.walkers.err, b.colyseus.err); err != nil {
		log.Printf("Some rows cannot be measured:\n%v", err)
	}

	found := make([][]row, len(chosen))
	for _, searching := range []bool{false, true} {
		for i, g := range chosen {
			if searching == (g.searches != nil) {
				log.Printf("%s, with %v left", g.name, time.Until(deadline).Round(time.Second))
				found[i] = g.measure(b, ctx)
			}
		}
	}
	return slices.Concat(found...)
}

type verdict string

const (
	met        verdict = "met"
	missed     verdict = "missed"
	unmeasured verdict = "not measured"
)

// A row is one line of the table.
type row struct {
	work, target, figure string
	verdict              verdict
}

// judge makes a row from a check, which is not called if one of the measurements that it needs has failed.
func judge(ctx context.Context, work, target string, check func() (ok bool, figure string), errs ...error) row {
	if err := cmp.Or(errs...); err != nil {
		return row{work, target, fmt.Sprint(cmp.Or(context.Cause(ctx), err)), unmeasured}
	}
	ok, figure := check()
	if !ok {
		return row{work, target, figure, missed}
	}
	return row{work, target, figure, met}
}
