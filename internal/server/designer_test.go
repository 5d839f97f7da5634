//go:build !js

package server

import (
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/staff"
)

// A designing is a builder's browser, at a copy of meadow whose gear was saved by Notepad.
type designing struct {
	running
	client http.Client
}

func design(t *testing.T) *designing {
	cfg, dir := meadow(t), filepath.Join(t.TempDir(), "mon café")
	cfg.Files, cfg.Editing.Dir = os.DirFS(dir), dir
	d := &designing{running: running{t: t}}
	d.ok(os.CopyFS(dir, games.Meadow()))
	gear, err := os.ReadFile(filepath.Join(dir, "defs", "gear.toml"))
	d.ok(err, os.Remove(filepath.Join(dir, "defs", "gear.toml")))
	d.ok(os.WriteFile(filepath.Join(dir, gearFile), []byte("\uFEFF"+strings.ReplaceAll(string(gear), "\n", "\r\n")), 0o666))
	cfg.Game, err = content.Load(cfg.Files)
	d.ok(err)
	return signInToDesign(t, cfg)
}

func signInToDesign(t *testing.T, cfg Config) *designing {
	d := &designing{running: serve(t, cfg)}
	d.account("bea")
	d.client.Jar, _ = cookiejar.New(nil)
	d.ok(d.setRole("bea", "builder"))
	d.open("sign-in").press("", "name=bea", "password=long enough").want(http.StatusOK, "Designer")
	return d
}

const gearFile = "defs/Épées and gear.TOML"

func (d *designing) read(file string) string {
	text, err := os.ReadFile(filepath.Join(d.cfg.Editing.Dir, file))
	d.ok(err)
	return string(text)
}

func (d *designing) replace(file, old, text string) {
	d.ok(os.WriteFile(filepath.Join(d.cfg.Editing.Dir, file), []byte(strings.Replace(d.read(file), old, text, 1)), 0o666))
}

// A designPage has a page's words, its links, and what its last form would post.
type designPage struct {
	*designing
	status       int
	text, action string
	links        []string
	fields       url.Values
}

func (d *designing) open(path string) *designPage {
	return d.page(d.client.Get(d.URL() + "/admin/" + path))
}

func (d *designing) page(resp *http.Response, err error) *designPage {
	d.ok(err)
	defer resp.Body.Close()
	root, err := html.Parse(resp.Body)
	d.ok(err)
	p := &designPage{designing: d, status: resp.StatusCode}
	var words []string
	for n := range root.Descendants() {
		attr := map[string]string{}
		for _, a := range n.Attr {
			attr[a.Key] = a.Val
		}
		_, checked := attr["checked"]
		_, selected := attr["selected"]
		switch {
		case n.Type == html.TextNode:
			words = append(words, strings.Fields(n.Data)...)
		case n.Data == "a":
			p.links = append(p.links, attr["href"])
		case n.Data == "form":
			p.action, p.fields = attr["action"], url.Values{}
		case n.Data == "input" && (checked || attr["type"] != "checkbox"), n.Data == "select", n.Data == "textarea" && n.FirstChild == nil:
			p.fields.Set(attr["name"], attr["value"])
		case n.Data == "textarea":
			p.fields.Set(attr["name"], strings.ReplaceAll(n.FirstChild.Data, "\n", "\r\n"))
		case selected:
			name := slices.IndexFunc(n.Parent.Attr, func(a html.Attribute) bool { return a.Key == "name" })
			p.fields.Set(n.Parent.Attr[name].Val, attr["value"])
		}
	}
	p.text = strings.Join(words, " ")
	return p
}

// press types each name=value, and presses a button.
func (p *designPage) press(button string, typed ...string) *designPage {
	p.t.Helper()
	fields := maps.Clone(p.fields)
	fields.Set("do", button)
	for _, pair := range typed {
		name, value, _ := strings.Cut(pair, "=")
		if !fields.Has(name) && name[0] != 'x' {
			p.t.Fatalf("the form has no field %s", name)
		}
		fields.Set(name, value)
	}
	return p.page(p.client.PostForm(p.URL()+"/admin/"+p.action, fields))
}

func (p *designPage) want(status int, phrases ...string) *designPage {
	p.t.Helper()
	if p.status != status || slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(p.text, phrase) }) {
		p.t.Fatalf("the page is %d, want %d with %q:\n%.1500s", p.status, status, phrases, p.text)
	}
	return p
}

