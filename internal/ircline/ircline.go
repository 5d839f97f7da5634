// Package ircline is what Holm's IRC server, its relay and its client share: lines
// that are safe to send, text that is safe to show, and networks' addresses.
package ircline

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/ergochat/irc-go/ircfmt"
	"github.com/ergochat/irc-go/ircmsg"
	"github.com/ergochat/irc-go/ircreader"

	"github.com/holm-engine/holm/internal/names/safe"
)

// Max is the most bytes in a line, with its ending and without its tags.
const Max = 512

// ErrTooLong is the error of a line past [Max]. The next can still be read.
var ErrTooLong = errors.New("the line is too long")

// A Reader reads lines.
type Reader struct{ lines *ircreader.Reader }

// NewReader returns a reader that gives up on a line of more than 9 KiB.
func NewReader(r io.Reader) Reader { return Reader{ircreader.NewIRCReader(r)} }

// Read returns the next line. One that is empty or malformed has no command, so that it still counts against a rate.
func (r Reader) Read() (ircmsg.Message, error) {
	line, err := r.lines.ReadLine()
	if err != nil {
		return ircmsg.Message{}, err
	}
	m, err := ircmsg.ParseLineStrict(string(line), false, Max)
	switch {
	case errors.Is(err, ircmsg.ErrorBodyTooLong), errors.Is(err, ircmsg.ErrorTagsTooLong):
		return m, ErrTooLong
	case err != nil:
		return ircmsg.Message{}, nil //nolint:nilerr // see above
	}
	return m, nil
}

// Param returns a line's parameter, or "" if it has too few.
func Param(m ircmsg.Message, i int) string {
	if i < 0 || i >= len(m.Params) {
		return ""
	}
	return m.Params[i]
}

var unbroken = strings.NewReplacer("\r", " ", "\n", " ", "\x00", " ")

// maxWord keeps a parameter that is echoed from crowding out the rest of its line.
const maxWord = 200

// Format returns exactly one line of UTF-8, whatever it is given. The last
// parameter is cut to fit, and any other that is not one word becomes a star.
func Format(source, command string, params ...string) []byte {
	m := ircmsg.Message{Source: strings.ReplaceAll(whole(source), " ", "_"), Command: command}
	for i, p := range params {
		if p = whole(p); i < len(params)-1 && (p == "" || p[0] == ':' || len(p) > maxWord || strings.Contains(p, " ")) {
			p = "*"
		}
		m.Params = append(m.Params, p)
	}
	// Simple clients look for the colon before any text.
	if len(params) > 1 && command != "JOIN" && command != "MODE" {
		m.ForceTrailing()
	}
	line, _ := m.LineBytesStrict(false, Max) // the only error left is that it was cut
	return line
}

func whole(text string) string { return unbroken.Replace(strings.ToValidUTF8(text, "\uFFFD")) }

// Cut parts text into pieces of at most size bytes: at a space if one is near the end, and never within a character.
func Cut(text string, size int) (pieces []string) {
	for size = max(size, utf8.UTFMax); len(text) > size; {
		end := size
		for end > size-utf8.UTFMax+1 && !utf8.RuneStart(text[end]) {
			end--
		}
		if space := strings.LastIndexByte(text[:end], ' '); space > size/2 {
			end = space + 1
		}
		pieces, text = append(pieces, text[:end]), text[end:]
	}
	return append(pieces, text)
}

// Lines returns as many lines as it takes to carry the last parameter whole. spare is how
// many bytes each leaves for the source that a server will add.
func Lines(source string, spare int, command string, params ...string) (lines []byte) {
	head, text := params[:len(params)-1:len(params)-1], whole(params[len(params)-1])
	for _, piece := range Cut(text, Max-spare-len(Format(source, command, append(head, "")...))) {
		lines = append(lines, Format(source, command, append(head, piece)...)...)
	}
	return lines
}

// Text returns what a PRIVMSG or NOTICE says, as one plain line. An action is put
// between stars, and any other CTCP request says nothing.
func Text(param string) string {
	clean := func(s string) string { return safe.Line(ircfmt.Strip(s), Max) }
	if action, ok := strings.CutPrefix(param, "\x01ACTION "); ok {
		return "*" + clean(action) + "*"
	} else if strings.HasPrefix(param, "\x01") {
		return ""
	}
	return clean(param)
}
