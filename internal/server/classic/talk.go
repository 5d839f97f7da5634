//go:build !js

package classic

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// The client's box holds boxLines and wraps nothing. GRPG's own lines are up to boxWidth characters.
	boxLines = 4
	boxWidth = 48
)

// The kinds of Talkbox.
const (
	playerSpeaks = iota
	npcSpeaks
	closeBox
)

// talk is a dialogue as it is shown. A page that does not fit the box takes several.
type talk struct {
	// page is the zone's open page. Its number is 0 if there is none.
	page wire.Page
	// lines starts with those in the box, and is empty while that is closed.
	lines []string
	// aside means that the lines are the gateway's own, and boxStale that the client has yet to be sent them.
	aside, boxStale bool
}

func (t *talk) open(page wire.Page) {
	if page.Page == t.page.Page {
		return // sent again after a reload
	}
	text := page.Text
	for i, label := range page.Choices {
		text += fmt.Sprintf("\n%d. %s", i+1, label)
	}
	if len(page.Choices) > 0 {
		text += "\n(Press Ctrl, then type a number.)"
	}
	if *t = (talk{page: page, boxStale: true}); page.Page != 0 {
		t.lines = wrap(text)
	}
}

// credited names a speaker in the text, if the box can be headed only with the player's name.
func (p *player) credited(page wire.Page) wire.Page {
	speaker := p.gateway.mirror.actors[page.Speaker]
	if page.Name != "" && (speaker == nil || speaker != p.self && speaker.role != asNPC) {
		page.Text = page.Name + ": " + page.Text
	}
	return page
}

func (t *talk) explain(text string) { t.lines, t.aside, t.boxStale = wrap(text), true, true }

// dismiss closes the box. The zone's page stays open until the next step, and does no harm.
func (t *talk) dismiss() {
	if len(t.lines) > 0 {
		t.lines, t.boxStale = nil, true
	}
}

func (p *player) turnPage() {
	switch {
	case len(p.lines) > boxLines:
		p.lines, p.boxStale = p.lines[boxLines:], true
	case len(p.lines) == 0 || p.aside:
		p.lines, p.boxStale = nil, true
	default:
		p.answer(0)
	}
}

func (p *player) answer(choice int) {
	p.order(sim.Command{Verb: sim.VerbAnswer, Subject: uint64(p.page.Page), N: uint32(choice)})
}

func (p *player) appendTalk(b []byte) []byte {
	if !p.boxStale {
		return b
	}
	p.boxStale, p.packets = false, p.packets+1
	b, start := begin(b, opTalkbox)
	if len(p.lines) == 0 {
		return finish(append(b, closeBox), start)
	}
	if speaker := p.gateway.mirror.actors[p.page.Speaker]; !p.aside && p.self != nil && speaker != nil && speaker.role == asNPC {
		b = be.AppendUint16(append(b, npcSpeaks), speaker.meaning.id)
	} else {
		b = append(b, playerSpeaks)
	}
	return finish(appendString(b, strings.Join(p.lines[:min(len(p.lines), boxLines)], "\n")), start)
}

// wrap breaks text into lines that fit the box, at spaces where it can.
func wrap(text string) (lines []string) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		rest := []rune(paragraph)
		for len(rest) > boxWidth {
			end := boxWidth
			for end > 0 && rest[end] != ' ' {
				end--
			}
			if end == 0 {
				rest, end = slices.Insert(rest, boxWidth, ' '), boxWidth
			}
			lines, rest = append(lines, string(rest[:end])), rest[end+1:]
		}
		lines = append(lines, string(rest))
	}
	return lines
}
