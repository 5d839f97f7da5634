//go:build !js

// Package luatest runs a game's tests/*.lua, which have package holmtest in Lua's words.
package luatest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/script/sandbox"
)

const maxFileBytes = 1 << 20

// Config says which tests to run.
type Config struct {
	Game  fs.FS
	Packs []game.Pack
	// Filter keeps the tests whose name or file contains it, in any letter case.
	Filter    string
	Forgetful bool
	// Out gets a line for each test, and the details of each that fails.
	Out io.Writer
	// Cancelled, if set, is asked between steps whether to give up.
	Cancelled func() error
}

// Run runs tests. Its error says that some failed, or that there were none.
func Run(cfg Config) error {
	files, err := find(cfg.Game)
	if err != nil {
		return err
	}
	var found, passed, failed int
	for _, name := range files {
		s, err := open(cfg, name)
		if err != nil {
			failed++
			fmt.Fprintf(cfg.Out, "FAIL  %s\n%v\n", name, err)
			continue
		}
		for _, t := range s.tests {
			if found++; !strings.Contains(strings.ToLower(name+": "+t.name), strings.ToLower(cfg.Filter)) {
				continue
			}
			if err := s.cancelled(); err != nil {
				return err
			}
			if log, err := s.run(t); err != nil {
				failed++
				fmt.Fprintf(cfg.Out, "FAIL  %s: %s\n%s%v\n", name, t.name, log, err)
			} else {
				passed++
				fmt.Fprintf(cfg.Out, "ok    %s: %s\n%s", name, t.name, log)
			}
		}
	}
	switch {
	case failed > 0:
		return fmt.Errorf("%d failed, %d passed", failed, passed)
	case found == 0:
		return errors.New(`there are no tests; write one in tests/first.lua, as holm.test("name", function(world) ... end)`)
	case passed == 0:
		return fmt.Errorf("none of the %d tests has %q in its name or its file's", found, cfg.Filter)
	}
	fmt.Fprintf(cfg.Out, "%d passed\n", passed)
	return nil
}

// find returns the Lua files under tests/, in any letter case.
func find(folder fs.FS) (files []string, err error) {
	err = fs.WalkDir(folder, ".", func(name string, d fs.DirEntry, err error) error {
		top, _, _ := strings.Cut(name, "/")
		switch {
		case name == ".":
		case !strings.EqualFold(top, "tests") || strings.HasPrefix(path.Base(name), "."):
			if d.IsDir() {
				return fs.SkipDir
			}
		case !d.IsDir() && strings.EqualFold(path.Ext(name), ".lua"):
			files = append(files, name)
		}
		return err
	})
	return files, err
}

func compile(folder fs.FS, name string) (*sandbox.Chunk, error) {
	if info, err := fs.Stat(folder, name); err == nil && (info.Size() > maxFileBytes || !info.Mode().IsRegular()) {
		return nil, fmt.Errorf("%s: a test must be a plain file of up to %d bytes", name, maxFileBytes)
	}
	data, err := fs.ReadFile(folder, name)
	if err != nil {
		return nil, err
	}
	text, fault := tomltree.Clean(data)
	if fault != nil {
		return nil, fmt.Errorf("%s:%d: %s", name, fault.Line, fault.Message)
	}
	chunk, failure := sandbox.Compile(name, string(text))
	if failure != nil {
		return nil, failure
	}
	return chunk, nil
}
