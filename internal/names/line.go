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

func keepSafe(text string, maxRunes int) string {
	var line strings.Builder
	count, marks := 0, 0
	for _, r := range strings.ToValidUTF8(text, "\uFFFD") {
		if count >= maxRunes {
			break
		}
		switch {
		case unicode.IsSpace(r):
			if count == 0 {
				continue
			}
			if invisible(r) {
				r = ' '
			}
			marks = 0
		// Persian, Indic scripts and emoji need the two joiners.
		case r == '\u200c' || r == '\u200d' || unicode.IsMark(r) && !invisible(r):
			if marks++; marks > maxMarks || count == 0 {
				continue
			}
		case invisible(r):
			continue
		default:
			marks = 0
		}
		line.WriteRune(r)
		count++
	}
	return strings.TrimSpace(line.String())
}
