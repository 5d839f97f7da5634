package names_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/holm-engine/holm/internal/names"
)

func FuzzNamesAndLines(f *testing.F) {
	for _, seed := range []string{"  Ada   Lee\n", "Jose\u0301", "Ａｄａ", "Наташа", "田中さくら", "प्रिया", "\u202eAd\u200bmin", "👩\u200d🚀 \xff", "ᄀ\u034fᅡ"} {
		f.Add(seed)
	}
	unsafe := func(text string) bool {
		return !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) })
	}
	f.Fuzz(func(t *testing.T, text string) {
		if line := names.CleanLine(text, 30); unsafe(line) || utf8.RuneCountInString(line) > 30 || names.CleanLine(line, 30) != line {
			t.Errorf("CleanLine(%+q) = %+q", text, line)
		}
		key := names.Key(text)
		name, err := names.Check(text)
		if err != nil {
			if unsafe(err.Error()) {
				t.Errorf("Check(%+q) says %+q", text, err)
			}
			return
		}
		if again, err := names.Check(name); unsafe(name) || again != name || err != nil || names.Key(name) == "" {
			t.Errorf("%+q, with the key %+q, became %+q and then %+q, %v", text, key, name, again, err)
		}
	})
}