func TestADesignersSaveReachesTheFileThePlayersAndTheAudit(t *testing.T) {
	d := design(t)
	ada := d.bot(d.URL(), "ada")
	_, err := d.staff.Do(d.ctx, staff.Console(), "give", staff.Args{"character": "ada", "item": "bow"})
	d.ok(err)
	d.ok(ada.WaitFor(d.ctx, func() bool { return ada.Count("bow") == 1 }))
	before := d.read(gearFile)

	page := d.open("defs/item/bow").want(http.StatusOK, "Damage (main) 7 to 9")
	page = page.press("preview", "v/stats/damage= 200 ", "k/stats/*0=critical", "v/stats/*0=10", "k/roll/*0=critical", "v/roll/*0=50")
	if page.want(http.StatusOK, "170 to 230", "5 to 15", "stats.damage 8 to 200"); d.read(gearFile) != before {
		t.Fatal("a preview changed the file")
	}
	page.press("save").want(http.StatusOK, "Saved to "+gearFile, "170 to 230")
	want := strings.Replace(before, "damage = 8, range = 6, cooldown = 1600 }\r\nroll = { damage = 15 }",
		"damage = 200, range = 6, cooldown = 1600, critical = 10 }\r\nroll = { damage = 15, critical = 50 }", 1)
	if got := d.read(gearFile); got != want || got == before {
		t.Errorf("the file is now %q", got)
	}
	if !d.Published([]string{gearFile}) {
		t.Error("a watcher would reload the file again")
	}
	// The bow keeps its roll, of one either way.
	for text := ""; !strings.Contains(text, "199") && !strings.Contains(text, "200") && !strings.Contains(text, "201"); d.ok(d.ctx.Err()) {
		items := ada.Items()
		if i := slices.IndexFunc(items, func(item bot.Item) bool { return item.Proto == "bow" }); i >= 0 {
			card, _ := ada.Examine(d.ctx, items[i])
			text = card.Text
		}
	}
	lines, err := d.staff.Search(d.ctx, staff.Query{Log: staff.AuditLog, Words: "item.bow"})
	if d.ok(err); len(lines) != 1 || lines[0].Name != "bea" || !strings.HasPrefix(lines[0].Text, "edit item.bow: stats.damage 8 to 200; ") {
		t.Errorf("the audit log has %+v", lines)
	}
}

func TestADesignerCreatesGearLootAndWares(t *testing.T) {
	d := design(t)
	d.open("defs/item?new=Bow").want(http.StatusUnprocessableEntity, "exists already")
	d.open("defs/item?new=Épée+2&like=iron_sword").press("save", "v/title=<b>Épée</b> \"2\"", "v/price=101", "file="+gearFile).
		want(http.StatusOK, "Saved", `<b>Épée</b> "2"`, "Damage (main) 11 to 13")
	if text := d.read(gearFile); !strings.Contains(text, "\r\n\r\n[item.epee_2]\r\n") {
		t.Errorf("the file is now %q", text)
	}
	d.open("defs/loot?new=hoard").press("preview", "v/one_of/*0/item=epee_2").
		press("save", "v/one_of/*1/item=coin", "v/one_of/*1/weight=3", "v/one_of/*1/up_to=9", "v/drops/*0/table=slime", "v/drops/*0/one_in=8").
		want(http.StatusOK, "The table slime 1 12.5%", `"2" 1 25%`, "1 to 9 75%")
	d.open("defs/creature/wolf").press("save", "v/loot=hoard").want(http.StatusOK, "Drops loot.hoard")

	before := d.read("defs/crafts.toml")
	d.open("defs/shop/stall").press("save", "x/sells/0=on", "v/sells/1/item=", "v/sells/9/stock=3", "v/sells/*0/item=epee_2", "v/markup=150").
		want(http.StatusOK, `"2" 152 no end`)
	want := strings.NewReplacer("  { item = \"healing_potion\" },\n  { item = \"mana_potion\" },\n", "", `"jade_chip", stock = 2`, `"jade_chip", stock = 3`,
		"\"5m\" },\n]\n", "\"5m\" },\n  { item = \"epee_2\" },\n]\nmarkup = 150\n").Replace(before)
	if got := d.read("defs/crafts.toml"); got != want {
		t.Errorf("the shop is now %.700s", got)
	}
	d.open("defs/shop/stall").press("preview", "v/markup=10").want(http.StatusOK, "Warnings", "players can buy")
}

