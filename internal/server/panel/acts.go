//go:build !js

package panel

import (
	"errors"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/server/staff"
)

// An actForm is the form of one act.
type actForm struct {
	staff.Act
	Fields []actField
	// Back is the page to return to.
	Back string
}

type actField struct {
	staff.Arg
	Value string
	// Fixed fields are given by the page, and not shown.
	Fixed bool
}

// Grave reports whether the act is one to think twice about.
func (f *actForm) Grave() bool { return f.Name == "ban" || f.Name == "delete" }

// actForm returns an act's form, with some arguments fixed by pairs of name and value. It is nil for one who may not.
func (v *Visit) actForm(name string, fixed ...string) *actForm {
	act, ok := staff.Find(name)
	if !ok || !v.Account.Role.AtLeast(act.Least) {
		return nil
	}
	form := &actForm{Act: act, Back: strings.TrimPrefix(v.URL.RequestURI(), "/admin/")}
	if v.path() == "" {
		form.Back = "./"
	}
	for _, arg := range act.Args {
		field := actField{Arg: arg}
		for pair := range slices.Chunk(fixed, 2) {
			if pair[0] == arg.Name {
				field.Value, field.Fixed = pair[1], true
			}
		}
		form.Fields = append(form.Fields, field)
	}
	return form
}

// actRoutes gives each act that staff have a page and a form.
func (p *Panel) actRoutes() (routes []Route) {
	for _, act := range staff.Acts() {
		least := act.Least
		if !least.AtLeast(staff.Builder) {
			least = staff.Builder
		}
		routes = append(routes,
			Route{Pattern: "GET acts/" + act.Name, Least: least, Serve: func(v *Visit) error { return showAct(v, act, Page{}, nil) }},
			Route{Pattern: "POST acts/" + act.Name, Least: least, Serve: func(v *Visit) error { return p.doAct(v, act) }})
	}
	return routes
}

func showActs(v *Visit) error {
	acts := slices.DeleteFunc(staff.Acts(), func(a staff.Act) bool { return !v.Account.Role.AtLeast(a.Least) })
	return v.Show(Page{Title: "Acts", Name: "acts", Data: acts})
}

// showAct shows an act's form as the request has filled it in, and its result if it has one.
func showAct(v *Visit, act staff.Act, page Page, result *staff.Result) error {
	form := v.actForm(act.Name)
	form.Back = v.PostFormValue("back")
	for i := range form.Fields {
		form.Fields[i].Value = v.FormValue(form.Fields[i].Name)
	}
	page.Title, page.Name, page.Data = label(act.Name), "act", struct {
		Form   *actForm
		Result *staff.Result
	}{form, result}
	return v.Show(page)
}

func (p *Panel) doAct(v *Visit, act staff.Act) error {
	args := staff.Args{}
	for _, arg := range act.Args {
		args[arg.Name] = v.PostFormValue(arg.Name)
	}
	result, err := p.cfg.Staff.Do(v.Context(), v.Caller(), act.Name, args)
	switch back := v.PostFormValue("back"); {
	case errors.Is(err, staff.ErrForbidden):
		return showAct(v, act, Page{Status: http.StatusForbidden, Problem: err.Error()}, nil)
	case err != nil:
		return showAct(v, act, Page{Status: http.StatusUnprocessableEntity, Problem: err.Error()}, nil)
	case result.File != nil:
		v.download("application/json", "account.json")
		_, _ = v.W.Write(result.File)
		return nil
	case act.Reads || result.Code != "" || len(result.Lines) > 0:
		return showAct(v, act, Page{}, &result)
	case back == "" || act.Name == "delete":
		return v.Done("acts/"+act.Name, result.Text)
	default:
		return v.Done(back, result.Text)
	}
}

func (v *Visit) download(kind, name string) {
	v.W.Header().Set("Content-Type", kind)
	v.W.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}
