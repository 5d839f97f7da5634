package gods

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
)

const (
	// The shared entity logKey keeps the last page. Each full page moves to one of its own, so the log has no end.
	logKey       = "gods:log"
	linesPerPage = 10
	maxLineBytes = 1024
)

// A page is one of the log's, counted from 1. Last is the number of the newest when it was read.
type page struct {
	Number, Last int64
	Lines        []string
}

type reading struct {
	By           game.ID
	Number, Last int64
}

type logging struct {
	pages, read game.Component[page]
	write       post.Letter[string]
	ask         post.Letter[reading]
	logWindow   game.Panel
}

func pageKey(number int64) string { return fmt.Sprintf("%s:%d", logKey, number) }

func (g *Rules) addLogging(r *game.Registry) {
	g.pages = game.NewComponent(r, "gods.page", game.ComponentConfig[page]{})
	g.read = game.NewComponent(r, "gods.read", game.ComponentConfig[page]{Soft: true})
	file := post.ForShared(r, "gods.file", func(e game.Entity, p page) error {
		g.pages.Set(e, p)
		return nil
	})
	g.write = post.ForShared(r, "gods.write", func(e game.Entity, line string) error {
		p := g.pages.Get(e)
		if p.Number = max(p.Number, 1); len(p.Lines) == linesPerPage {
			file.Share(e.Zone(), pageKey(p.Number), p)
			p = page{Number: p.Number + 1}
		}
		line = fmt.Sprintf("%d. %s", (p.Number-1)*linesPerPage+int64(len(p.Lines))+1, line)
		p.Lines = append(p.Lines, line)
		g.pages.Set(e, p)
		e.Zone().Log("admin deed " + line)
		return nil
	})
	show := post.ForPlayer(r, "gods.show", func(a game.Actor, p page) error {
		g.read.Set(a.Entity, p)
		a.Show(g.logWindow, game.Entity{})
		a.Redraw()
		return nil
	})
	g.ask = post.ForShared(r, "gods.ask", func(e game.Entity, v reading) error {
		p := g.pages.Get(e)
		if p.Last = max(v.Last, p.Number, 1); 0 < v.Number && v.Number < p.Number {
			g.ask.Share(e.Zone(), pageKey(v.Number), reading{v.By, v.Number, p.Last})
		} else {
			show.Notify(e.Zone(), p, v.By)
		}
		return nil
	})
	g.logWindow = r.Panel("gods.log", game.PanelConfig{
		Title: "Log of administrative powers", Passive: true, Draw: g.drawLog,
		Actions: map[string]func(game.Press) error{"turn": func(p game.Press) error {
			return g.openLog(p.Actor(), p.Args().At(0).Text())
		}},
	})
}

// Log adds a line to the log of administrative powers, and to the audit log. It is saved or undone with the handler that calls it.
func (g *Rules) Log(god game.Actor, deed string) {
	x, y, floor := god.Place().Cell()
	god.Audit(fmt.Sprintf("at %d, %d, %d: %s", x, y, floor, deed))
	line := fmt.Sprintf("%s at %s %d, %d, %d: %s", g.dir.Person(god).Name, god.Zone().Name(), x, y, floor, deed)
	g.write.Share(god.Zone(), logKey, strings.ToValidUTF8(line[:min(len(line), maxLineBytes)], ""))
}

func (g *Rules) openLog(a game.Actor, number string) error {
	n, err := strconv.ParseInt(number, 10, 64)
	if err != nil && number != "" {
		return game.Refuse("Type /god log, with the number of a page if you like.")
	}
	if err = g.dir.Throttle(a); err == nil {
		g.ask.Share(a.Zone(), logKey, reading{By: a.ID(), Number: n})
	}
	return err
}

func (g *Rules) drawLog(f game.Form) error {
	if !isAdmin(f.Actor()) {
		return goods.ErrClose
	}
	p := g.read.Get(f.Actor().Entity)
	if len(p.Lines) == 0 {
		f.Text("No power has been used yet.")
	}
	for _, line := range slices.Backward(p.Lines) {
		f.Text(line)
	}
	f.Row(func() {
		f.Text(fmt.Sprintf("Page %d of %d", max(p.Number, 1), p.Last))
		if p.Number > 1 {
			f.Button("Older", "turn", game.Text(strconv.FormatInt(p.Number-1, 10)))
		}
		f.Button("Newer", "turn", game.Text(strconv.FormatInt(p.Number+1, 10)))
	})
	return nil
}
