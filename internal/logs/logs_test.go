package logs

import (
	"errors"
	"log/slog"
	"strings"
	"testing"
)

func TestSecretsNeverReachALog(t *testing.T) {
	for _, json := range []bool{false, true} {
		var out strings.Builder
		log := Config{JSON: json, Secrets: []string{`a "SECRET" one`, "the"}}.New(&out).With("db", "postgres://me:SECRET@host/world")
		log.Info(`the message has a "SECRET" one`, "password", "SECRET", slog.Group("g", "token", "SECRET"),
			"error", errors.New("dial nats://SECRET@host, then postgres://host/?password=SECRET&sslmode=off"), "players", 3)
		log.Debug("SECRET")
		text := out.String()
		if strings.Contains(text, "SECRET") || strings.Count(text, "\n") != 1 || json != strings.Contains(text, `"players":3`) {
			t.Errorf("the log is %s", text)
		}
		for _, kept := range []string{"the message has", "@host/world", "&sslmode=off", "INFO"} {
			if !strings.Contains(text, kept) {
				t.Errorf("%q is missing from %s", kept, text)
			}
		}
	}
}
