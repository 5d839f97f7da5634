// Package names decides which names people may take, when two are the same,
// and what is left of a line of chat. Its functions are pure.
package names

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/holm-engine/holm/internal/names/safe"
)

const (
	// MaxRunes is the length of the longest name.
	MaxRunes = 20
	// maxBytes bounds the work spent on a name.
	maxBytes = 512
	// separators may stand between a name's letters and digits.
	separators = " -_'.・"
	// longVowel belongs to no script, and is written in Japanese.
	longVowel = 'ー'
)

var errLength = fmt.Errorf("a name must have 2 to %d characters", MaxRunes)

// Check returns a name as it is to be shown and stored, or says plainly why
// nobody may have it.
func Check(name string) (clean string, err error) {
	if len(name) > maxBytes {
		return "", errLength
	}
	if !utf8.ValidString(name) {
		return "", errors.New("a name must be UTF-8 text")
	}
	name = strings.TrimSpace(name)
	for _, r := range name {
		if safe.Invisible(r) || unicode.Is(unicode.Variation_Selector, r) {
			return "", fmt.Errorf("a name cannot have invisible or control characters, such as %U", r)
		}
	}
	clean = tidy(name)
	runes := []rune(clean)
	if n := len(runes); n == 0 || n > MaxRunes || n == 1 && !isCJK(runes[0]) {
		return "", errLength
	}
	if err := checkShape(runes); err != nil {
		return "", err
	}
	if err := checkScripts(runes); err != nil {
		return "", err
	}
	if posesAsLatin(clean) {
		return "", errors.New("a name cannot be made only of letters that pass for Latin ones")
	}
	return clean, nil
}

// tidy undoes the differences that keyboards make. Phones type curly apostrophes.
func tidy(name string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(norm.NFKC.String(name), "’", "'")), " ")
}

func checkShape(name []rune) error {
	errSeparator := errors.New("spaces and punctuation in a name must stand alone between letters or digits")
	last, marks, letters := ' ', 0, 0
	for _, r := range name {
		switch {
		case unicode.IsMark(r):
			if marks++; marks > safe.MaxMarks || r == last || !unicode.In(last, unicode.L, unicode.M) {
				return errors.New("a name has too many accents, or one that is not on a letter")
			}
		case unicode.IsLetter(r):
			marks, letters = 0, letters+1
		case '0' <= r && r <= '9':
		case !strings.ContainsRune(separators, r):
			return fmt.Errorf("a name cannot have %q; use letters, digits, spaces and - _ ' or a dot", r)
		case strings.ContainsRune(separators, last):
			return errSeparator
		}
		last = r
	}
	if strings.ContainsRune(separators, last) {
		return errSeparator
	}
	if letters == 0 {
		return errors.New("a name must have a letter")
	}
	return nil
}

func isCJK(r rune) bool {
	return r == longVowel || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo)
}

func checkScripts(name []rune) error {
	first := ""
	for _, r := range name {
		if r < utf8.RuneSelf && !unicode.IsLetter(r) || r == '・' || unicode.Is(unicode.Inherited, r) {
			continue
		}
		switch script := scriptOf(r); {
		case script == "Common":
			return fmt.Errorf("a name cannot have %q, which belongs to no alphabet", r)
		case first == "":
			first = script
		case script != first:
			return fmt.Errorf("a name cannot mix alphabets, and this one has %s and %s letters", first, script)
		}
	}
	return nil
}

// scriptOf counts the scripts that are written together in East Asia as one.
func scriptOf(r rune) string {
	switch {
	case unicode.Is(unicode.Latin, r):
		return "Latin"
	case isCJK(r):
		return "East Asian"
	}
	for name, table := range unicode.Scripts {
		if unicode.Is(table, r) {
			return name
		}
	}
	return "Common"
}
