//go:build !js

package server

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/server/staff"
	"github.com/holm-engine/holm/internal/stock"
)

// editable returns a copy of the blank game. Players start at (14, 11).
func editable(t *testing.T) Config {
	t.Helper()
	dir := t.TempDir()
	err := os.CopyFS(dir, games.Blank())
	if err != nil {
		t.Fatal(err)
	}
	cfg := Config{Packs: stock.Packs(), Listen: "127.0.0.1:0", DB: filepath.Join(t.TempDir(), "world.db"), Files: os.DirFS(dir), Editing: Editing{Dir: dir}}
	if cfg.Game, err = content.Load(cfg.Files); err != nil {
		t.Fatal(err)
	}
	return cfg
}

func (s running) file(name string) string {
	text, _ := os.ReadFile(filepath.Join(s.cfg.Editing.Dir, "maps", name))
	return string(text)
}

// A builder is an editor with no screen.
type builder struct {
	running
	*draft.Mirror
	server  *remote.Server
	token   string
	notices []string
}

var yard = draft.Area{W: 48, H: 32}

func (s running) builder(name, role string) *builder {
	s.t.Helper()
	hello := s.account(name)()
	session, err := s.accounts.Redeem(s.ctx, hello.Ticket, hello.Character)
	s.ok(err, s.setRole(name, role))
	server, err := remote.NewServer(s.URL(), remote.Config{})
	s.ok(err)
	s.t.Cleanup(server.CloseIdle)
	b := &builder{running: s, Mirror: draft.NewMirror(""), server: server, token: session.Token}
	if role != "player" {
		b.sync()
	}
	return b
}

func (b *builder) try() error {
	r := b.Request(yard)
	a, err := b.server.Edit(b.ctx, b.token, r)
	if err != nil {
		return err
	}
	for _, n := range a.Notices {
		b.notices = append(b.notices, n.Text)
	}
	return b.Take(r, a)
}

func (b *builder) sync() {
	b.t.Helper()
	b.ok(b.try())
}

func (b *builder) until(done func() bool) {
	b.t.Helper()
	for b.sync(); b.Waiting() > 0 || !done(); b.sync() {
		time.Sleep(10 * time.Millisecond)
	}
}

func (b *builder) saved() {
	b.t.Helper()
	b.until(func() bool { return len(b.State.Unsaved) == 0 })
}

func (b *builder) order(verb draft.Verb) {
	b.t.Helper()
	b.ok(b.Do(draft.Command{Verb: verb}), b.try())
}

func (b *builder) paint(name string, x, y, w, h int32) {
	b.t.Helper()
	var e draft.Edit
	for c := range (draft.Area{At: grid.Cell{X: x, Y: y}, W: w, H: h}).Cells {
		e.Put("ground", name, c)
	}
	b.ok(b.Do(draft.Command{Verb: draft.Apply, Edit: e}))
}

func (b *builder) wantGround(x, y int32, want string) {
	b.t.Helper()
	if got := b.Doc.At(b.Doc.Layer("ground"), grid.Cell{X: x, Y: y}); got != want {
		b.t.Fatalf("(%d, %d) is %q, not %q", x, y, got, want)
	}
}

func (b *builder) told(part string) {
	b.t.Helper()
	b.until(func() bool {
		return slices.ContainsFunc(b.notices, func(n string) bool { return strings.Contains(n, part) })
	})
}

