//go:build !js

package designer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/server/panel"
	"github.com/holm-engine/holm/internal/server/studio"
)

// featured are the keys that a form shows even when they are not set. One of up to fewKeys shows all.
var featured = []string{"title", "description", "sprite", "stats", "roll", "main_stat", "price", "health", "loot", "shop"}

const fewKeys = 12

// A sheet is the page of one definition.
type sheet struct {
	Kind, Name, Address, File string
	// Files is set for a new definition, to where it can go.
	Files []string
	// Version is the hash of the file, and Base the definition, from which the form was made. A new one has no version.
	Version, Base string
	Locked        string
	Main, More    []*field
	Lists         map[string][]string

	// Notice says what became of the form, unless problem does.
	Notice, problem   string
	Changes, Warnings []string
	Preview           *preview

	visit *panel.Visit
	// posted is nil if no form was, or if it no longer fits.
	posted url.Values
	status int
	fields []*field
}

func (p *sheet) refuse(status int, problem string, err error) {
	if p.status, p.problem = status, problem; err != nil {
		p.problem += "\n" + err.Error()
	}
}

func (d *designer) edit(v *panel.Visit) error {
	s, k, err := d.find(v)
	if err != nil {
		return err
	}
	p := &sheet{Kind: k.Name, Name: v.PathValue("name"), Locked: d.locked(v), visit: v}
	if p.Address = address(p.Kind, p.Name); v.Method == http.MethodPost {
		p.posted = v.PostForm
	}
	old, def, err := d.open(s, p)
	switch {
	case p.Files != nil && p.posted == nil && !v.URL.Query().Has("like"):
		return panel.Refuse(http.StatusNotFound, fmt.Sprintf("The game has no %s named %.64q.", p.Kind, p.Name))
	case err != nil:
		// The form is still made, so that nothing typed is lost.
		p.Version, def = p.posted.Get("version"), cmp.Or(p.postedBase(), def)
		p.refuse(http.StatusConflict, p.File+" cannot be edited here until it is put right.", err)
	case p.posted != nil && p.posted.Get("version") != p.Version:
		p.outdated(k, def)
	}
	p.Base = def.Spell()
	fm, fields := readForm(k.shape, def, p.posted)
	p.fields, p.Lists = fields, map[string][]string{}
	for id, kinds := range fm.offered {
		p.Lists[id] = s.names(kinds...)
	}
	changes := fm.changes()
	if p.Changes == nil && fm.mistakes == 0 {
		p.Changes = describe(def, changes)
	}
	switch {
	case p.problem != "":
	case fm.mistakes > 0:
		p.refuse(http.StatusUnprocessableEntity, "Nothing was saved. Correct the marked fields.", nil)
	case p.posted == nil:
		p.show(s)
	case len(changes) == 0 && p.Files == nil:
		p.show(s)
		p.Notice = "Nothing has changed."
	case p.Locked != "":
		return panel.Refuse(http.StatusForbidden, p.Locked)
	case d.submit(p, old, def, changes):
		return v.Done(p.Address, "Saved to "+p.File+", and in force in the running game.")
	}
	p.arrange()
	return v.Show(panel.Page{Title: s.title(p.Kind, p.Name), Templates: pages, Name: "definition", Data: p, Status: p.status, Problem: p.problem})
}

// open returns a definition's file as it is now, and the definition that the form starts from, which is never nil.
func (d *designer) open(s *shelf, p *sheet) (file []byte, def *tomltree.Value, err error) {
	known := s.defs[p.Kind][p.Name]
	p.File, def = known.file, known.Value
	if def == nil {
		p.File, p.Files = s.home(p.Kind), slices.Clone(s.files)
		if !slices.Contains(p.Files, p.File) {
			p.Files = append(p.Files, p.File)
		}
		if slices.Contains(p.Files, p.posted.Get("file")) {
			p.File = p.posted.Get("file")
		}
		def = p.pattern(s)
	}
	if file = s.game.Files[p.File]; d.cfg.Studio.Writable() {
		if file, err = d.cfg.Studio.Read(p.File); err != nil {
			return nil, def, err
		}
	}
	root, faults, _ := tomltree.Parse(file)
	switch now := root.At(p.Kind, p.Name); {
	case len(faults) > 0:
		return nil, def, &faults[0]
	case now != nil && now.Kind == tomltree.Table:
		p.Version, p.Files, def = catalog.Hash(file), nil, now
	case p.Files == nil || now != nil:
		return nil, def, fmt.Errorf("it no longer has the table [%s.%s]; if that has moved, reload the game", p.Kind, p.Name)
	}
	return file, def, nil
}

// postedBase returns the definition from which a posted form was made, or nil.
func (p *sheet) postedBase() *tomltree.Value {
	if base, _ := tomltree.ParseValue(p.posted.Get("base")); base != nil && base.Kind == tomltree.Table {
		return base
	}
	return nil
}

// pattern returns what a new definition starts from.
func (p *sheet) pattern(s *shelf) *tomltree.Value {
	if base := p.postedBase(); base != nil {
		return base
	}
	// Two things cannot have had one name, and should not share a title.
	own := func(v *tomltree.Value) bool { return v.Key == "was" || v.Key == "title" }
	like := s.defs[p.Kind][p.visit.URL.Query().Get("like")]
	return &tomltree.Value{Kind: tomltree.Table, Items: slices.DeleteFunc(slices.Clone(items(like.Value)), own)}
}

