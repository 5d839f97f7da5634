//go:build !js

package server

import (
	"fmt"
	"html"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/need"
	"github.com/holm-engine/holm/internal/server/staff"
	"github.com/holm-engine/holm/internal/sim"
)

// shipped is a copy of a game that ships, with a script added.
func shipped(t *testing.T, game, script string) Config {
	t.Helper()
	cfg, dir := meadow(t), t.TempDir()
	files := os.DirFS(dir)
	err := os.CopyFS(dir, os.DirFS(filepath.Join(need.Root(), "games", game)))
	if err == nil && script != "" {
		err = os.WriteFile(filepath.Join(dir, "scripts", "added.lua"), []byte(script), 0o600)
	}
	if err == nil {
		cfg.Game, err = content.Load(files)
	}
	if err != nil {
		t.Fatal(err)
	}
	cfg.Files, cfg.Backups.Folder = files, t.TempDir()
	return cfg
}

func TestADayInThePanel(t *testing.T) {
	const markup = `<script>alert("x")</script>`
	s := serve(t, shipped(t, "meadow", `holm.command("trip", function(player, text) error("tripped on " .. text) end)`))
	u, bo, cy := s.staffSurfer("ada", "admin"), s.bot(s.URL(), "Bo"), s.bot(s.URL(), "Cy")
	do := func(act string, fields ...string) {
		t.Helper()
		u.want(u.submit("acts/"+act, fields...), http.StatusSeeOther)
	}

	do("announce", "text", "Supper at six", "back", "./")
	u.want(u.get(""), http.StatusOK, `class="notice"`, "<b>2</b>playing")
	s.ok(bo.WaitFor(s.ctx, func() bool { return strings.Contains(fmt.Sprint(bo.Heard()), "Supper at six") }))
	u.want(u.submit("acts/give", "character", "Bo", "item", "con"), http.StatusUnprocessableEntity, `value="con"`)
	do("give", "character", "Bo", "item", "coin", "count", "1234")
	found := u.want(u.get("accounts?search=BO"), http.StatusOK)
	if strings.Contains(found.body, ">Cy<") {
		t.Error("a search for Bo finds Cy")
	}
	bag := u.await(u.find(found, `href="(accounts/characters/\d+)"`), "items/kinds/coin")
	u.want(u.get(u.find(bag, `(?s)items/kinds/coin.*?href="(items/history[^"]+)"`)), http.StatusOK, "coin</a> made", "<bdi>Bo</bdi>")
	u.want(u.get("items/kinds/coin"), http.StatusOK, "1,234", "<bdi>Bo</bdi>")
	u.want(u.get("items"), http.StatusOK, "Money: Coin")

	s.ok(bo.Say(s.ctx, markup), bo.Say(s.ctx, "/trip "+markup), bo.Say(s.ctx, "/trip "+markup))
	u.await("logs/chat?search=alert", markup)
	s.typeIn(cy, "/report Bo "+markup, "eport")
	u.await("reports", markup)
	do("mute", "who", "Bo", "time", "1h", "reason", markup)
	u.want(u.await("errors", "× 2"), http.StatusOK, "added.lua:1", markup)
	u.await("map", ">Bo</text>")
	u.want(u.get("reports/1"), http.StatusOK, "<bdi>Bo</bdi></a></b> <bdi>"+markup)
	do("backup")
	u.want(u.get(u.find(u.get("backups"), `href="(backups/\d+)"`)), http.StatusOK, "SQLite format 3")
	u.want(u.submit("acts/export", "account", "Bo"), http.StatusOK, `"name": "Bo"`)

	// Every link leads to a page, on which what people typed is text.
	link, seen := regexp.MustCompile(`<(?:a|image) [^>]*href="(?:\./)?([^."][^"]*)"`), map[string]bool{}
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		p := u.get(queue[0])
		if p.status != http.StatusOK || strings.HasPrefix(p.header.Get("Content-Type"), "text/html") && strings.Contains(p.body, "<script>") {
			t.Fatalf("%s answers %d:\n%s", queue[0], p.status, p.body)
		}
		for _, match := range link.FindAllStringSubmatch(p.body, -1) {
			if to := html.UnescapeString(match[1]); !seen[to] && !strings.HasPrefix(to, "defs/") {
				seen[to], queue = true, append(queue, to)
			}
		}
	}
	if len(seen) < 30 {
		t.Errorf("only %d pages were reached", len(seen))
	}

	do("resolve", "number", "1", "note", "muted him")
	u.want(u.get("reports?closed=1"), http.StatusOK, "closed by")
	u.want(u.submit("errors/clear"), http.StatusSeeOther)
	u.want(u.get("errors"), http.StatusOK, "No handler has failed")
	do("reload")
	for _, deed := range []string{"sign in", "download the backup", "clear the script errors", "mute Bo 1h"} {
		s.wantLogged(staff.AuditLog, deed, deed)
	}
	if figures := s.figures(); figures.Received == 0 || figures.Sent <= figures.Received {
		t.Errorf("%d bytes were sent and %d received", figures.Sent, figures.Received)
	}

	// A flood of failures is bounded.
	for i := range 500 {
		s.panel.Failed("meadow", sim.Report{Handler: "flood", Text: fmt.Sprint(i, strings.Repeat("é", 5000))}, "")
	}
	if n := strings.Count(u.await("errors", "flood").body, "during flood"); n > 200 {
		t.Errorf("%d errors are listed", n)
	}
}

