//go:build !js

package server

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
)

// backupSoon is the longest that a backup which is due waits: after a start, and after a failure.
const backupSoon = 10 * time.Minute

// Backups says how a server copies its save.
type Backups struct {
	// Every is 0 for none.
	Every time.Duration
	Keep  int
	// Folder is beside the save if empty.
	Folder string
}

func (b Backups) series(save string) db.Series {
	return db.Series{Save: save, Folder: cmp.Or(b.Folder, db.BackupFolder(save))}
}

// keepUp looks after the save until ctx ends.
func (s *Server) keepUp(ctx context.Context) {
	var wg sync.WaitGroup
	defer wg.Wait()
	wg.Go(func() { s.keepBackups(ctx) })
	wg.Go(func() {
		every(ctx, time.Minute, func(now time.Time) {
			if s.leads(cluster.RoleStorage) {
				_ = store.New(s.db).Forget(ctx, now) // the saver reports a failing database
			}
		})
	})
	var reported string
	every(ctx, time.Second, func(time.Time) {
		switch rewritten, err := s.db.Mend(); {
		case rewritten:
			s.cfg.Log.Warn("the save was deleted, and has been written again with nothing lost; to start a new world, stop the server first", "path", s.cfg.DB)
		case err == nil:
			reported = ""
		case err.Error() != reported:
			reported = err.Error()
			if s.db.Postgres() {
				s.cfg.Log.Error("the save cannot be opened just now", "error", err)
			} else {
				s.cfg.Log.Error("the save is gone", "error", err)
			}
		}
	})
}

func (s *Server) keepBackups(ctx context.Context) {
	b := s.cfg.Backups
	if b.Every <= 0 {
		return
	}
	series := b.series(s.cfg.DB)
	for {
		// The files say when the last was taken, so restarts neither put one off nor crowd the old ones out.
		wait := min(b.Every, backupSoon)
		if times := series.Times(); len(times) > 0 {
			wait = max(wait, min(b.Every, time.Until(times[len(times)-1].Add(b.Every))))
		}
		select {
		case <-ctx.Done():
			return
		case now := <-time.After(wait):
			if !s.leads(cluster.RoleStorage) {
				continue
			}
			err := db.Backup(ctx, series.Save, series.Path(now))
			if err == nil {
				s.cfg.Log.Info("the save is backed up", "path", series.Path(now))
				err = series.Thin(now, b.Keep)
			}
			if err != nil && ctx.Err() == nil {
				s.cfg.Log.Error("the scheduled backup failed", "error", err)
			}
		}
	}
}
