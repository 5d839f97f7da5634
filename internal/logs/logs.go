// Package logs writes a server's log, and keeps secrets out of it.
package logs

import (
	"fmt"
	"io"
	"log/slog"
	"regexp"
	"slices"
	"strings"
)

const (
	hidden = "***"
	// shortestSecret is the least that is looked for in all text. To hide a common word everywhere would give it away.
	shortestSecret = 8
)

var (
	secretKeys = []string{"password", "token", "ticket", "secret"}
	// A URL's user with no password is a token to NATS, so all before the @ goes.
	urlUser     = regexp.MustCompile(`(://)[^\s/]*@`)
	secretParam = regexp.MustCompile(`(?i)\b((?:` + strings.Join(secretKeys, "|") + `)=)[^\s&"]+`)
)

// Scrub hides the given secrets in a text, and the credentials of any URL.
func Scrub(text string, secrets ...string) string {
	for _, s := range secrets {
		if len(s) >= shortestSecret {
			text = strings.ReplaceAll(text, s, hidden)
		}
	}
	if strings.Contains(text, "://") {
		text = urlUser.ReplaceAllString(text, "${1}"+hidden+"@")
	}
	if strings.Contains(text, "=") {
		text = secretParam.ReplaceAllString(text, "${1}"+hidden)
	}
	return text
}

// Config says how a log is written.
type Config struct {
	JSON    bool
	Level   slog.Level
	Secrets []string
}

// New returns a log that writes one line for each event.
func (c Config) New(out io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: c.Level, ReplaceAttr: c.ScrubAttr}
	if c.JSON {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}

// ScrubAttr is a [slog.HandlerOptions.ReplaceAttr] that hides secrets.
func (c Config) ScrubAttr(_ []string, a slog.Attr) slog.Attr {
	if slices.Contains(secretKeys, a.Key) {
		return slog.String(a.Key, hidden)
	}
	if kind := a.Value.Kind(); kind == slog.KindString || kind == slog.KindAny {
		text := fmt.Sprint(a.Value.Any())
		if clean := Scrub(text, c.Secrets...); clean != text {
			return slog.String(a.Key, clean)
		}
	}
	return a
}
