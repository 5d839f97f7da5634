package play

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/ircclient"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

const maxTabWidth = 120

// A chatTab is a log of chat: the game's, whose ID is 0, or that of a channel on another network.
type chatTab struct {
	ircclient.Tab
	lines  []logLine
	unread bool
}

// tabs are the chat's logs. The game's is the first.
type tabs struct {
	session *remote.Session
	irc     *ircclient.Client
	all     []*chatTab
	shown   *chatTab
}

func newTabs(session *remote.Session) tabs {
	game := &chatTab{Tab: ircclient.Tab{Channel: "Game"}}
	return tabs{session: session, all: []*chatTab{game}, shown: game}
}

func (t *tabs) find(id int) *chatTab {
	if i := slices.IndexFunc(t.all, func(tab *chatTab) bool { return tab.ID == id }); i >= 0 {
		return t.all[i]
	}
	return nil
}

// add puts a line in a log. Only speech marks a tab as unread.
func (t *tabs) add(v *view, tab *chatTab, line logLine) {
	tab.lines = append(tab.lines[max(0, len(tab.lines)+1-remote.MaxLog):], line)
	tab.unread = tab.unread || line.lead != ""
	if tab == t.shown || tab.ID == 0 {
		v.app.announce(line.whole)
	}
}

// collect takes the news from other networks.
func (t *tabs) collect(v *view) {
	if t.irc == nil {
		ctx, stop := context.WithCancel(v.app.ctx)
		go func(ended <-chan struct{}) {
			<-ended
			stop()
		}(t.session.Done())
		t.irc = ircclient.New(ctx, v.w.Name(), t.session.DialIRC)
	}
	for _, line := range t.irc.Take() {
		l := logLine{at: v.w.Now(), whole: line.Text, refusal: line.Kind == ircclient.Problem}
		switch line.Kind {
		case ircclient.Said:
			l.lead = line.Speaker + ":"
		case ircclient.Private:
			l.lead, l.channel = "[Private] "+line.Speaker+":", wire.ChannelPrivate
		case ircclient.Notice, ircclient.Problem:
		}
		if l.lead != "" {
			l.whole = l.lead + " " + l.whole
		}
		if tab := t.find(line.Tab); tab != nil {
			t.add(v, tab, l)
		}
	}
	t.shown.unread = false
}

// enter deals with what was typed, and reports whether it went anywhere.
func (t *tabs) enter(v *view, channel wire.Channel, text string) bool {
	next, err := t.irc.Type(t.shown.ID, text)
	if errors.Is(err, ircclient.ErrNotMine) {
		t.shown = t.all[0] // The game answers there.
		return v.w.Say(channel, text)
	} else if err != nil {
		t.add(v, t.shown, logLine{at: v.w.Now(), whole: err.Error(), refusal: true})
		return false
	}
	kept := []*chatTab{t.all[0]}
	for _, open := range t.irc.Tabs() {
		tab := t.find(open.ID)
		if tab == nil {
			tab = &chatTab{Tab: open}
		}
		kept = append(kept, tab)
	}
	t.all = kept
	t.shown = t.find(next)
	return true
}

// next shows the tab after this one, or the first.
func (t *tabs) next() { t.shown = t.all[(slices.Index(t.all, t.shown)+1)%len(t.all)] }

// draw draws the tabs in a row, and reports whether one was pressed.
func (t *tabs) draw(v *view, row gfx.Rect) (pressed bool) {
	const gap, dot = 4, 7
	width := min(maxTabWidth, (row.W+gap)/float64(len(t.all))-gap)
	for i, tab := range t.all {
		r := row.CutLeft(min(width, v.Width(tab.Channel, v.Theme.Strong())+2*v.Theme.Pad))
		row.CutLeft(gap)
		if v.Button(r, ui.Button{ID: fmt.Sprint("chat.tab.", i), Label: tab.Channel, Chosen: tab == t.shown}) {
			t.shown, pressed = tab, true
		}
		if tab.unread && tab != t.shown {
			v.Fill(gfx.R(r.Right()-dot-2, r.Y+2, dot, dot), dot/2.0, v.Theme.Accent)
		}
	}
	return pressed
}
