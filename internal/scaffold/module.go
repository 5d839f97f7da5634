package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

const holmModule = "github.com/holm-engine/holm"

// FindCheckout looks for a checkout of Holm around the working directory, around
// this program, and where this program was built.
func FindCheckout() (string, error) {
	here, _ := os.Getwd()
	program, _ := os.Executable()
	_, source, _, _ := runtime.Caller(0)
	for _, dir := range []string{here, filepath.Join(here, "holm"), program, source} {
		for ; filepath.IsAbs(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if _, err := readModule(dir); err == nil {
				return dir, nil
			}
		}
	}
	return "", errors.New("--go builds against a checkout of Holm, and none is near; give its folder with --holm PATH")
}

func readModule(checkout string) (*modfile.File, error) {
	name := filepath.Join(checkout, "go.mod")
	data, err := os.ReadFile(name)
	if err != nil || modfile.ModulePath(data) != holmModule {
		return nil, fmt.Errorf("%s is not a checkout of Holm; give --holm the folder whose go.mod is that of %s", checkout, holmModule)
	}
	return modfile.Parse(name, data, nil)
}

// addModule takes the checkout's own requirements and sums, so that the module builds as it is.
func (f files) addModule(program, checkout string) error {
	checkout, err := filepath.Abs(checkout)
	if err != nil {
		return err
	}
	holm, err := readModule(checkout)
	if err != nil {
		return err
	}
	needs := []*modfile.Require{{Mod: module.Version{Path: holmModule, Version: "v0.0.0"}}}
	for _, r := range holm.Require {
		needs = append(needs, &modfile.Require{Mod: r.Mod, Indirect: true})
	}
	mod := new(modfile.File)
	err = mod.AddModuleStmt("example.com/" + program)
	if holm.Go != nil {
		err = errors.Join(err, mod.AddGoStmt(holm.Go.Version))
	}
	mod.SetRequireSeparateIndirect(needs)
	if err := errors.Join(err, mod.AddReplace(holmModule, "", filepath.ToSlash(checkout), "")); err != nil {
		return err
	}
	f["go.mod"] = modfile.Format(mod.Syntax)
	f["go.sum"], err = os.ReadFile(filepath.Join(checkout, "go.sum"))
	return err
}

var (
	notInAName = regexp.MustCompile(`[^a-z0-9]+`)
	// gameFolders are names that the program cannot have, as it is built beside them.
	gameFolders = []string{"art", "defs", "maps", "saves", "scripts", "sounds", "tests"}
)

// programName makes a folder's name fit for a module and its program.
func programName(folder string) string {
	name := cmp.Or(strings.Trim(notInAName.ReplaceAllString(strings.ToLower(folder), "-"), "-"), "game")
	if slices.Contains(gameFolders, name) || module.CheckPath("example.com/"+name) != nil {
		return name + "-game"
	}
	return name
}
