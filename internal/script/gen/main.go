// Gen writes the Lua side of Holm's API from its Go source: the bindings, the annotations
// for editors and the reference pages. Run it with go generate ./internal/script.
//
// It reads package game, each package under rules/, and holmtest. Every exported name must
// cross over, or have the line //holm:go in its comment. Generic names are left out, and so
// are fields of a type that is marked.
//
//   - Names become snake_case; one that is a Lua keyword gets an underscore after it.
//   - Functions, and the methods of game.Registry, are in the table holm. A rule pack's,
//     and the methods of what its From returns, are in holm.PACK.
//   - One of those works only at load if it is given no entity or zone, and takes a callback,
//     returns nothing, or has a comment that begins "NAME adds".
//   - A struct whose fields are all exported is a table. A callback can change one that it
//     is given a pointer to. Any other struct is a handle, with methods.
//   - A handle can be given by name if it is looked up by a function named like its type, or is
//     made by one that works only at load and whose first parameter is "name string".
//   - An integer type with constants is a set of strings.
//   - A result of (T, bool) is a value or nil, and a final error is a refusal or a failure.
//   - A parameter takes nil if the function's comment speaks of the "zero T" of its type, or says: NAME is "".
package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	err := generate("../..", func(name string, data []byte) error {
		if old, err := os.ReadFile(name); err == nil && bytes.Equal(old, data) {
			return nil
		}
		return errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, data, 0o644))
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// generate hands each output to write. It writes all that it can before it tells of names that it could not bind.
func generate(root string, write func(name string, data []byte) error) error {
	out := func(name string, data []byte) error { return write(filepath.Join(root, name), data) }
	patterns := []string{"./game"}
	if _, err := os.Stat(filepath.Join(root, "rules")); err == nil {
		patterns = append(patterns, "./rules/...")
	}
	l := newLoader(root)
	content, err := l.load(patterns...)
	if err != nil {
		return err
	}
	m := newModel()
	emit := func(name, goPackage string, packages []*source) error {
		code, err := m.bindings(goPackage, packages)
		if err != nil {
			return err
		}
		return out(name, code)
	}
	if err := emit("internal/script/api_gen.go", "script", content); err != nil {
		return err
	}
	// This pack follows each convention, so that tests can run the code that is written for it.
	sample, err := l.load("./internal/script/testdata/duel")
	if err != nil {
		return err
	}
	if err := emit("internal/script/duel_gen_test.go", "script_test", sample); err != nil {
		return err
	}
	// holmtest runs scripts, so it compiles only now.
	tests, err := l.load("./holmtest")
	if err != nil {
		return err
	}
	if err := emit("internal/script/luatest/api_gen.go", "luatest", tests); err != nil {
		return err
	}

	problems := []error{out("internal/script/holm.d.lua", m.annotations(append(content, tests...)))}
	for name, s := range map[string]*source{"docs/lua.md": content[0], "docs/testing.md": tests[0]} {
		page, err := os.ReadFile(filepath.Join(root, name))
		prose, _, found := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), marker)
		if err != nil || !found {
			return errors.Join(fmt.Errorf("%s needs the line %s", name, marker), err)
		}
		problems = append(problems, out(name, []byte(prose+marker+"\n"+m.reference(s, "###"))))
	}
	for _, s := range content[1:] {
		problems = append(problems, out("docs/lua/"+s.types.Name()+".md", []byte(m.packPage(s))))
	}
	return errors.Join(append(problems, m.unbound...)...)
}
