//go:build !js

package server

import (
	"bytes"
	"context"
	"database/sql"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
)

type logBook struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *logBook) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logBook) logger() *slog.Logger { return slog.New(slog.NewTextHandler(l, nil)) }

func (l *logBook) has(text string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Contains(l.text.String(), text)
}

func (s running) until(what string, done func() bool) {
	s.t.Helper()
	for !done() {
		if time.Sleep(10 * time.Millisecond); s.ctx.Err() != nil {
			s.t.Fatalf("waited in vain for %s", what)
		}
	}
}

func (s running) awaitTold(b *bot.Bot, text string) {
	s.t.Helper()
	s.until(text, func() bool {
		return slices.ContainsFunc(b.Told(), func(line string) bool { return strings.Contains(line, text) })
	})
}

// outside opens the save as another program would.
func (s running) outside() *sql.Conn {
	driver := "sqlite"
	if db.IsURL(s.cfg.DB) {
		driver = "pgx"
	}
	pool, err := sql.Open(driver, s.cfg.DB)
	s.ok(err)
	conn, err := pool.Conn(s.ctx)
	s.ok(err)
	s.t.Cleanup(func() { conn.Close(); pool.Close() })
	return conn
}

func (s running) exec(conn interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
}, statement string,
) {
	s.t.Helper()
	_, err := conn.ExecContext(s.ctx, statement)
	s.ok(err)
}

// berries returns how many a save holds, once it has passed an audit.
func (s running) berries(path string) int64 {
	s.t.Helper()
	d, err := db.Inspect(s.ctx, path)
	s.ok(err)
	defer d.Close()
	report, err := store.New(d).Audit(s.ctx)
	if s.ok(err); report.FaultCount > 0 {
		s.t.Fatalf("the audit found %q", report.Faults)
	}
	for _, total := range report.Totals {
		if total.Proto == "berries" {
			return total.Exist
		}
	}
	return 0
}

func TestPlayWaitsForAFailingDisk(t *testing.T) {
	t.Parallel()
	for logged, spoil := range map[string]func(running) (mend func()){
		"disk is full": func(s running) func() {
			// Every commit then needs a new page, and the file may not have one.
			s.exec(s.db.Write, `CREATE TABLE ballast (data); CREATE TRIGGER heavy AFTER UPDATE ON zones
				BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END; PRAGMA max_page_count = 1`)
			return func() { s.exec(s.db.Write, `PRAGMA max_page_count = 1000000`) }
		},
		"database is locked": func(s running) func() {
			other := s.outside()
			s.exec(other, `PRAGMA busy_timeout = 60000; BEGIN IMMEDIATE`)
			return func() { s.exec(other, `ROLLBACK`) }
		},
		"move it back": func(s running) func() {
			s.ok(os.Rename(s.cfg.DB, s.cfg.DB+".away"))
			return func() { s.ok(os.Rename(s.cfg.DB+".away", s.cfg.DB)) }
		},
	} {
		t.Run(logged, func(t *testing.T) {
			t.Parallel()
			cfg, log := meadowInFile(t), &logBook{}
			cfg.Log = log.logger()
			s := serve(t, cfg)
			ada := s.bot(s.URL(), "Ada")
			mend := spoil(s)
			s.use(ada, "berry_bush")
			s.awaitTold(ada, "cannot save just now")
			s.ok(ada.Step(s.ctx, bot.Left))
			s.until("the log to say why", func() bool { return log.has(logged) })
			if ada.Count("berries") != 0 {
				t.Error("the berries were shown before they were saved")
			}
			mend()
			s.awaitTold(ada, "saving again")
			s.ok(ada.WaitFor(s.ctx, func() bool { return ada.Count("berries") == 1 }))
			if s.stop(); s.berries(cfg.DB) != 1 {
				t.Error("the berries that were shown are not in the save")
			}
		})
	}
}

func TestADeletedSaveIsWrittenAgain(t *testing.T) {
	t.Parallel()
	cfg := meadowInFile(t)
	s := serve(t, cfg)
	ada := s.bot(s.URL(), "Ada")
	s.ok(os.RemoveAll(filepath.Dir(cfg.DB)))
	s.use(ada, "berry_bush")
	s.ok(ada.WaitFor(s.ctx, func() bool { return ada.Count("berries") == 1 }))
	if s.berries(cfg.DB) != 1 {
		t.Error("the berries that were shown are not in the save")
	}
}

func TestPlayAndBackupsGoOnUnderAReader(t *testing.T) {
	t.Parallel()
	cfg := meadow(t)
	cfg.Backups = Backups{Every: time.Second, Keep: 2, Folder: t.TempDir()}
	s := serve(t, cfg)
	s.exec(s.outside(), `BEGIN; SELECT count(*) FROM entities`)
	ada := s.bot(s.URL(), "Ada")
	s.use(ada, "berry_bush")
	s.ok(ada.WaitFor(s.ctx, func() bool { return ada.Count("berries") == 1 }))

	series, shown := db.Series{Save: cfg.DB, Folder: cfg.Backups.Folder}, time.Now()
	s.until("the older backups to go", func() bool {
		times := series.Times()
		return len(times) == 2 && times[0].After(shown)
	})
	backup := filepath.Join(t.TempDir(), "by hand.db")
	s.ok(db.Backup(s.ctx, cfg.DB, backup))
	if _, err := db.Restore(s.ctx, backup, cfg.DB); err == nil || !strings.Contains(err.Error(), "server is using") {
		t.Errorf("restoring over a running world gave %v", err)
	}
	if s.stop(); s.berries(series.Path(series.Times()[0])) != 1 {
		t.Error("a scheduled backup lacks the berries")
	}

	blank := meadow(t)
	_, err := db.Restore(s.ctx, backup, blank.DB)
	s.ok(err)
	s = serve(t, blank)
	ada = s.bot(s.URL(), "Ada")
	s.ok(ada.WaitFor(s.ctx, func() bool { return ada.Count("berries") == 1 }))
}
