package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Key returns what two names share if they differ only by case or by letters
// that look alike, as in Unicode's UTS #39. It is not for showing.
//
// Keys are stored, so a change to them needs a migration.
func Key(name string) string {
	key := norm.NFD.String(cases.Fold().String(tidy(name)))
	// A letter's look-alike may have a look-alike in its other case: ı, i, I, l.
	for range 3 {
		var next strings.Builder
		for _, r := range key {
			next.WriteString(strings.ToLower(lookAlike(r)))
		}
		key = next.String()
	}
	// A dot above hides in the dot of an i or a j.
	return norm.NFC.String(strings.NewReplacer("l\u0307", "l", "j\u0307", "j").Replace(norm.NFD.String(key)))
}

// lookAlike returns what a folded letter passes for in either of its cases,
// preferring Latin.
func lookAlike(r rune) string {
	upper := confusables.Skeleton(string(unicode.ToUpper(r)))
	lower := confusables.Skeleton(string(r))
	if r == 'm' || !isASCII(upper) && isASCII(lower) {
		return lower // Only the small m looks like rn.
	}
	return upper
}

func isASCII(s string) bool { return utf8.RuneCountInString(s) == len(s) }

// posesAsLatin finds the names that one key cannot cover. The Greek ν passes for
// v and its capital for N, so a name that reads as Latin may have another's key.
func posesAsLatin(name string) bool {
	looks := confusables.Skeleton(name)
	return isASCII(looks) && Key(looks) != Key(name)
}