// outdated refuses a form that was made from an older file. What was typed stays, in the fields if they still fit, and otherwise in a list.
func (p *sheet) outdated(k *kind, def *tomltree.Value) {
	notice := "Nothing was saved, because " + p.File + " has changed since you opened this page. "
	if p.Files != nil {
		p.refuse(http.StatusConflict, "Nothing was saved, because this "+p.Kind+" has been removed since you opened this page. Save again to make it anew.", nil)
		return
	}
	if p.posted.Get("base") == def.Spell() {
		p.refuse(http.StatusConflict, notice+"This "+p.Kind+" is as it was, so save again to keep both changes.", nil)
		return
	}
	if base := p.postedBase(); base != nil {
		fm, _ := readForm(k.shape, base, p.posted)
		p.Changes = describe(base, fm.changes())
	}
	p.posted = nil
	p.refuse(http.StatusConflict, notice+"The form now shows what the file has; make your changes again.", nil)
}

// submit previews or saves the changes, and reports whether they are now in force with nothing more to say.
func (d *designer) submit(p *sheet, old []byte, def *tomltree.Value, changes []tomltree.Change) bool {
	at, deed := []string{p.Kind, p.Name}, "edit"
	var all []tomltree.Change
	if p.Files != nil {
		all, deed = append(all, tomltree.Change{Path: at, To: def}), "create"
	}
	for _, c := range changes {
		all = append(all, tomltree.Change{Path: slices.Concat(at, c.Path), To: c.To})
	}
	text, err := tomltree.Edit(old, all)
	var unaudited error
	switch {
	case err != nil:
	case p.posted.Get("do") == "save":
		deed = strings.TrimSuffix(fmt.Sprintf("%s %s.%s: %s", deed, p.Kind, p.Name, strings.Join(p.Changes, "; ")), ": ")
		// Once the file is written, the game must follow it even if the visitor has gone.
		ctx := context.WithoutCancel(p.visit.Context())
		err = d.cfg.Studio.Replace(ctx, p.File, old, text, func() { unaudited = d.cfg.Staff.Audit(ctx, p.visit.Caller(), deed) })
		if err == nil && unaudited == nil {
			return true
		}
	default:
		var g *content.Game
		if g, err = d.cfg.Studio.Try(p.File, text); err == nil {
			p.show(newShelf(g))
			p.Notice = "These changes pass the game's checks. They are not saved yet."
			return false
		}
	}
	switch {
	case unaudited != nil || errors.Is(err, studio.ErrNotLive):
		p.refuse(http.StatusInternalServerError, "The change is saved to "+p.File+", but something then went wrong.", errors.Join(unaudited, err))
	case errors.Is(err, studio.ErrConflict):
		p.refuse(http.StatusConflict, "Nothing was saved, because "+p.File+" changed just now. Save again to see how.", nil)
	default:
		p.refuse(http.StatusUnprocessableEntity, "Nothing was saved, and the game runs as before.", err)
		p.mark(text, err)
	}
	return false
}

// mark puts each problem beside the key on whose lines it is.
func (p *sheet) mark(text []byte, err error) {
	root, _, _ := tomltree.Parse(text)
	problems, _ := errors.AsType[content.Problems](err)
	for _, problem := range problems {
		for _, f := range p.fields {
			if problem.Source.File == p.File && covers(root.At(p.Kind, p.Name, f.Label), problem.Source.Line) {
				f.Problem = cmp.Or(f.Problem, problem.Message)
			}
		}
	}
}

func covers(v *tomltree.Value, line int) bool {
	return v != nil && (v.Line == line || slices.ContainsFunc(v.Items, func(item *tomltree.Value) bool { return covers(item, line) }))
}

// show fills in the preview, and the warnings that are about the definition.
func (p *sheet) show(s *shelf) {
	def := s.defs[p.Kind][p.Name]
	if def.Value == nil {
		return
	}
	p.Preview = newPreview(s, p.Kind, p.Name)
	for _, w := range s.game.Warnings {
		if w.Source.File == def.file && covers(def.Value, w.Source.Line) || slices.Contains(strings.Fields(w.Message), p.Name) {
			p.Warnings = append(p.Warnings, w.String())
		}
	}
}

// arrange folds away the keys that are seldom wanted and not in use.
func (p *sheet) arrange() {
	for _, f := range p.fields {
		if len(p.fields) <= fewKeys || f.Filled || f.Required || f.troubled() || slices.Contains(featured, f.Label) {
			p.Main = append(p.Main, f)
		} else {
			p.More = append(p.More, f)
		}
	}
	// What is most often tuned comes first.
	rank := func(f *field) uint { return uint(slices.Index(featured, f.Label)) }
	slices.SortStableFunc(p.Main, func(a, b *field) int { return cmp.Compare(rank(a), rank(b)) })
}

func (f *field) troubled() bool {
	return f.Problem != "" || f.Removed || slices.ContainsFunc(f.Fields, (*field).troubled)
}

// describe says what each change does, as in "stats.damage 6 to 9".
func describe(def *tomltree.Value, changes []tomltree.Change) (lines []string) {
	for _, c := range changes {
		switch path, old := strings.Join(c.Path, "."), def.At(c.Path...); {
		case old == nil:
			lines = append(lines, path+" set to "+c.To.Spell())
		case c.To == nil:
			lines = append(lines, path+" removed, was "+old.Spell())
		default:
			lines = append(lines, path+" "+old.Spell()+" to "+c.To.Spell())
		}
	}
	return lines
}
