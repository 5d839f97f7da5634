//go:build !js

package main

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	client "github.com/holm-engine/holm/bot"
)

// A pioneer plays frontier over the real protocol, and waits to be shown each thing that it does.
type pioneer struct {
	*client.Bot
	t    *testing.T
	ctx  context.Context
	name string
	told []string
}

func (p *pioneer) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("%s: %v", p.name, err)
	}
}

func (p *pioneer) join(s *server) {
	p.t.Helper()
	var err error
	p.Bot, err = client.Join(p.ctx, s.url, client.Config{Account: p.name, Password: "long enough"})
	p.check(err)
	p.t.Cleanup(p.Close)
	p.told = nil
}

func (p *pioneer) within(span time.Duration, done func() bool) bool {
	ctx, cancel := context.WithTimeout(p.ctx, span)
	defer cancel()
	return p.WaitFor(ctx, done) == nil
}

func (p *pioneer) await(what string, done func() bool) {
	p.t.Helper()
	if !p.within(patience/2, done) {
		p.t.Fatalf("%s gave up waiting for %s, at %v with %v\ntold: %q\npanels: %v",
			p.name, what, p.Position(), p.Items(), append(p.told, p.Told()...), p.Panels())
	}
}

func (p *pioneer) hears(words string) {
	p.t.Helper()
	p.await(words, func() bool {
		p.told = append(p.told, p.Told()...)
		return slices.ContainsFunc(p.told, func(line string) bool { return strings.Contains(line, words) })
	})
	p.told = nil
}

func (p *pioneer) has(item string, count int) {
	p.t.Helper()
	p.await("a count of "+item, func() bool { return p.Count(item) == count })
}

func (p *pioneer) item(proto string) client.Item {
	items := p.Items()
	return items[slices.IndexFunc(items, func(it client.Item) bool { return it.Proto == proto })]
}

func (p *pioneer) find(what string, is func(client.Thing) bool) (found client.Thing) {
	p.t.Helper()
	p.await(what, func() bool {
		things := p.Things()
		i := slices.IndexFunc(things, is)
		if i >= 0 {
			found = things[i]
		}
		return i >= 0
	})
	return found
}

// thing returns the nearest of a kind or a name that is not used up.
func (p *pioneer) thing(name string) client.Thing {
	p.t.Helper()
	return p.find(name, func(t client.Thing) bool {
		return (t.Proto == name || t.Name == name) && !slices.Contains([]string{"cut", "bare", "spent"}, t.State)
	})
}

func (p *pioneer) walk(x, y int) {
	p.t.Helper()
	p.check(p.WalkTo(p.ctx, client.Cell{X: x, Y: y}))
}

func (p *pioneer) use(name string) {
	p.t.Helper()
	p.check(p.Use(p.ctx, p.thing(name)))
}

func (p *pioneer) act(name, label string) {
	p.t.Helper()
	p.check(p.Act(p.ctx, p.thing(name), label))
}

// widget waits for a panel to show some words, and returns the first widget that begins with them.
func (p *pioneer) widget(panel, words string) (found client.Widget) {
	p.t.Helper()
	p.await(words+" in the panel "+panel, func() (ok bool) { found, ok = p.shown(panel, words); return ok })
	return found
}

func (p *pioneer) shown(panel, words string) (client.Widget, bool) {
	open, _ := p.Panel(panel)
	for _, w := range open.Widgets {
		if strings.HasPrefix(w.Text, words) {
			return w, true
		}
	}
	return client.Widget{}, false
}

func (p *pioneer) press(panel string, labels ...string) {
	p.t.Helper()
	for _, label := range labels {
		p.check(p.Press(p.ctx, p.widget(panel, label)))
	}
}

func (p *pioneer) fill(panel, prompt, text string) {
	p.t.Helper()
	p.check(p.Type(p.ctx, p.widget(panel, prompt), text))
}

func (p *pioneer) open(panel string) {
	p.t.Helper()
	_, err := p.OpenPanel(p.ctx, panel)
	p.check(err)
}

func (p *pioneer) gather(source, item string, count int) {
	p.t.Helper()
	for had := p.Count(item); had < count; had = p.Count(item) {
		// A try comes to nothing if its tree has just fallen.
		if p.Use(p.ctx, p.thing(source)) == nil {
			p.within(time.Second, func() bool { return p.Count(item) > had })
		}
		p.check(p.ctx.Err())
	}
}

func (p *pioneer) craft(title, item string) {
	p.t.Helper()
	had := p.Count(item)
	p.open("crafting")
	p.press("crafting", title)
	p.widget("crafting", "Makes "+title)
	p.press("crafting", "Make one")
	p.has(item, had+1)
}

// aim chooses a line of the Build window.
func (p *pioneer) aim(title string) {
	p.t.Helper()
	p.open("building")
	for _, found := p.shown("building", title); !found; _, found = p.shown("building", title) {
		page := p.widget("building", "Page").Text
		p.press("building", "Next")
		p.await("the next page", func() bool { _, same := p.shown("building", page); return !same })
	}
	p.press("building", title)
	p.await("the cursor", func() bool { _, open := p.Panel("building"); return !open })
}

func (p *pioneer) build(title string, cells ...client.Cell) {
	p.t.Helper()
	p.aim(title)
	for _, cell := range cells {
		p.check(p.Pick(p.ctx, cell))
		p.find(title, func(t client.Thing) bool { return t.Name == title && t.Cell == cell })
	}
}
