//go:build !js

package panel

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strconv"

	"github.com/holm-engine/holm/internal/server/staff"
)

// A Shelf has the save's copies, perhaps on another node.
type Shelf interface {
	// List returns those that exist, the newest first, and where they are.
	List(ctx context.Context) (folder string, backups []Backup, err error)
	Open(ctx context.Context, b Backup) io.ReadSeeker
}

// A Backup is one of a shelf's.
type Backup struct {
	At   staff.Time
	Size int64
	Name string
}

// Moment is how its address names it.
func (b Backup) Moment() string { return strconv.FormatInt(int64(b.At), 10) }

func (p *Panel) backups(v *Visit) (string, []Backup, error) {
	folder, all, err := p.cfg.Backups.List(v.Context())
	if err != nil {
		err = Refuse(http.StatusServiceUnavailable, "The backups cannot be reached: "+err.Error())
	}
	return folder, all, err
}

func (p *Panel) showBackups(v *Visit) (err error) {
	var page struct {
		Folder, Every string
		Backups       []Backup
	}
	if page.Folder, page.Backups, err = p.backups(v); err != nil {
		return err
	}
	if p.cfg.BackupEvery > 0 {
		page.Every = roughly(p.cfg.BackupEvery)
	}
	return v.Show(Page{Title: "Backups", Name: "backups", Data: page})
}

func (p *Panel) serveBackup(v *Visit) error {
	_, all, err := p.backups(v)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(all, func(b Backup) bool { return b.Moment() == v.PathValue("moment") })
	if i < 0 {
		return Refuse(http.StatusNotFound, "There is no such backup. Old ones are deleted as new ones are taken.")
	}
	if err := p.cfg.Staff.Audit(v.Context(), v.Caller(), "download the backup "+all[i].Name); err != nil {
		return err
	}
	v.download("application/vnd.sqlite3", all[i].Name)
	http.ServeContent(v.W, v.Request, "", all[i].At.Time(), p.cfg.Backups.Open(v.Context(), all[i]))
	return nil
}
