//go:build !js

package staff

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/server/world"
)

const (
	// An account may have maxOpenReports, and all together maxAllOpen. maxReportsListed are listed.
	maxOpenReports   = 5
	maxAllOpen       = 1000
	maxReportsListed = 200
	// A report keeps, of the last reportSpan, reportLines by or between the two and as many from around them.
	reportSpan  = 15 * time.Minute
	reportLines = 30
	// reportReach is how many of the latest lines are looked through for those around them.
	reportReach = 20_000
)

// A Report is a player's complaint of another.
type Report struct {
	ID       int64  `json:"-"`
	At       Time   `json:"at"`
	Reporter string `json:"-"`
	Accused  string `json:"accused"`
	Reason   string `json:"reason"`
	// ResolvedBy is empty while it is open.
	ResolvedBy string `json:"-"`
	Note       string `json:"-"`
}

func (r Report) String() string {
	text := fmt.Sprintf("#%d, %s: %s reports %s: %s", r.ID, r.At, r.Reporter, r.Accused, r.Reason)
	if r.ResolvedBy != "" {
		text += fmt.Sprintf(" (closed by %s) %s", r.ResolvedBy, r.Note)
	}
	return text
}

func (s *Service) findReports(ctx context.Context, where string, args ...any) ([]Report, error) {
	return db.Rows(ctx, s.people.Read, func(r *Report) []any {
		return []any{&r.ID, &r.At, &r.Reporter, &r.Accused, &r.Reason, &r.ResolvedBy, &r.Note}
	},
		`SELECT r.id, r.at, reporter_name, c.name, reason, resolved_by, note FROM reports r JOIN characters c ON c.id = accused WHERE `+where, args...)
}

// Reports returns the latest 200 that are open, or that are closed, the newest first.
func (s *Service) Reports(ctx context.Context, open bool) ([]Report, error) {
	return s.findReports(ctx, `(resolved_by = '') = $1 ORDER BY r.id DESC LIMIT $2`, open, maxReportsListed)
}

// Report returns one report and the chat that led up to it, the oldest line first.
func (s *Service) Report(ctx context.Context, id int64) (Report, []Line, error) {
	found, err := s.findReports(ctx, `r.id = $1`, id)
	if err != nil {
		return Report{}, nil, err
	} else if len(found) == 0 {
		return Report{}, nil, fmt.Errorf("there is no report %d", id)
	}
	lines, err := s.lines(ctx, `log = 'report' AND other = $1 ORDER BY id`, id)
	return found[0], lines, err
}

func (c *call) report() (Result, error) {
	accused, _, err := c.character(c.args["character"])
	if err == nil {
		// Asking first spares the logs a search for each report that is refused.
		err = c.mayReport(c.people.Read)
	}
	if err != nil {
		return Result{}, err
	}
	reporter, players := c.by.Name, c.Players()
	var zone string
	for _, p := range players {
		if p.Character == c.from.character {
			reporter, zone = p.Name, p.Zone
		}
	}
	lines, err := c.around(accused.ID, zone)
	if err != nil {
		return Result{}, err
	}
	var id int64
	err = c.people.InTurn(c.ctx, func(tx *sql.Tx) error {
		if err := c.mayReport(tx); err != nil {
			return err
		}
		return tx.QueryRowContext(c.ctx, `INSERT INTO reports (at, reporter, reporter_name, accused, reason) VALUES ($1, $2, $3, $4, $5) RETURNING id`,
			int64(c.now()), c.by.ID, reporter, accused.ID, c.args["reason"]).Scan(&id)
	})
	var kept []store.LogLine
	for _, l := range lines {
		l.Other = uint64(id)
		kept = append(kept, l.stored(reportLog))
	}
	if err == nil {
		err = c.Keep(c.ctx, kept)
	}
	if err != nil {
		return Result{}, err
	}
	for _, p := range players {
		if Role(p.Role).AtLeast(Moderator) && p.Character != accused.ID {
			c.obey(world.Order{Character: p.Character, Tell: fmt.Sprintf("%s has reported %s. To read it: /admin reports %d", reporter, accused.Name, id)})
		}
	}
	return done("Thank you. The moderators have your report of %s, with the chat around it.", accused.Name)
}

func (c *call) mayReport(from db.Querier) error {
	reporters, err := db.Rows(c.ctx, from, db.Column[int64], `SELECT reporter FROM reports WHERE resolved_by = '' LIMIT $1`, maxAllOpen)
	if len(reporters) >= maxAllOpen {
		return errors.New("too many reports wait for a moderator; try again later")
	} else if own := slices.DeleteFunc(reporters, func(id int64) bool { return id != c.by.ID }); len(own) >= maxOpenReports {
		return fmt.Errorf("you have %d reports that wait for a moderator; wait until one has been read", len(own))
	}
	return err
}

// around returns what the accused and the caller said lately, and what was said in public near the caller. Whispers to others are left out.
func (c *call) around(accused uint64, zone string) ([]Line, error) {
	if err := c.Flush(c.ctx); err != nil {
		return nil, err
	}
	since := int64(c.now().add(-reportSpan))
	theirs, err := c.lines(c.ctx, `log = 'chat' AND at >= $1 AND actor <> 0 AND actor IN ($2, $3) AND other IN (0, $2, $3) ORDER BY id DESC LIMIT $4`,
		since, accused, c.from.character, reportLines)
	if err != nil {
		return nil, err
	}
	public, err := c.lines(c.ctx, `log = 'chat' AND at >= $1 AND id > (SELECT max(id) FROM logs) - $2
		AND (via = 'world' OR via = 'local' AND zone = $3) ORDER BY id DESC LIMIT $4`, since, reportReach, zone, reportLines)
	lines := slices.Concat(theirs, public)
	slices.SortFunc(lines, func(a, b Line) int { return int(a.ID - b.ID) })
	return slices.Compact(lines), err
}

func (c *call) reports() (Result, error) {
	if c.args["number"] == "" {
		open, err := c.Reports(c.ctx, true)
		slices.Reverse(open)
		return listed(open, "open"), err
	}
	id, err := c.number("number", math.MaxInt32)
	if err != nil {
		return Result{}, err
	}
	report, lines, err := c.Report(c.ctx, id)
	result := listed(lines, "lines of chat came with it")
	result.Lines = append(result.Lines, report.String())
	return result, err
}

func (c *call) resolve() (Result, error) {
	id, err := c.number("number", math.MaxInt32)
	if err != nil {
		return Result{}, err
	}
	closed, err := db.Rows(c.ctx, c.people.Write, db.Column[int64], `UPDATE reports SET resolved_by = $1, note = $2 WHERE id = $3 AND resolved_by = '' RETURNING id`,
		c.by.Name, c.args["note"], id)
	if err == nil && len(closed) == 0 {
		err = errors.New("no open report has that number; reports lists them")
	}
	return Result{Text: fmt.Sprintf("Report %d is closed.", id)}, err
}
