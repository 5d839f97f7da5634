//go:build !js

package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/server"
	"github.com/holm-engine/holm/internal/stock"
)

const scriptPassword = "correct horse battery"

var scriptGame = fstest.MapFS{
	"holm.toml":        {Data: []byte("packs = [\"programs\", \"alerts\", \"bodies\"]\nstart = \"field:start\"\n[player]\nlooks = [\"hero\"]")},
	"defs/all.toml":    {Data: []byte("[tile.grass]\n[creature.hero]")},
	"maps/field.toml":  {Data: []byte("[legend]\n\",\" = \"grass\"\n[[layer]]\nname = \"ground\"\nrows = '''\n,,,\n,,,\n'''\n[places]\nstart = [1, 0]")},
	"scripts/main.lua": {Data: []byte(`holm.command("call", function(player, name) holm.folk.call(player, name) end)`)},
}

func serveScriptGame(t *testing.T, save string) (url, irc string, stop func()) {
	g, err := content.Load(scriptGame)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	s, err := server.New(ctx, server.Config{Game: g, Packs: stock.Packs(), Listen: "127.0.0.1:0", DB: save, IRC: server.IRC{Listen: "127.0.0.1:0"}})
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := s.Run(ctx); err != nil {
			t.Error(err)
		}
	}()
	stop = func() { cancel(); <-done }
	t.Cleanup(stop)
	return s.URL(), s.IRCAddress(), stop
}

func runScript(t *testing.T, args ...string) string {
	var out strings.Builder
	root := rootCommand(nil)
	root.SetArgs(append([]string{"script"}, args...))
	root.SetIn(strings.NewReader(""))
	root.SetOut(&out)
	root.SetErr(&out)
	if err := root.ExecuteContext(t.Context()); err != nil {
		out.WriteString("failed: " + err.Error())
	}
	return out.String()
}

func TestScriptPushPullAndLogs(t *testing.T) {
	home := t.TempDir()
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, home)
	}
	t.Setenv("HOLM_PASSWORD", "")
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	want := func(text string, args ...string) {
		t.Helper()
		if out := runScript(t, args...); !strings.Contains(out, text) {
			t.Fatalf("%v printed no %q:\n%s", args, text, out)
		}
	}
	await := func(text string, args ...string) {
		t.Helper()
		for out := runScript(t, args...); !strings.Contains(out, text); out = runScript(t, args...) {
			if ctx.Err() != nil {
				t.Fatalf("%v never printed %q:\n%s", args, text, out)
			}
			time.Sleep(300 * time.Millisecond)
		}
	}
	save, dir := filepath.Join(home, "world.db"), filepath.Join(home, "my scripts")
	file := filepath.Join(dir, "Zoë.lua")
	url, irc, stop := serveScriptGame(t, save)
	ada, err := bot.Join(ctx, url, bot.Config{Account: "Ada", Password: scriptPassword})
	must(err)
	defer ada.Close()
	must(ada.Say(ctx, "/call Zoë"))

	want("--account", "pull", url, dir)
	want("HOLM_PASSWORD", "pull", url, dir, "--account", "ada")
	t.Setenv("HOLM_PASSWORD", scriptPassword)
	await(file, "pull", url, dir, "--account", "ada")
	t.Setenv("HOLM_PASSWORD", "")

	must(os.WriteFile(file, []byte("\uFEFFprint(1)\r\nlocal = 2\r\n"), 0o644))
	want(file+":2: ", "push", url, file)
	must(os.WriteFile(file, []byte("\uFEFFprint('I am here')\r\n"), 0o644))
	want("differs from the server's", "pull", url, dir)
	want("Zoë has the new script.", "push", url, file)
	await("I am here\nZoë: Running.", "logs", url, "zoë")
	want("you have Ada, Zoë", "push", url, file, "--to", "Tom")
	must(ada.Say(ctx, "still playing"))

	strangerIsRefused(t, url)

	alerting := filepath.Join(home, "alert.lua")
	must(os.WriteFile(alerting, []byte(`me:alert("Wolves!")`), 0o644))
	conn, err := net.Dial("tcp", irc)
	must(err)
	defer conn.Close()
	must(conn.SetDeadline(time.Now().Add(time.Minute)))
	fmt.Fprintf(conn, "PASS :%s\r\nNICK Ada\r\nUSER ada 0 * :Ada\r\n", scriptPassword)
	for lines := bufio.NewScanner(conn); !strings.HasSuffix(lines.Text(), "Zoë: Wolves!"); {
		if !lines.Scan() {
			t.Fatal("the alert did not reach IRC:", lines.Err())
		} else if strings.Contains(lines.Text(), " 001 ") {
			want("new script", "push", url, alerting, "--to", "Zoë")
		}
	}
	want("new script", "push", url, file)

	ada.Close()
	stop()
	url, _, _ = serveScriptGame(t, save)
	t.Setenv("HOLM_PASSWORD", scriptPassword)
	must(os.WriteFile(file, []byte("-- mine"), 0o644))
	want(file, "pull", url, dir, "--force", "--account", "Ada")
	if got, _ := os.ReadFile(file); string(got) != "print('I am here')\n" {
		t.Errorf("after a restart, with nobody playing, the script is %q", got)
	}
	want("Ada has the new script.", "push", url, file, "--to", "ada")
	await("I am here", "logs", url)
}

func strangerIsRefused(t *testing.T, url string) {
	ctx := t.Context()
	bo, err := bot.Join(ctx, url, bot.Config{Account: "Bo", Password: scriptPassword})
	if err != nil {
		t.Fatal(err)
	}
	defer bo.Close()
	s, _ := remote.NewServer(url, remote.Config{})
	defer s.CloseIdle()
	own, err := s.Login(ctx, "Bo", scriptPassword)
	other, err2 := s.Login(ctx, "Ada", scriptPassword)
	if err := errors.Join(err, err2); err != nil {
		t.Fatal(err)
	}
	list, _ := s.Request(ctx, other.Token, lobby.Request{Character: other.Characters[0].ID, Name: "programs.list"})
	var people []scripted
	if err := json.Unmarshal([]byte(list), &people); err != nil || len(people) != 2 {
		t.Fatal(list, err)
	}
	me := own.Characters[0].ID
	for _, c := range []struct {
		code, token string
		lobby.Request
	}{
		{"bad_token", "", lobby.Request{Character: me, Name: "programs.list"}},
		{"not_yours", own.Token, lobby.Request{Character: people[0].ID, Name: "programs.get"}},
		{"refused", own.Token, lobby.Request{Character: me, About: people[0].ID, Name: "programs.get"}},
		{"refused", own.Token, lobby.Request{Character: me, About: people[1].ID, Name: "programs.set"}},
		{"refused", own.Token, lobby.Request{Character: me, Name: "nothing"}},
	} {
		text, err := s.Request(ctx, c.token, c.Request)
		if failure, ok := errors.AsType[*lobby.Failure](err); !ok || failure.Code != c.code {
			t.Errorf("%+v gave %q, %v", c, text, err)
		}
	}
}

func TestScriptsGetDistinctFileNames(t *testing.T) {
	people := []scripted{{1, "Ada"}, {7, "Tom"}, {8, "TOM"}, {9, "../x"}}
	nameFiles(people)
	if want := []scripted{{1, "Ada"}, {7, "7-Tom"}, {8, "8-TOM"}, {9, ".._x"}}; !slices.Equal(people, want) {
		t.Errorf("got %v", people)
	}
}