func TestADesignerLosesNobodysWork(t *testing.T) {
	d := design(t)
	page, before, game := d.open("defs/item/bow"), d.read(gearFile), d.world.Game()
	for typed, says := range map[string]string{
		"v/price=1,000": "Write a whole number", "v/roll/damage=101": "from 1 to 100", "v/main_stat=damge": `did you mean "damage"?`,
		"v/stats/*0=4": "Give this row a name", "k/stats/*0=luck": "Give luck a value", "v/figure={ at =": "not one TOML value",
		"v/figure={}\n[item.other]": "not one TOML value", "v/sprite=../secret.png": "secret.png", "v/stack=5": "bow stacks",
	} {
		name, value, _ := strings.Cut(typed, "=")
		again := page.press("save", typed, "v/title=Kept").want(http.StatusUnprocessableEntity, "Nothing was saved", says)
		if again.fields.Get(name) != strings.TrimSpace(value) || again.fields.Get("v/title") != "Kept" {
			t.Errorf("after %s, the form has lost what was typed", typed)
		}
	}
	d.open("defs/loot/slime").press("preview", "v/drops/0/chance=lots", "x/drops/0=on").want(http.StatusOK, "drops.0 removed")
	d.open("defs/item/nothing").want(http.StatusNotFound)
	d.open("defs/item?new=wolf").press("save").want(http.StatusUnprocessableEntity, "already the name of")
	d.ok(d.setRole("bea", "moderator"))
	page.press("save", "v/price=1").want(http.StatusForbidden, "Only builders and admins")
	d.ok(d.setRole("bea", "builder"))
	if d.read(gearFile) != before || d.world.Game() != game {
		t.Fatal("a refused save changed the game")
	}

	d.replace(gearFile, "fee = 10", "fee = 11")
	page = page.press("save", "v/price=41").want(http.StatusConflict, "save again")
	page = page.press("save").want(http.StatusOK, "Saved")
	d.replace(gearFile, "price = 41", "price = 42")
	page = page.press("save", "v/weight=7").want(http.StatusConflict, "make your changes again", "weight 6 to 7")
	if want := strings.NewReplacer("\nfee = 10", "\nfee = 11", "weight = 6\r\nprice = 40", "weight = 6\r\nprice = 42").Replace(before); d.read(gearFile) != want || page.fields.Get("v/price") != "42" {
		t.Errorf("the file is now %q", d.read(gearFile))
	}
	d.replace(gearFile, "fee = 11", "fee = ")
	page = page.press("save", "v/weight=7").want(http.StatusConflict, "line 5: this is not valid TOML")
	d.replace(gearFile, "fee = ", "fee = 11")
	page.press("save").want(http.StatusOK, "Saved")
	if !strings.Contains(d.read(gearFile), "weight = 7\r\nprice = 42") {
		t.Errorf("the file is now %q", d.read(gearFile))
	}
}

func TestFormsOfEveryKindComeBackUnchanged(t *testing.T) {
	for _, name := range []string{"meadow", "starfield", "frontier"} {
		cfg := meadow(t)
		var err error
		cfg.Files = os.DirFS(filepath.Join("..", "..", "games", name))
		cfg.Game, err = content.Load(cfg.Files)
		running{t: t}.ok(err)
		d, forms := signInToDesign(t, cfg), 0
		for _, kind := range d.open("defs").links {
			if strings.Count(kind, "/") != 1 || !strings.HasPrefix(kind, "defs/") {
				continue
			}
			links := slices.DeleteFunc(d.open(kind).want(http.StatusOK).links, func(link string) bool { return !strings.HasPrefix(link, kind+"/") })
			for i := 0; i < len(links); i += 1 + len(links)/6 {
				d.open(links[i]).want(http.StatusOK, "nothing can be saved").press("save").want(http.StatusOK, "Nothing has changed.")
				forms++
			}
		}
		if d.stop(); forms < 30 {
			t.Errorf("%s has only %d forms", name, forms)
		}
	}
}
