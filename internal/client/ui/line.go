//go:build !js

package ui

import (
	"slices"
	"unicode"
)

// A line is text with a caret. The selection lies between the caret and the anchor.
type line struct {
	letters       []rune
	caret, anchor int
	// breaks lets it hold line breaks and tabs.
	breaks bool
}

func (l *line) selection() (from, to int) { return min(l.caret, l.anchor), max(l.caret, l.anchor) }

func (l *line) moveTo(at int, selecting bool) {
	l.caret = max(0, min(len(l.letters), at))
	if !selecting {
		l.anchor = l.caret
	}
}

// insert replaces the selection with as much of the text as the limit allows.
func (l *line) insert(text string, limit int) {
	from, to := l.selection()
	room := limit - len(l.letters) + to - from
	var clean []rune
	for _, r := range text {
		switch {
		case len(clean) >= room:
		case l.breaks && (r == '\n' || r == '\t'):
			clean = append(clean, r)
		case r == '\n' || r == '\t':
			clean = append(clean, ' ')
		case !unicode.IsControl(r):
			clean = append(clean, r)
		}
	}
	l.letters = slices.Replace(l.letters, from, to, clean...)
	l.moveTo(from+len(clean), false)
}

// beside returns the place one letter or one word to the left (-1) or right (1) of the caret.
func (l *line) beside(way int, word bool) int {
	if !word {
		return l.caret + way
	}
	at, inWord := l.caret, false
	for next := at + min(way, 0); 0 <= next && next < len(l.letters); next, at = next+way, at+way {
		space := unicode.IsSpace(l.letters[next])
		if space && inWord {
			break
		}
		inWord = !space
	}
	return at
}

func (l *line) step(way int, word, selecting bool) {
	switch from, to := l.selection(); {
	case from == to || selecting:
		l.moveTo(l.beside(way, word), selecting)
	case way < 0:
		l.moveTo(from, false)
	default:
		l.moveTo(to, false)
	}
}

func (l *line) erase(way int, word bool) {
	if l.caret == l.anchor {
		l.moveTo(l.beside(way, word), true)
	}
	l.insert("", 0)
}
