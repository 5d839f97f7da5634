//go:build !js

package luatest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/internal/script"
	"github.com/holm-engine/holm/internal/script/bind"
	"github.com/holm-engine/holm/internal/script/sandbox"
	"github.com/holm-engine/holm/internal/sim"
)

// maxSteps is what a test's own code may take.
const maxSteps = 10_000_000

// A suite is one file of tests. It is their sandbox's host, and their world's [holmtest.T].
type suite struct {
	*bind.Env
	cfg   Config
	tests []test

	// The rest belongs to the test that is running.
	steps    int
	dice     *rand.Rand
	log      strings.Builder
	cleanups []func()
	// zones holds the rules that were made for its world, of which restarts leave many behind.
	zones []weak.Pointer[sim.Rules]
}

type test struct {
	name string
	body *lua.LFunction
}

// open runs a file's top level, which lists its tests.
func open(cfg Config, name string) (*suite, error) {
	chunk, err := compile(cfg.Game, name)
	if err != nil {
		return nil, err
	}
	s := &suite{cfg: cfg, dice: rand.New(rand.NewPCG(1, 1))}
	s.Env = bind.New(sandbox.New(s), s.running, script.API, API)
	for _, m := range script.API.Modules {
		s.Open(m)
	}
	listing := true
	s.Table("").RawSetString("test", s.VM.L.NewFunction(func(*lua.LState) int {
		if !listing {
			s.VM.Fail("holm.test cannot be inside another test; is an \"end\" in the wrong place?")
		}
		s.tests = append(s.tests, test{bind.ToString[string](s.Env, s.Arg(1), "holm.test: name"), s.Function(s.Arg(2), "holm.test: the test")})
		return 0
	}))
	err = s.VM.Run(func() { s.VM.Call(s.VM.Load(chunk), 0) })
	listing = false
	return s, err
}

// running returns the rules of the zone whose handler is running.
func (s *suite) running() *sim.Rules {
	for _, zone := range slices.Backward(s.zones) {
		if rules := zone.Value(); rules != nil && rules.Running() != nil {
			return rules
		}
	}
	return nil
}

// run runs a test in a new world, and returns what was printed meanwhile.
func (s *suite) run(t test) (log string, err error) {
	s.steps, s.dice, s.cleanups, s.zones = 0, rand.New(rand.NewPCG(1, 1)), nil, nil
	s.log.Reset()
	spy := game.Pack{Name: "tests", Register: func(r *game.Registry) { s.zones = append(s.zones, weak.Make((*sim.Rules)(r))) }}
	err = s.VM.Run(func() {
		w := holmtest.New(s, holmtest.Config{Game: s.cfg.Game, Packs: s.cfg.Packs, Extra: []game.Pack{spy}, Forgetful: s.cfg.Forgetful})
		s.VM.Call(t.body, 0, s.Wrap("World", w))
	})
	for _, cleanup := range slices.Backward(s.cleanups) {
		err = errors.Join(err, s.VM.Run(cleanup))
	}
	return s.log.String(), place(err, t)
}

// place gives each error that has no line that of its test.
func place(err error, t test) error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var all []error
		for _, inner := range joined.Unwrap() {
			all = append(all, place(inner, t))
		}
		return errors.Join(all...)
	}
	e, ok := errors.AsType[*sandbox.Error](err)
	if err == nil || t.body.Proto == nil || ok && e.File != "" {
		return err
	}
	text := err.Error()
	if ok {
		text = e.Text
	}
	return &sandbox.Error{File: t.body.Proto.SourceName, Line: t.body.Proto.LineDefined, Text: text}
}

func (s *suite) cancelled() error {
	if s.cfg.Cancelled == nil {
		return nil
	}
	return s.cfg.Cancelled()
}

// Pay implements [sandbox.Host].
func (s *suite) Pay(steps int) {
	if err := s.cancelled(); err != nil {
		s.VM.Stop(err)
	}
	if s.steps += steps; s.steps > maxSteps {
		s.steps = 0 // for the cleanups
		s.Fatalf("the test took more than %d steps; is there an endless loop?", maxSteps)
	}
}

// Roll implements [sandbox.Host].
func (s *suite) Roll(n int64) int64 { return s.dice.Int64N(n) }

// Print implements [sandbox.Host].
func (s *suite) Print(text string) {
	name, line := s.VM.Where()
	s.Logf("%s:%d: %s", name, line, text)
}

// Helper implements [holmtest.T]. Each action of a test calls it, so it is where they are paid for.
func (s *suite) Helper() { s.VM.Charge(100) }

// Fatalf implements [holmtest.T].
func (s *suite) Fatalf(format string, args ...any) { s.VM.Stop(s.VM.Errorf(format, args...)) }

// Logf implements [holmtest.T].
func (s *suite) Logf(format string, args ...any) {
	if s.log.Len() < maxFileBytes {
		fmt.Fprintf(&s.log, "      "+format+"\n", args...)
	}
}

// Cleanup implements [holmtest.T].
func (s *suite) Cleanup(f func()) { s.cleanups = append(s.cleanups, f) }

// TempDir implements [holmtest.T].
func (s *suite) TempDir() string {
	dir, err := os.MkdirTemp("", "holm-test-")
	if err != nil {
		s.Fatalf("there is nowhere to keep the test's save: %v", err)
	}
	s.Cleanup(func() { _ = os.RemoveAll(dir) }) // the system clears what is left
	return dir
}
