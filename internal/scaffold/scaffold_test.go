//go:build !js

package scaffold_test

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/need"
	"github.com/holm-engine/holm/internal/scaffold"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/stock"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func made(t *testing.T, cfg scaffold.Config) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "My Gäme")
	if err := scaffold.New(dir, cfg); err != nil {
		t.Fatal(err)
	}
	return dir
}

func run(t *testing.T, dir string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, out)
	}
	return string(out)
}

func TestEachTemplateIsAGame(t *testing.T) {
	packs := append(stock.Packs(), game.Pack{Name: "mine", Register: func(*game.Registry) {}})
	for _, name := range scaffold.Templates() {
		for _, checkout := range []string{"", need.Root()} {
			dir := made(t, scaffold.Config{Template: name, Checkout: checkout, Packs: stock.Packs()})
			g, err := world.Check(must(content.Dir(dir)), packs, stock.Always()...)
			if err != nil || len(g.Warnings) > 0 {
				t.Fatalf("%s: %v\n%v", name, err, g.Warnings)
			}
			if on := len(g.Packs) > 0 && g.Packs[0] == "mine"; on != (checkout != "") {
				t.Errorf("%s with the checkout %q turns on %q", name, checkout, g.Packs)
			}
			if !strings.HasPrefix(string(must(os.ReadFile(filepath.Join(dir, ".holm", "holm.d.lua")))), "---@meta") || len(g.Scripts) == 0 {
				t.Errorf("%s lacks the Lua annotations, or a script", name)
			}
			schemas := regexp.MustCompile(`\.holm/\S+json`).FindAllString(string(must(os.ReadFile(filepath.Join(dir, ".taplo.toml")))), -1)
			for _, file := range append(schemas, ".luarc.json", ".vscode/extensions.json") {
				if !json.Valid(must(os.ReadFile(filepath.Join(dir, file)))) || len(schemas) != 3 {
					t.Errorf("%s is not JSON, or a schema is missing from %q", file, schemas)
				}
			}
		}
	}
}

func TestGitIgnoresOnlyWhatIsMade(t *testing.T) {
	git, dir := need.Program(t, "git"), made(t, scaffold.Config{Template: "blank", Checkout: need.Root()})
	must(0, os.Mkdir(filepath.Join(dir, "saves"), 0o777))
	for _, file := range []string{"saves/world.db", "game.holm", "my-g-me"} {
		must(0, os.WriteFile(filepath.Join(dir, file), nil, 0o666))
	}
	run(t, dir, git, "init", "-q")
	if got := run(t, dir, git, "ls-files", "--others", "--ignored", "--exclude-per-directory=.gitignore"); got != "game.holm\nmy-g-me\nsaves/world.db\n" {
		t.Errorf("git ignores:\n%s", got)
	}
}

func TestARefusalChangesNothing(t *testing.T) {
	parent := t.TempDir()
	must(0, os.WriteFile(filepath.Join(parent, "notes.txt"), nil, 0o666))
	dir := filepath.Join(parent, "new")
	for want, err := range map[string]error{
		"is not empty (it holds notes.txt)":         scaffold.New(parent, scaffold.Config{Template: "blank"}),
		"one of blank, frontier, meadow, starfield": scaffold.New(dir, scaffold.Config{Template: "medow"}),
		"is not a checkout of Holm":                 scaffold.New(dir, scaffold.Config{Template: "blank", Checkout: parent}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if left := must(os.ReadDir(parent)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestUpdateEditorStaysInTheFolder(t *testing.T) {
	dir, outside := made(t, scaffold.Config{Template: "blank"}), t.TempDir()
	g, editor := must(content.Load(os.DirFS(dir))), filepath.Join(dir, scaffold.EditorDir)
	shops := []game.Pack{{Name: "shops", Register: func(r *game.Registry) { game.Entries[struct{ MarkUp int }](r, "shop") }}}
	must(0, scaffold.UpdateEditor(dir, g, shops))
	if !strings.Contains(string(must(os.ReadFile(filepath.Join(editor, "defs.schema.json")))), `"mark_up"`) {
		t.Error("the schema lacks the pack's key")
	}
	must(0, os.RemoveAll(editor))
	if err := os.Symlink(outside, editor); err != nil {
		t.Skipf("this system makes no links: %v", err)
	}
	if scaffold.UpdateEditor(dir, g, shops) == nil || len(must(os.ReadDir(outside))) > 0 {
		t.Error("it wrote through a link")
	}
}

func TestTheGoModuleBuildsAndServesTheClient(t *testing.T) {
	if testing.Short() {
		t.Skip("this builds a whole program")
	}
	tool, dir := need.Program(t, "go"), made(t, scaffold.Config{Template: "blank", Checkout: must(scaffold.FindCheckout())})
	run(t, dir, tool, "generate")
	run(t, dir, tool, "build", "-buildvcs=false", "-o", "game.exe")
	if out := run(t, dir, tool, "test", "-v"); !strings.Contains(out, "--- PASS: TestKnocks") {
		t.Errorf("go test said:\n%s", out)
	}

	server := exec.Command(filepath.Join(dir, "game.exe"), "serve", dir, "--listen", "127.0.0.1:0")
	out := bufio.NewScanner(must(server.StdoutPipe()))
	must(0, server.Start())
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	address := ""
	for address == "" && out.Scan() {
		address = regexp.MustCompile(`http://[\d.:]+`).FindString(out.Text())
	}
	get := func(path string) []byte {
		reply, err := http.Get(address + "/" + path)
		if err != nil {
			t.Fatal(err)
		}
		defer reply.Body.Close()
		return must(io.ReadAll(reply.Body))
	}
	client := get(string(regexp.MustCompile(`client/\w+-client\.wasm`).Find(get(""))))
	if !strings.HasPrefix(string(client), "\x00asm") {
		t.Errorf("the browser client is %.200q", client)
	}
}
