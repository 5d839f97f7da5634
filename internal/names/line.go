package names

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// CleanLine returns text as one safe line of at most maxRunes characters: valid
// UTF-8 in NFC, trimmed, with no control, line-break or direction-override
// character, and only a few combining marks on a letter. Breaks become spaces.
func CleanLine(text string, maxRunes int) string {
	// Composing comes between two passes: what the first drops may have kept
	// letters and marks apart, and composing can split one mark into two.
	text = keepSafe(text, len(text))
	return keepSafe(norm.NFC.String(text), maxRunes)
}

// CleanText is like [CleanLine] for text of several lines, each ended by \n alone. It keeps
// tabs and spaces as they are, so that code keeps its indentation.
func CleanText(text string) string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	return strings.Map(safeRunes(true), norm.NFC.String(strings.Map(safeRunes(true), text)))
}

// safeRunes returns a mapping that is given a text's characters in turn, and drops the unsafe ones.
func safeRunes(lines bool) func(rune) rune {
	// A mark needs something to stand on.
	marks := maxMarks
	return func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			if invisible(r) && (!lines || r != '\n' && r != '\t') {
				r = ' '
			}
		// Persian, Indic scripts and emoji need the two joiners.
		case r == '\u200c' || r == '\u200d' || unicode.IsMark(r) && !invisible(r):
			if marks++; marks > maxMarks {
				return -1
			}
			return r
		case invisible(r):
			return -1
		}
		marks = 0
		return r
	}
}

func keepSafe(text string, maxRunes int) string {
	var line strings.Builder
	count, safe := 0, safeRunes(false)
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
