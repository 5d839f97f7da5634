// Package safe drops the characters that could hide text or disguise it. It is
// the part of package names that is small enough for the browser client.
package safe

import (
	"strings"
	"unicode"
)

// MaxMarks is how many combining marks one letter may carry.
const MaxMarks = 4

// Invisible reports whether a character shows nothing, or controls how others show.
func Invisible(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Other_Default_Ignorable_Code_Point)
}

// Runes returns a mapping that is given a text's characters in turn, and drops the unsafe ones.
func Runes(lines bool) func(rune) rune {
	// A mark needs something to stand on.
	marks := MaxMarks
	return func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			if Invisible(r) && (!lines || r != '\n' && r != '\t') {
				r = ' '
			}
		// Persian, Indic scripts and emoji need the two joiners.
		case r == '\u200c' || r == '\u200d' || unicode.IsMark(r) && !Invisible(r):
			if marks++; marks > MaxMarks {
				return -1
			}
			return r
		case Invisible(r):
			return -1
		}
		marks = 0
		return r
	}
}

// Line returns text as one safe line, trimmed, of at most maxRunes characters.
func Line(text string, maxRunes int) string {
	var line strings.Builder
	count, safe := 0, Runes(false)
	for _, r := range strings.ToValidUTF8(text, "\uFFFD") {
		if count >= maxRunes {
			break
		}
		if count == 0 && unicode.IsSpace(r) {
			continue
		}
		if r = safe(r); r >= 0 {
			line.WriteRune(r)
			count++
		}
	}
	return strings.TrimSpace(line.String())
}
