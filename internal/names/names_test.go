package names_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/holm-engine/holm/internal/names"
)

func TestRealNamesAreAccepted(t *testing.T) {
	for typed, want := range map[string]string{
		"  Ada   Lee\n": "Ada Lee", "Jose\u0301": "José", "O’Brien": "O'Brien", "Ａｄａ": "Ada",
	} {
		if got, err := names.Check(typed); got != want || err != nil {
			t.Errorf("Check(%q) = %q, %v; want %q", typed, got, err, want)
		}
	}
	for _, name := range []string{
		"Al", "bot-17", "Zoë", "Łukasz", "Nguyễn Văn", "Straße", "İpek", "Işık", "Søren", "Þór", "Наташа", "Егор", "Вера", "Ігор",
		"Αλέξης", "Νίκος", "Άννα", "李", "田中さくら", "ルーク", "佐々木", "김민준", "محمد", "שרה", "प्रिया", "น้อง", strings.Repeat("я", 20),
	} {
		if got, err := names.Check(name); got != name || err != nil {
			t.Errorf("Check(%q) = %q, %v", name, got, err)
		}
	}
}

func TestBadNamesGetTheirReason(t *testing.T) {
	for reason, list := range map[string][]string{
		"2 to 20":      {"", "  ", "A", strings.Repeat("a", 21), strings.Repeat("a", 1<<20)},
		"invisible":    {"Ad\u200bmin", "\u202enimdA", "A\x00b", "A\nb", "\u3164\u3164", "Ad\u034fmin", "Ada\ufe0f", "A\u00adb", "\ufeffAda"},
		"mix":          {"Аdmin", "Aδa"},
		"UTF-8":        {"Ad\xffa"},
		"cannot have":  {"<b>", "a@b", "Ada😀", "aʹb"},
		"between":      {"-Ada", "Ada.", "A--a"},
		"accents":      {"\u0301ab", "q\u0301\u0301", "q\u0300\u0301\u0302\u0303\u0304"},
		"a letter":     {"1234"},
		"pass for Lat": {"νιο"},
	} {
		for _, name := range list {
			if _, err := names.Check(name); err == nil || !strings.Contains(err.Error(), reason) {
				t.Errorf("Check(%.30q) = %v; want %q", name, err, reason)
			}
		}
	}
}

func TestKeys(t *testing.T) {
	groups := [][]string{
		{"Bill", "BILL", "BiII", "bi11", "Ｂｉｌｌ", "Bıll", "BİLL"},
		{"Bob", "B0B", "ВОВ", "Вов", "ΒΟΒ"},
		{"modern", "MODERN", "rnodern", "modem"},
		{"Cop", "Сор"},
		{"Straße", "STRASSE"},
		{"José", "JOSE\u0301"},
		{"Jose"},
		{"Наташа", "НАТАША"},
		{"Νίκος", "ΝΊΚΟΣ"},
		{"カー", "力一"},
		{"bot-1-1"}, {"bot-11"}, {"bot-12"}, {"李"}, {"林"},
	}
	owners := map[string]string{}
	for _, group := range groups {
		key := names.Key(group[0])
		if other, taken := owners[key]; taken {
			t.Errorf("%q and %q share a key", other, group[0])
		}
		owners[key] = group[0]
		for _, name := range group[1:] {
			if got := names.Key(name); got != key {
				t.Errorf("%q has the key %q, and %q has %q", name, got, group[0], key)
			}
		}
	}
}

func TestCleanLine(t *testing.T) {
	for text, want := range map[string]string{
		"  hi\r\nQUIT ":                    "hi  QUIT",
		"a\u202eb\u2066c\x1b\x00d\u2028e":  "abcd e",
		"Привет, e\u0301":                  "Привет, é",
		"a\xffb":                           "a\uFFFDb",
		"q" + strings.Repeat("\u0301", 99): "q" + strings.Repeat("\u0301", 4),
		"👩\u200d🚀":                         "👩\u200d🚀",
		strings.Repeat("я", 50):            strings.Repeat("я", 12),
		"\u200b\u200d\u3164 ":              "",
	} {
		if got := names.CleanLine(text, 12); got != want {
			t.Errorf("CleanLine(%q) = %q; want %q", text, got, want)
		}
	}
}

func TestAnyLineComesOutClean(t *testing.T) {
	parts := []string{"a", "e", " ", "\n", "\u0085", "\xc3", "\u0301", "\u0344", "\u0323", "\u200d", "\u202e", "\u034f", "ᄀ", "ᅡ", "\u2000", "я"}
	dice := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		text := ""
		for range dice.IntN(40) {
			text += parts[dice.IntN(len(parts))]
		}
		got := names.CleanLine(text, 10)
		unsafe := strings.ContainsFunc(got, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) })
		if unsafe || !utf8.ValidString(got) || !norm.NFC.IsNormalString(got) || utf8.RuneCountInString(got) > 10 || names.CleanLine(got, 10) != got {
			t.Fatalf("CleanLine(%+q) = %+q", text, got)
		}
	}
}

func TestEveryCommonLetterIsAcceptedAndHasNoCase(t *testing.T) {
	for _, r := range "abcdefghijklmnopqrstuvwxyzàçèéíñóöüåøæœłðþßığşабвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґўђјљњћџ" {
		lower, upper := strings.Repeat(string(r), 2), strings.Repeat(string(unicode.ToUpper(r)), 2)
		for _, name := range []string{lower, upper} {
			if _, err := names.Check(name); err != nil || names.Key(name) != names.Key(lower) {
				t.Errorf("%q: %v; its key is %q, and %q in lower case", name, err, names.Key(name), names.Key(lower))
			}
		}
	}
}
