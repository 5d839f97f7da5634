package convert

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/holm-engine/holm/internal/formats/grpg"
)

const (
	// maxSlug leaves room in a name for a kind and an id.
	maxSlug = 40
	// maxText bounds a title or a prompt, in characters.
	maxText = 60
)

var (
	notName = regexp.MustCompile(`[^a-z0-9]+`)
	// Windows cannot have files of these names.
	deviceName = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)
	// These letters do not decompose into a plain one and an accent.
	plainLetters = strings.NewReplacer("ø", "o", "æ", "ae", "œ", "oe", "ß", "ss", "đ", "d", "ð", "d", "ł", "l", "þ", "th", "ı", "i", "'", "", "’", "")
)

// slug spells a name with lower-case letters, digits and _. It may leave nothing.
func slug(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFKD.String(strings.ToLower(name)))
	name = strings.Trim(notName.ReplaceAllString(plainLetters.Replace(name), "_"), "_")
	return strings.TrimRight(name[:min(len(name), maxSlug)], "_")
}

// A namespace hands out each name once.
type namespace map[string]bool

func (ns namespace) claim(kind string, h grpg.Head) string {
	name := slug(h.Name)
	switch {
	case name == "":
		name = fmt.Sprintf("%s_%d", kind, h.ID)
	case name[0] <= '9' || deviceName.MatchString(name):
		name = kind + "_" + name
	}
	if ns[name] {
		name = fmt.Sprintf("%s_%s_%d", name, kind, h.ID)
	}
	for ns[name] {
		name += "_"
	}
	ns[name] = true
	return name
}

// showable makes any bytes into one short line of text.
func showable(s string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(s, "\uFFFD"), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	runes := []rune(strings.Join(words, " "))
	return strings.TrimSpace(string(runes[:min(len(runes), maxText)]))
}

// title turns "berry_bush" into "Berry bush". A blank original gives way to Holm's name.
func title(original, name string) string {
	s := showable(strings.ReplaceAll(original, "_", " "))
	if s == "" {
		s = showable(strings.ReplaceAll(name, "_", " "))
	}
	first, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(first)) + s[size:]
}

// quote makes a TOML string of text that is showable.
func quote(s string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(s) + `"`
}
