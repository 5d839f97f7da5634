package names

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/holm-engine/holm/internal/names/safe"
)

// CleanLine returns text as one safe line of at most maxRunes characters: valid
// UTF-8 in NFC, trimmed, with no control, line-break or direction-override
// character, and only a few combining marks on a letter. Breaks become spaces.
func CleanLine(text string, maxRunes int) string {
	// Composing comes between two passes: what the first drops may have kept
	// letters and marks apart, and composing can split one mark into two.
	text = safe.Line(text, len(text))
	return safe.Line(norm.NFC.String(text), maxRunes)
}

// CleanText is like [CleanLine] for text of several lines, each ended by \n alone. It keeps
// tabs and spaces as they are, so that code keeps its indentation.
func CleanText(text string) string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	return strings.Map(safe.Runes(true), norm.NFC.String(strings.Map(safe.Runes(true), text)))
}
