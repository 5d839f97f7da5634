//go:build !js

package panel

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/holm-engine/holm/internal/server/staff"
)

type backup struct {
	At   staff.Time
	Size int64
	path string
}

func (b backup) Name() string   { return filepath.Base(b.path) }
func (b backup) Moment() string { return strconv.FormatInt(int64(b.At), 10) }

// backups returns those that exist, the newest first.
func (p *Panel) backups() (all []backup) {
	for _, at := range slices.Backward(p.cfg.Backups.Times()) {
		path := p.cfg.Backups.Path(at)
		if info, err := os.Stat(path); err == nil {
			all = append(all, backup{staff.Time(at.Unix()), info.Size(), path})
		}
	}
	return all
}

func (p *Panel) showBackups(v *Visit) error {
	page := struct {
		Folder, Every string
		Backups       []backup
	}{Folder: p.cfg.Backups.Folder, Backups: p.backups()}
	if p.cfg.BackupEvery > 0 {
		page.Every = roughly(p.cfg.BackupEvery)
	}
	return v.Show(Page{Title: "Backups", Name: "backups", Data: page})
}

func (p *Panel) serveBackup(v *Visit) error {
	all := p.backups()
	i := slices.IndexFunc(all, func(b backup) bool { return b.Moment() == v.PathValue("moment") })
	if i < 0 {
		return Refuse(http.StatusNotFound, "There is no such backup. Old ones are deleted as new ones are taken.")
	}
	file, err := os.Open(all[i].path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := p.cfg.Staff.Audit(v.Context(), v.Caller(), "download the backup "+all[i].Name()); err != nil {
		return err
	}
	v.download("application/vnd.sqlite3", all[i].Name())
	http.ServeContent(v.W, v.Request, "", all[i].At.Time(), file)
	return nil
}
