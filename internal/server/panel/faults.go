//go:build !js

package panel

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/staff"
	"github.com/holm-engine/holm/internal/sim"
)

const (
	// maxFaults is how many ways of failing are kept. The rest bound the parts of one.
	maxFaults     = 200
	maxFaultName  = 300
	maxFaultText  = 1000
	maxFaultStack = 4000
)

type faultKey struct{ Handler, Place, Text string }

type fault struct {
	faultKey
	Times                  int64
	At                     staff.Time
	Zone, Stack, Recording string
}

func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

// Failed notes that a handler was undone. It does not block.
func (p *Panel) Failed(zone string, r sim.Report, recording string) {
	key := faultKey{clip(r.Handler, maxFaultName), clip(r.Place, maxFaultName), clip(r.Text, maxFaultText)}
	p.faultsMu.Lock()
	defer p.faultsMu.Unlock()
	if earlier, known := p.faults[key]; known || len(p.faults) < maxFaults {
		p.faults[key] = fault{key, earlier.Times + 1, staff.Time(time.Now().Unix()), zone, clip(r.Stack, maxFaultStack), recording}
	}
}

func (p *Panel) saveFaults(ctx context.Context) error {
	p.faultsMu.Lock()
	waiting := p.faults
	p.faults = map[faultKey]fault{}
	p.faultsMu.Unlock()
	if len(waiting) == 0 {
		return nil
	}
	return p.cfg.DB.InTurn(ctx, func(tx *sql.Tx) error {
		for _, f := range waiting {
			if _, err := tx.ExecContext(ctx, `INSERT INTO faults (handler, place, text, times, at, zone, stack, recording)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (handler, place, text) DO UPDATE SET times = faults.times + excluded.times,
				at = excluded.at, zone = excluded.zone, stack = excluded.stack, recording = excluded.recording`,
				f.Handler, f.Place, f.Text, f.Times, int64(f.At), f.Zone, f.Stack, f.Recording); err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM faults WHERE (handler, place, text) NOT IN
			(SELECT handler, place, text FROM faults ORDER BY at DESC, times DESC LIMIT $1)`, maxFaults)
		return err
	})
}

func (p *Panel) showFaults(v *Visit) error {
	faults, err := db.Rows(v.Context(), p.cfg.DB.Read, func(f *fault) []any {
		return []any{&f.Handler, &f.Place, &f.Text, &f.Times, &f.At, &f.Zone, &f.Stack, &f.Recording}
	}, `SELECT handler, place, text, times, at, zone, stack, recording FROM faults ORDER BY at DESC, place, text`)
	if err != nil {
		return err
	}
	return v.Show(Page{Title: "Script errors", Name: "errors", Data: faults, live: true})
}

func (p *Panel) clearFaults(v *Visit) error {
	if err := p.cfg.Staff.Audit(v.Context(), v.Caller(), "clear the script errors"); err != nil {
		return err
	}
	if _, err := p.cfg.DB.Write.ExecContext(v.Context(), `DELETE FROM faults`); err != nil {
		return err
	}
	return v.Done("errors", "The list is cleared.")
}
