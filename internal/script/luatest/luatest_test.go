//go:build !js

package luatest_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/script/luatest"
	"github.com/holm-engine/holm/internal/stock"
)

func TestTheTemplatesPassTheirTests(t *testing.T) {
	for _, folder := range []fs.FS{games.Blank(), games.Meadow(), games.Starfield(), games.Frontier()} {
		var out strings.Builder
		if err := luatest.Run(luatest.Config{Game: folder, Packs: stock.Packs(), Out: &out}); err != nil {
			t.Errorf("%v\n%s", err, &out)
		}
	}
}

// run runs the blank template with other tests, and returns all that is shown.
func run(t *testing.T, filter string, files map[string]string) (string, error) {
	t.Helper()
	folder := fstest.MapFS{}
	err := fs.WalkDir(games.Blank(), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && !strings.HasPrefix(name, "tests/") {
			folder[name] = &fstest.MapFile{}
			folder[name].Data, err = fs.ReadFile(games.Blank(), name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	var out strings.Builder
	err = luatest.Run(luatest.Config{Game: folder, Filter: filter, Out: &out})
	return out.String(), err
}

func TestFailuresHaveTheirLines(t *testing.T) {
	out, err := run(t, "", map[string]string{
		"scripts/bad.lua": `holm.command("bad", function() error("oops") end)`,
		"tests/a.lua": `holm.test("want", function(w)
  pcall(function() w:join("Ada"):want_told("Goodbye") end)
end)
holm.test("last line", function(w) w:join("Ada"):say("/bad") end)
holm.test("forgiven", function(w) w:join("Ada"):say("/bad") w:want_error("oops") print("seen") end)
holm.test("loop", function(w) while true do end end)
holm.test("exec", function(w) w:join("Ada"):exec(function(a)
  assert(holm.object("tree"):name() == "oak", "no oak")
end) end)
holm.test("typo", function(w) w:jion("Ada") end)`,
		"Tests/B.LUA": "\ufeff\r\nholm.test(",
	})
	for _, want := range []string{
		`tests/a.lua:2: Ada was not told "Goodbye"`, `tests/a.lua:4: scripts/bad.lua:1: command "bad" failed: oops`,
		"ok    tests/a.lua: forgiven\n      tests/a.lua:5: seen", "tests/a.lua:6: the test took more than", "tests/a.lua:8: ", "no oak",
		`tests/a.lua:10: a World has no method "jion"; did you mean "join"?`, "Tests/B.LUA:2: the file ends too soon",
	} {
		if !strings.Contains(out, want) {
			t.Errorf("the output lacks %q", want)
		}
	}
	if err == nil || err.Error() != "6 failed, 1 passed" || t.Failed() {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestRunningNothingIsAFailure(t *testing.T) {
	two := map[string]string{"tests/a.lua": `holm.test("Good", function() end) holm.test("bad", error)`}
	if out, err := run(t, "good", two); err != nil || !strings.HasSuffix(out, "1 passed\n") {
		t.Errorf("the filter gave %q, %v", out, err)
	}
	if _, err := run(t, "ugly", two); err == nil || !strings.HasPrefix(err.Error(), "none of the 2 tests") {
		t.Errorf("a filter that matches none gave %v", err)
	}
	if _, err := run(t, "", nil); err == nil || !strings.HasPrefix(err.Error(), "there are no tests") {
		t.Errorf("no tests gave %v", err)
	}
}
