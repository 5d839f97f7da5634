package world

import (
	"context"
	"errors"
	"sync"
	"time"
)

const (
	// A zone that is late runs ticks back to back, but forgives itself more than maxLate of them.
	maxLate = 4
	// retryAfter is the pause after the store fails.
	retryAfter = 500 * time.Millisecond
	// The last save may take stopWithin, and is tried stopTries times.
	stopWithin = 30 * time.Second
	stopTries  = 10
)

// Run runs the world on the real clock until ctx ends, and then saves it.
func (w *World) Run(ctx context.Context) error {
	// A commit that is under way at the end is left to finish.
	saving, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(stopWithin, giveUp) })()
	for {
		request, err := w.runEdition(ctx, saving)
		if err != nil {
			return err
		}
		if request == nil {
			return w.saveLast(saving)
		}
		err = w.swap(saving, request.game, request.rules)
		if request.done <- err; errors.Is(err, errHalfSwapped) {
			return err
		}
	}
}

// saveLast outlasts a short failure, such as a connection that died while it was idle.
func (w *World) saveLast(ctx context.Context) error {
	for try := 1; ; try++ {
		err := w.Stop(ctx)
		if err == nil || errors.Is(err, ErrSuperseded) || try == stopTries || !await(ctx, time.After(retryAfter)) {
			return err
		}
	}
}

// runEdition runs the zones until ctx ends or a reload is asked for, and returns once nothing runs.
func (w *World) runEdition(ctx, saving context.Context) (request *reload, err error) {
	running, stop := context.WithCancel(ctx)
	var wg sync.WaitGroup
	e := w.edition.Load()
	launch := func(h *host) { wg.Go(func() { h.run(running) }) }
	for _, h := range e.running() {
		launch(h)
	}
	// Only the saver opens copies, and it starts below and ends before wg does.
	e.launch = launch
	defer func() { e.launch = nil }()
	wg.Go(func() {
		defer stop()
		err = w.keepSaving(running, saving)
	})
	select {
	case <-running.Done():
	case r := <-w.reloads:
		request = &r
	}
	stop()
	wg.Wait()
	return request, err
}

func await[T any](ctx context.Context, c <-chan T) bool {
	select {
	case <-ctx.Done():
		return false
	case <-c:
		return true
	}
}

// run ticks against a fixed start, so that the zone's time does not drift.
func (h *host) run(ctx context.Context) {
	cfg := &h.world.cfg
	var relay sync.WaitGroup
	relaying, stop := context.WithCancel(ctx)
	relay.Go(func() {
		for await(relaying, h.relay.wake) {
			start := time.Now()
			h.relay.pump()
			took := time.Since(start)
			if h.relay.took.Store(int64(took)); h.seats.Load() > 0 {
				cfg.Meter.Send.Add(took)
			}
		}
	})
	defer h.relay.pump()
	defer relay.Wait()
	defer stop()

	next := time.Now()
	timer := time.NewTimer(0)
	defer timer.Stop()
	for h.live.Load() && await(ctx, timer.C) {
		start, played := time.Now(), h.seats.Load() > 0
		if played && cfg.Poll != nil {
			cfg.Poll()
		}
		h.tick()
		signal(h.relay.wake)
		end := time.Now()
		h.govern(Cost{end.Sub(start), time.Duration(h.relay.took.Load())})

		period := h.governor.period() / time.Duration(max(cfg.Speed, 1))
		next = next.Add(period)
		if played && end.After(next) {
			cfg.Meter.LateTicks.Add(1)
		}
		if end.Sub(next) > maxLate*period {
			next = end
		}
		timer.Reset(time.Until(next))
	}
}

func (w *World) keepSaving(running, saving context.Context) error {
	failing := false
	signal(w.saver.wake) // for what a refused reload left
	for await(running, w.saver.wake) {
		err := w.Flush(saving)
		switch {
		case errors.Is(err, ErrSuperseded):
			return err
		case err != nil:
			if !failing {
				w.cfg.Log.Error("the database is failing; what needs saving waits until it is back", "error", err)
			}
			await(running, time.After(retryAfter))
			signal(w.saver.wake)
		case failing:
			w.cfg.Log.Info("the database works again")
		}
		failing = err != nil
	}
	return nil
}
