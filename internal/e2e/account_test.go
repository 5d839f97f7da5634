//go:build linux && !noclient

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// TestAGuestsWholeLife goes from guest to account, through a ban and a lost password, to deletion.
func TestAGuestsWholeLife(t *testing.T) {
	save := t.TempDir() + "/world.db"
	s, b := serve(t, "--db", save, "--guests", "--registration", "invite"), newBrowser(t, 400, 600)
	admin := func(args ...string) string {
		t.Helper()
		out, err := holm(t, append(append([]string{"admin"}, args...), "--db", save)...).Output()
		if err != nil {
			t.Fatalf("holm admin %s: %v", args, err)
		}
		return strings.TrimSpace(string(out))
	}
	p := b.open(s.url)
	submit := func(screen string, fields ...string) {
		t.Helper()
		p.onScreen(screen)
		for i := 0; i < len(fields); i += 2 {
			p.fill(fields[i], fields[i+1])
			p.tap("Enter")
		}
	}
	p.control("guest")
	p.press("guest")
	submit("make", "character", "Wren")
	p.settled()
	admin("kick", "Wren", "--reason", "bedtime")
	p.told("bedtime")

	run(b, chromedp.Reload())
	p.press("guest")
	p.control("character/0")
	p.press("own")
	p.onScreen("account")
	p.press("upgrade")
	submit("upgrade", "account", "wren", "password", "soon forgotten", "code", admin("invite"))
	p.press("character/0")
	p.settled()
	admin("ban", "@wren", "1h", "--reason", "spam")
	p.told("banned until")
	admin("unban", "Wren")

	p.press("forgot")
	submit("reset", "code", admin("reset-code", "wren"), "new", "second password")
	p.press("own")
	p.press("change")
	submit("password", "old", "second password", "new", password)
	p.told("changed")
	p.press("export")
	p.told("downloads")
	if export := admin("export", "wren"); !strings.Contains(export, `"name": "Wren"`) {
		t.Errorf("the export is %s", export)
	}
	p.press("delete")
	submit("delete", "password", password)
	p.told("has been deleted")
}
