//go:build !js

package panel

import (
	"context"
	"errors"
	"time"

	"github.com/holm-engine/holm/internal/stats"
)

const (
	day = 24 * time.Hour

	sampleEvery = 15 * time.Second
	totalEvery  = 5 * time.Minute
	faultsEvery = 2 * time.Second
	keepSamples = 8 * day
)

// Run records what the pages chart, and the failures of handlers, until ctx ends.
// Each process of a cluster runs it, whether or not it serves the pages.
func (p *Panel) Run(ctx context.Context) {
	ticker := time.NewTicker(faultsEvery)
	defer ticker.Stop()
	earlier, sampled := p.cfg.Figures(), time.Now().Truncate(sampleEvery)
	var totalled time.Time
	for {
		select {
		case <-ctx.Done():
			last, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
			defer cancel()
			_ = p.saveFaults(last) // they are in the log too
			return
		case now := <-ticker.C:
			err := p.saveFaults(ctx)
			if at := now.Truncate(sampleEvery); !at.Equal(sampled) {
				figures := p.cfg.Figures()
				err = errors.Join(err, p.saveSample(ctx, at, figures.Since(earlier)))
				earlier, sampled = figures, at
			}
			if at := now.Truncate(totalEvery); !at.Equal(totalled) {
				_, pruneErr := p.cfg.DB.Write.ExecContext(ctx, `DELETE FROM samples WHERE at < $1`, now.Add(-keepSamples).Unix())
				err, totalled = errors.Join(err, pruneErr, p.saveTotals(ctx, now)), at
			}
			// The saver reports a failing database.
			if err != nil && ctx.Err() == nil {
				p.cfg.Log.Debug("could not record the panel's figures", "error", err)
			}
		}
	}
}

func (p *Panel) saveSample(ctx context.Context, at time.Time, r stats.Report) error {
	perSecond := func(n uint64) int64 { return int64(float64(n) / max(r.Uptime.Seconds(), 1)) }
	_, err := p.cfg.DB.Write.ExecContext(ctx, `INSERT INTO samples (at, players, tick_mean, tick_worst, lag_mean, lag_worst, sent, received)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`, at.Unix(), r.Players,
		r.Tick.Mean().Microseconds(), r.Tick.Quantile(0.99).Microseconds(),
		r.CommitLag.Mean().Microseconds(), r.CommitLag.Quantile(0.99).Microseconds(), perSecond(r.Sent), perSecond(r.Received))
	return err
}

// saveTotals notes the totals that have changed, under the present hour.
func (p *Panel) saveTotals(ctx context.Context, now time.Time) error {
	_, err := p.cfg.DB.Write.ExecContext(ctx, `INSERT INTO totals (proto, hour, count)
		SELECT proto, CAST($1 AS BIGINT), n FROM (SELECT proto, sum(made) - sum(destroyed) AS n FROM ledger GROUP BY proto) AS books
		WHERE n <> coalesce((SELECT count FROM totals WHERE proto = books.proto ORDER BY hour DESC LIMIT 1), 0) ORDER BY proto
		ON CONFLICT (proto, hour) DO UPDATE SET count = excluded.count`, now.Truncate(time.Hour).Unix())
	return err
}
