//go:build !js

package panel

import (
	"cmp"
	"fmt"
	"net/http"

	"github.com/holm-engine/holm/internal/server/staff"
)

func (p *Panel) showReports(v *Visit) error {
	open := v.FormValue("closed") == ""
	reports, err := p.cfg.Staff.Reports(v.Context(), open)
	if err != nil {
		return err
	}
	return v.Show(Page{Title: "Reports", Name: "reports", live: true, Data: struct {
		Open    bool
		Reports []staff.Report
	}{open, reports}})
}

func (p *Panel) showReport(v *Visit) error {
	report, chat, err := p.cfg.Staff.Report(v.Context(), number(v.PathValue("id")))
	if err != nil {
		return Refuse(http.StatusNotFound, err.Error())
	}
	return v.Show(Page{Title: fmt.Sprint("Report ", report.ID), Name: "report", Data: struct {
		staff.Report
		Chat []staff.Line
	}{report, chat}})
}

func (p *Panel) showBans(v *Visit) error {
	sanctions, err := p.cfg.Staff.Sanctions(v.Context())
	if err != nil {
		return err
	}
	return v.Show(Page{Title: "Bans and mutes", Name: "bans", Data: sanctions})
}

func (p *Panel) showLog(log staff.Log) func(*Visit) error {
	return func(v *Visit) (err error) {
		page := struct {
			staff.Query
			Of    string
			Lines []staff.Line
			Older int64
		}{Query: staff.Query{Log: log, Words: v.FormValue("search"), Account: number(v.FormValue("account")), Before: number(v.FormValue("before"))}}
		if page.Account != 0 {
			account, found, err := p.cfg.Staff.Account(v.Context(), page.Account)
			if page.Of = account.Name; !found {
				return cmp.Or(err, errNoAccount)
			}
		}
		if page.Lines, err = p.cfg.Staff.Search(v.Context(), page.Query); err != nil {
			return err
		} else if len(page.Lines) == staff.PageLines {
			page.Older = page.Lines[len(page.Lines)-1].ID
		}
		return v.Show(Page{Title: label(string(log)) + " log", Name: "log", Data: page})
	}
}