func TestOnlyABuilderChangesAnything(t *testing.T) {
	s := serve(t, editable(t))
	before, game := s.file("home.toml"), s.world.Game()
	ada := s.builder("Ada", "builder")
	ada.paint("water", 2, 2, 1, 1)
	ada.ok(ada.Do(draft.Command{Verb: draft.Save}))
	refused := func(code string) {
		t.Helper()
		if f, ok := errors.AsType[*lobby.Failure](ada.try()); !ok || f.Code != code {
			t.Fatalf("the answer was %v, not %s", f, code)
		}
	}
	for _, role := range []string{"player", "moderator"} {
		s.ok(s.setRole("ada", role))
		refused("not_builder")
		if allowed, err := ada.server.MayEdit(s.ctx, ada.token); allowed || err != nil {
			t.Fatalf("a %s is told %t, %v", role, allowed, err)
		}
	}
	s.ok(s.setRole("Ada", "builder"))
	for _, who := range []string{"@Ada", "127.0.0.1"} {
		s.console("ban", staff.Args{"who": who, "time": "1h"})
		refused("banned")
		s.console("unban", staff.Args{"who": who})
	}
	token := ada.token
	ada.token = ""
	refused("bad_token")
	bob := s.builder("Bob", "admin")
	if bob.wantGround(2, 2, "grass"); s.file("home.toml") != before || s.world.Game() != game {
		t.Fatal("a refused edit changed the game")
	}

	// What was refused is still there for when they may edit again.
	ada.token = token
	ada.saved()
	bob.sync()
	bob.wantGround(2, 2, "water")
	if !s.Published([]string{"maps/home.toml"}) || s.file("home.toml") == before {
		t.Error("the edit is not both in the file and in force")
	}
	ada.paint("water", 3, 2, 1, 1)
	ada.saved()
	lines, err := s.staff.Search(s.ctx, staff.Query{Log: staff.AuditLog, Words: "the map"})
	if s.ok(err); len(lines) != 1 || !strings.HasSuffix(lines[0].String(), "[editor] Ada: edit the map home") {
		t.Errorf("the audit log has %v", lines)
	}
}

func TestUndoIsPerBuilder(t *testing.T) {
	s := serve(t, editable(t))
	before := s.file("home.toml")
	ada, bob := s.builder("Ada", "builder"), s.builder("Bob", "builder")
	ada.paint("water", 2, 2, 2, 1)
	bob.until(func() bool {
		pointing := ada.Request()
		pointing.Cursor = &grid.Cell{X: 5}
		_, err := ada.server.Edit(s.ctx, ada.token, pointing)
		s.ok(err)
		return slices.Equal(bob.Others, []draft.Cursor{{Name: "Ada", At: grid.Cell{X: 5}}})
	})
	bob.paint("path", 3, 2, 2, 1)
	bob.sync()
	ada.order(draft.Undo)
	ada.wantGround(2, 2, "grass")
	ada.wantGround(3, 2, "path")
	ada.order(draft.Redo)
	ada.wantGround(2, 2, "water")
	ada.order(draft.Save)
	ada.saved()
	bob.order(draft.Undo)
	bob.wantGround(3, 2, "water")
	bob.paint("grass", 2, 2, 2, 1)
	bob.saved()
	if s.file("home.toml") != before {
		t.Errorf("the same map is now written as:\n%s", s.file("home.toml"))
	}
	ada.order(draft.Undo)
	ada.told("Another builder has changed all of that")
}

