//go:build !js

package panel

import (
	"context"
	"fmt"
	"time"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/staff"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/version"
)

// maxPlayers is how many of those who are playing a page lists or draws.
const maxPlayers = 200

var loadSpans = []span{
	{"5-minutes", 5 * time.Minute, sampleEvery}, {"hour", time.Hour, sampleEvery}, {"day", day, 5 * time.Minute}, {"week", 7 * day, time.Hour},
}

type overview struct {
	Period                  period
	Charts                  []chart
	Playing, Queue          int
	Players                 []world.Player
	Reports, Faults         int
	Uptime, Memory, Version string
}

func (p *Panel) showOverview(v *Visit) (err error) {
	ctx, figures, players := v.Context(), p.cfg.Figures(), p.cfg.Staff.Players()
	o := overview{
		Period: choosePeriod(v.FormValue("span"), loadSpans, time.Now()), Playing: len(players), Queue: figures.Queue,
		Uptime: roughly(figures.Uptime), Memory: inBytes(float64(max(figures.Resident, figures.Heap))), Version: version.String(),
	}
	if o.Charts, err = p.loadCharts(ctx, o.Period); err != nil {
		return err
	}
	if err := p.cfg.DB.Read.QueryRowContext(ctx, `SELECT count(*) FROM faults`).Scan(&o.Faults); err != nil {
		return err
	}
	if v.Account.Role.AtLeast(staff.Moderator) {
		reports, err := p.cfg.Staff.Reports(ctx, true)
		if err != nil {
			return err
		}
		o.Reports, o.Players = len(reports), players[:min(len(players), maxPlayers)]
	}
	return v.Show(Page{Title: "Overview", Name: "overview", Data: o, live: true})
}

// loadCharts adds up the players and the traffic of all processes, and takes the times of the slowest.
func (p *Panel) loadCharts(ctx context.Context, over period) ([]chart, error) {
	const players, tickMean, tickWorst, lagMean, lagWorst, sent, received, columns = 0, 1, 2, 3, 4, 5, 6, 7
	type row struct {
		step   int
		values [columns]float64
	}
	rows, err := db.Rows(ctx, p.cfg.DB.Read, func(r *row) []any {
		into := []any{&r.step}
		for i := range r.values {
			into = append(into, &r.values[i])
		}
		return into
	}, `SELECT (at - $1) / $2, max(players), avg(tick_mean), max(tick_worst), avg(lag_mean), max(lag_worst), avg(sent), avg(received)
		FROM (SELECT at, sum(players) AS players, max(tick_mean) AS tick_mean, max(tick_worst) AS tick_worst, max(lag_mean) AS lag_mean,
			max(lag_worst) AS lag_worst, sum(sent) AS sent, sum(received) AS received FROM samples WHERE at >= $1 GROUP BY at) AS moments
		GROUP BY 1`, over.start, over.seconds())
	line := func(name string, column int) series {
		s := series{Name: name, values: over.blank()}
		for _, r := range rows {
			if r.step < len(s.values) {
				s.values[r.step] = r.values[column]
			}
		}
		return s
	}
	return []chart{
		over.plot("Players", brief, line("", players)),
		over.plot("Tick time", inMicros, line("mean", tickMean), line("99%", tickWorst)),
		over.plot("Traffic a second", inBytes, line("out", sent), line("in", received)),
		over.plot("Commit lag", inMicros, line("mean", lagMean), line("99%", lagWorst)),
	}, err
}

func roughly(d time.Duration) string {
	switch {
	case d >= 2*day:
		return fmt.Sprintf("%d days", d/day)
	case d >= 2*time.Hour:
		return fmt.Sprintf("%d hours", d/time.Hour)
	case d >= 2*time.Minute:
		return fmt.Sprintf("%d min", d/time.Minute)
	}
	return fmt.Sprintf("%d s", d/time.Second)
}