func TestChartsAddUpWhatWasRecorded(t *testing.T) {
	s := serve(t, meadow(t))
	u, now := s.staffSurfer("ada", "builder"), time.Now()
	exec := func(query string, args ...any) {
		_, err := s.db.Write.ExecContext(s.ctx, query, args...)
		s.ok(err)
	}
	// Two processes measured the same moment, three hours ago.
	for _, players := range []int{30, 45} {
		exec(`INSERT INTO samples VALUES ($1, $2, 900, 5000, 2000, 30000, 150000, 1000)`, now.Add(-3*time.Hour).Unix(), players)
	}
	u.want(u.get("?span=day"), http.StatusOK, "<span>80</span>", "<span>400 kB</span>", " 6.2L")
	if p := u.get("?span=hour"); strings.Contains(p.body, "400 kB") {
		t.Error("the last hour shows what was measured before it")
	}

	// There were 100 coins before the day began, and 400 later. Now there are 200.
	exec(`INSERT INTO ledger VALUES ('elsewhere', 'old_coin', 500, 300)`)
	exec(`INSERT INTO totals VALUES ('old_coin', $1, 100), ('old_coin', $2, 400)`, now.Add(-72*time.Hour).Unix(), now.Add(-12*time.Hour).Unix())
	u.want(u.get("items/kinds/old_coin"), http.StatusOK, "<b>+100</b>", "M0.0 75.0", "L400.0 0.0", "L600.0 50.0")

	// A start notes the totals.
	s.stop()
	s = serve(t, s.cfg)
	s.until("the total to be noted", func() bool {
		return s.db.Read.QueryRowContext(s.ctx, `SELECT hour FROM totals WHERE proto = 'old_coin' AND count = 200`).Scan(new(int64)) == nil
	})
}

func TestTheMapShowsEachKindOfZone(t *testing.T) {
	for game, money := range map[string]string{"meadow": "Money: Coin", "frontier": "Goods", "starfield": "Money: Credit"} {
		t.Run(game, func(t *testing.T) {
			s := serve(t, shipped(t, game, ""))
			s.staffBot("Ada", "moderator")
			u := s.surfer().signIn("Ada")
			u.want(u.get("items"), http.StatusOK, money)
			p := u.await("map", ">Ada</text>")
			if game == "starfield" {
				u.want(p, http.StatusOK, `class="rim"`)
				return
			}
			ground, err := png.Decode(strings.NewReader(u.get(u.find(p, `<image href="([^"]+)"`)).body))
			s.ok(err)
			if _, _, _, alpha := ground.At(ground.Bounds().Dx()/2, ground.Bounds().Dy()/2).RGBA(); alpha == 0 {
				t.Error("the middle of the map is blank")
			}
		})
	}
}
