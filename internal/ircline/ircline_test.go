package ircline

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"
)

// Whatever the text, it goes out as lines of the one command, which together hold all of it.
func FuzzLines(f *testing.F) {
	for _, text := range []string{"hi", "a\r\nQUIT :now", "a\nb\x00c", ":colon", "\xff\xfe", strings.Repeat("語", 600), strings.Repeat("🙂 é", 300)} {
		f.Add("#world", text)
		f.Add(text, "hi")
	}
	f.Fuzz(func(t *testing.T, target, text string) {
		var carried string
		for line := range bytes.Lines(Lines("ada!player@holm.irc", 0, "PRIVMSG", target, text)) {
			m, err := NewReader(bytes.NewReader(line)).Read()
			if err != nil || len(line) > Max || !utf8.Valid(line) || m.Command != "PRIVMSG" || len(m.Params) != 2 {
				t.Fatalf("%q reads as %+v, %v", line, m, err)
			}
			carried += m.Params[1]
		}
		if carried != whole(text) {
			t.Errorf("%q was carried as %q", text, carried)
		}
	})
}

func TestText(t *testing.T) {
	for param, want := range map[string]string{
		"\x02bold\x02 \x0304,12red\x0f": "bold red", "\x01ACTION waves\x01": "*waves*", "\x01VERSION\x01": "",
		"a\u202eb\u2028c": "ab c", "caf\xe9": "caf\uFFFD",
	} {
		if got := Text(param); got != want {
			t.Errorf("%q shows as %q, want %q", param, got, want)
		}
	}
}

func TestParseNetwork(t *testing.T) {
	for typed, want := range map[string]string{
		"  IRC.Example.org  ": "ircs://irc.example.org:6697", "example.org:6667": "irc://example.org:6667", "example.org:7000": "ircs://example.org:7000",
		"irc://[::1]/": "irc://[::1]:6667", "ircs://example.org:6667": "ircs://example.org:6667",
		"": "", "http://example.org": "", "example.org:0": "", "example.org:70000": "", "a@example.org": "", "example.org/#chat": "", "#chat": "",
	} {
		if n, err := ParseNetwork(typed); (err != nil) != (want == "") || err == nil && n.String() != want {
			t.Errorf("%q is %v, %v; want %q", typed, n, err, want)
		}
	}
}
