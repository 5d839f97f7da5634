//go:build linux && !noclient

package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/holm-engine/holm/bot"
)

// An officer uses the panel in a tab of its own.
type officer struct{ *browser }

// until waits for an expression to be true. It may be asked while a page is loading.
func (o officer) until(expression string) {
	o.t.Helper()
	if !eventually(func() bool {
		met, err := chromedp.Run(o.ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && !!(`+expression+`)`))
		return err == nil && met
	}) {
		o.t.Fatalf("%s never held on:\n%s", expression, run(o.browser, chromedp.Evaluate[string]("document.body.innerText")))
	}
}

func (o officer) reads(selector, text string) {
	o.t.Helper()
	o.until(fmt.Sprintf("document.querySelector(%q)?.textContent.includes(%q)", selector, text))
}

func (o officer) press(selector string) {
	o.t.Helper()
	o.until(fmt.Sprintf("document.querySelector(%q)", selector))
	run(o.browser, chromedp.Click(chromedp.CSS(selector)))
}

func (o officer) fill(selector, text string) {
	o.t.Helper()
	o.press(selector)
	o.until("(document.activeElement.select(), true)")
	o.write(text)
}

func TestASwordIsChangedAndAPlayerBannedInThePanel(t *testing.T) {
	dir := gameWith(t, "meadow", map[string]string{"scripts/shortcuts.lua": shortcuts})
	s, game := serve(t, dir), newBrowser(t, 760, 600)
	p := game.open(s.url)
	p.register("Bo")
	p.say("/kit wooden_sword 1")
	p.tap("KeyB")
	damageIs := func(n string) {
		t.Helper()
		call(game, page.BringToFront, cdp.Empty{})
		game.hover(p.control(fmt.Sprint("slot/", p.holds("wooden_sword").Slot)))
		p.tipped("Damage: " + n)
	}
	damageIs("6")

	join(s, "Ada")
	if out, err := holm(t, "admin", "role", "Ada", "admin", "--db", s.args[slices.Index(s.args, "--db")+1]).CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	o := officer{newBrowser(t, 390, 800)}
	o.open(s.url + "admin/defs/item/wooden_sword")
	o.fill("[name=name]", "Ada")
	o.fill("[name=password]", password)
	o.press("main button")
	o.fill(`[name="v/stats/damage"]`, "47")
	o.press("button[value=save]")
	o.reads(".notice", "Saved")
	if file, err := os.ReadFile(filepath.Join(dir, "defs", "gear.toml")); !strings.Contains(string(file), "damage = 47,") {
		t.Fatalf("the file is %s, %v", file, err)
	}
	damageIs("47")

	call(o.browser, page.BringToFront, cdp.Empty{})
	for _, path := range []string{"", "accounts", "accounts/1", "accounts/characters/1", "bans", "logs/audit", "items", "items/kinds/wooden_sword", "backups", "acts", "map"} {
		o.open(s.url + "admin/" + path)
		o.until("document.querySelector('header') && document.documentElement.scrollWidth <= innerWidth")
	}
	// The map keeps up by itself.
	join(s, "Cy")
	o.reads("#pins", "Cy")

	o.press(`#players a[href="accounts/characters/1"]`)
	o.press("#ban summary")
	o.fill("#ban [name=time]", "7d")
	o.fill("#ban [name=reason]", "too sharp")
	o.press("#ban button")
	o.reads(".notice", "anned")

	call(game, page.BringToFront, cdp.Empty{})
	p.told("too sharp")
	run(game, chromedp.Reload())
	p.credentials("Bo")
	p.tap("Enter")
	p.told("banned until")
	friend{t: t}.do(func(ctx context.Context) error {
		if _, err := bot.Join(ctx, s.url, bot.Config{Account: "Bo", Password: password}); err == nil || !strings.Contains(err.Error(), "banned") {
			t.Errorf("logging in again gave %v", err)
		}
		return nil
	})
}