func TestBuildersAgreeWhateverIsLostOrLate(t *testing.T) {
	s := serve(t, editable(t))
	builders := []*builder{s.builder("Ada", "builder"), s.builder("Bob", "builder")}
	builders[0].order(draft.Hold)
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 400 {
		b := builders[r.IntN(2)]
		was := b.Doc.SortedMarks()[r.IntN(len(b.Doc.Marks))]
		now := was
		now.At.X = r.Int32N(30)
		switch r.IntN(8) {
		case 0:
			b.sync()
		case 1: // The answer is lost.
			_, err := b.server.Edit(s.ctx, b.token, b.Request())
			s.ok(err)
		case 2: // The builder goes on while the answer is on its way.
			request := b.Request()
			a, err := b.server.Edit(s.ctx, b.token, request)
			b.paint("boards", r.Int32N(40), r.Int32N(24), 4, 4)
			s.ok(err, b.Take(request, a))
		case 3:
			s.ok(b.Do(draft.Command{Verb: []draft.Verb{draft.Undo, draft.Redo}[r.IntN(2)]}))
		case 4:
			s.ok(b.Do(draft.Command{Verb: draft.Apply, Edit: draft.Edit{Marks: []draft.Change{{Was: &was, Now: &now}}, Layers: []draft.Layer{{Name: string(rune('a' + i%5))}}}}))
		default:
			b.paint([]string{"", "water", "path"}[r.IntN(3)], r.Int32N(40), r.Int32N(24), 1+r.Int32N(8), 1+r.Int32N(8))
		}
	}
	for _, b := range slices.Concat(builders, builders) {
		b.until(func() bool { return true })
	}
	fresh := s.builder("Cy", "builder")
	for _, b := range builders {
		if !slices.EqualFunc(b.Doc.SortedMarks(), fresh.Doc.SortedMarks(), draft.Mark.Like) ||
			!slices.EqualFunc(b.Doc.Layers, fresh.Doc.Layers, func(a, b *draft.Layer) bool { return a.Name == b.Name }) {
			t.Fatalf("one has %v, and the server %v", b.Doc.SortedMarks(), fresh.Doc.SortedMarks())
		}
		for c := range yard.Cells {
			b.wantGround(c.X, c.Y, fresh.Doc.At(fresh.Doc.Layer("ground"), c))
		}
	}
}

func TestWorkThatCannotBeSavedIsKept(t *testing.T) {
	s := serve(t, editable(t))
	before, game := s.file("home.toml"), s.world.Game()
	ada := s.builder("Ada", "builder")
	ada.paint("wall", 14, 11, 1, 1)
	ada.until(func() bool { return len(ada.State.Problems) > 0 })
	if !strings.Contains(ada.State.Problems[0], "inside the solid tile wall") || s.file("home.toml") != before || s.world.Game() != game {
		t.Fatalf("a wall on the start gave %q", ada.State.Problems)
	}
	ada.order(draft.Undo)
	ada.saved()

	// Someone saves the file in a text editor while there are unsaved edits.
	ada.order(draft.Hold)
	ada.paint("water", 2, 2, 1, 1)
	ada.sync()
	theirs := before + "# Mine.\n"
	s.ok(os.WriteFile(filepath.Join(s.cfg.Editing.Dir, "maps", "home.toml"), []byte(theirs), 0o644))
	ada.order(draft.Save)
	ada.until(func() bool { return ada.State.Conflict })
	if s.file("home.toml") != theirs || s.Published([]string{"maps/home.toml"}) {
		t.Fatal("their file was written over, or taken to be in force")
	}
	ada.order(draft.Insist)
	ada.saved()
	if ada.told("home.replaced-1.bak"); s.file("home.replaced-1.bak") != theirs {
		t.Error("their file was not kept")
	}

	// With nothing unsaved, the draft follows the file.
	s.ok(os.WriteFile(filepath.Join(s.cfg.Editing.Dir, "maps", "home.toml"), []byte(theirs), 0o644))
	ada.sync()
	ada.sync()
	ada.wantGround(2, 2, "grass")

	ada.paint("boards", 3, 3, 1, 1)
	ada.sync()
	if s.stop(); s.file("home.toml") != theirs || !strings.Contains(s.file("home.unsaved-1.bak"), `"b" = "boards"`) {
		t.Errorf("with Live off, stopping left:\n%s", s.file("home.unsaved-1.bak"))
	}
}

func TestANewZoneAndAPortalToIt(t *testing.T) {
	s := serve(t, editable(t))
	ada, bob := s.builder("Ada", "builder"), s.bot(s.URL(), "Bob")
	for name, why := range map[string]string{"../up": "cannot name a zone", "nul": "cannot name a zone", "home": "already a zone"} {
		ada.notices = nil
		s.ok(ada.Do(draft.Command{Verb: draft.Create, Zone: name, Name: "grass"}))
		ada.told(why)
	}
	s.ok(ada.Do(draft.Command{Verb: draft.Fill, Layer: "ground", Name: "water", At: grid.Cell{X: -9}}))
	ada.told("This area is open")
	s.ok(ada.Do(draft.Command{Verb: draft.Fill, Layer: "ground", Name: "boards", At: grid.Cell{X: 14, Y: 11}}),
		ada.Do(draft.Command{Verb: draft.Create, Zone: "cellar", Name: "boards"}),
		ada.Do(draft.Command{Verb: draft.Apply, Edit: draft.Edit{Marks: []draft.Change{{Now: &draft.Mark{ID: 1, Kind: draft.Portal, At: grid.Cell{X: 15, Y: 11}, To: "cellar:entrance"}}}}}))
	ada.saved()
	ada.wantGround(28, 12, "boards")
	ada.wantGround(1, 1, "grass")
	s.ok(bob.WalkTo(s.ctx, bot.Cell{X: 15, Y: 11}), bob.WaitFor(s.ctx, func() bool { return bob.Zone() == "cellar" }))
}

func TestAWalkGoesOnThroughAnEdit(t *testing.T) {
	cfg := editable(t)
	s := serve(t, cfg)
	bob := s.bot(s.URL(), "Bob")
	sign, _ := bob.Nearest("signpost")
	for _, walk := range []func() error{
		func() error { return bob.WalkTo(s.ctx, bot.Cell{X: 23, Y: 11}) },
		func() error { return bob.Use(s.ctx, sign) },
	} {
		from, done := bob.Position(), make(chan error)
		sign, _ = bob.Nearest("signpost")
		go func() { done <- walk() }()
		for bob.Position() == from && s.ctx.Err() == nil {
			time.Sleep(5 * time.Millisecond)
		}
		s.ok(s.Reload(s.ctx, cfg.Game), <-done)
	}
	if at := bob.Position(); at.X > 16 {
		t.Errorf("the walk to the sign ended at %v", at)
	}
}

func TestABuiltInGameCanOnlyBeViewed(t *testing.T) {
	s := serve(t, meadow(t))
	ada := s.builder("Ada", "builder")
	ada.wantGround(0, 0, "thicket")
	if !strings.Contains(ada.State.Locked, "holm new") {
		t.Errorf("the reason is %q", ada.State.Locked)
	}
	// Closing saves the other zones, whichever is open.
	s.ok(ada.Do(draft.Command{Verb: draft.Save, Zone: "inn"}))
	ada.told("can only be viewed")
	ada.State.Locked, ada.notices = "", nil
	ada.paint("water", 0, 0, 1, 1)
	ada.told("can only be viewed")
	ada.wantGround(0, 0, "thicket")
}

func TestAnExportHoldsUpNoSave(t *testing.T) {
	cfg, finish := editable(t), make(chan struct{})
	cfg.Editing.Export = func(ctx context.Context, _ *content.Game, zone string) (string, error) {
		select {
		case <-finish:
		case <-ctx.Done():
		}
		return "Exported " + zone, nil
	}
	ada := serve(t, cfg).builder("Ada", "builder")
	ada.order(draft.Export)
	ada.told("Exporting home")
	ada.paint("water", 2, 2, 1, 1)
	ada.saved()
	close(finish)
	ada.told("Exported home")
}

func TestTheHostIsNobodyElse(t *testing.T) {
	s := serve(t, editable(t))
	s.account("Builder")
	for range 2 {
		token, err := s.HostToken(s.ctx)
		s.ok(err)
		who, err := s.accounts.Resume(s.ctx, token)
		if s.ok(err); who.Role != "builder" || who.Character.Name != "Builder2" {
			t.Errorf("the host is the %s %s", who.Role, who.Character.Name)
		}
	}
}
