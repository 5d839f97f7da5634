//go:build !js

// Package settings gives flags their values from a file and from the environment.
//
// A flag is all that a setting needs. --max-players is max_players under [serve] in the file,
// and HOLM_MAX_PLAYERS in the environment. A flag wins over a variable, and that over the file.
// A flag whose usage calls its value `PATH`, `FILE`, `DIR` or `FOLDER` is a path, which the file gives from its own folder.
package settings

import (
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/suggest"
)

const (
	// Table is the part of a file that holds settings.
	Table = "serve"
	// ConfigFlag names the file, so it is the one setting that a file cannot hold.
	ConfigFlag = "config"

	prefix = "HOLM_"
)

// Key returns a flag's name in a file.
func Key(flag string) string { return strings.ReplaceAll(flag, "-", "_") }

// Variable returns a flag's name in the environment.
func Variable(flag string) string { return prefix + strings.ToUpper(Key(flag)) }

// A File is the settings that a TOML file holds. Its zero value holds none.
type File struct {
	path  string
	table *tomltree.Value
}

// Parse reads the file at a path. A game's file has other keys too, which are left to the game.
func Parse(path string, data []byte, ofGame bool) (File, error) {
	root, faults, _ := tomltree.Parse(data)
	f := File{path, root.Get(Table)}
	var problems []error
	for _, fault := range faults {
		problems = append(problems, fmt.Errorf("%s:%d: %s", path, fault.Line, fault.Message))
	}
	if f.table != nil && f.table.Kind != tomltree.Table {
		return File{}, f.errorf(f.table, "%s is a table; write [%[1]s] on a line, and the settings below it", Table)
	}
	if root != nil && !ofGame {
		for _, v := range root.Items {
			if v.Key != Table {
				problems = append(problems, f.errorf(v, "this file holds only settings; put %s below a line [%s], or remove it", v.Key, Table))
			}
		}
	}
	return f, errors.Join(problems...)
}

func (f File) errorf(at *tomltree.Value, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", f.path, at.Line, fmt.Sprintf(format, args...))
}

// Path returns a setting that is a path, or "".
func (f File) Path(flag string) string {
	if v := f.table.Get(Key(flag)); v != nil && v.Kind == tomltree.Text {
		return f.resolve(v.Text)
	}
	return ""
}

func (f File) resolve(path string) string {
	if path == "" || filepath.IsAbs(path) || strings.Contains(path, "://") {
		return path
	}
	return filepath.Join(filepath.Dir(f.path), path)
}

// Apply sets each flag that the command line left out, from env, which is as [os.Environ] gives it, or else from the file.
// It returns every mistake at once, and warns of variables that look like slips.
func Apply(flags *pflag.FlagSet, file File, env []string) (warnings []string, err error) {
	var keys, variables []string
	flags.VisitAll(func(f *pflag.Flag) {
		if f.Name != "help" {
			variables = append(variables, Variable(f.Name))
		}
		if f.Name != "help" && f.Name != ConfigFlag {
			keys = append(keys, Key(f.Name))
		}
	})
	var problems []error
	for _, pair := range env {
		name, text, _ := strings.Cut(pair, "=")
		rest, ours := strings.CutPrefix(name, prefix)
		if !ours || text == "" {
			continue
		}
		if slices.Contains(variables, name) {
			if f := flags.Lookup(flagOf(rest)); !f.Changed && flags.Set(f.Name, text) != nil {
				problems = append(problems, fmt.Errorf("%s must be %s", name, wanted(f)))
			}
		} else if near, ok := suggest.Nearest(strings.ToLower(rest), keys); ok {
			warnings = append(warnings, fmt.Sprintf("%s is not a setting; did you mean %s?", name, Variable(near)))
		}
	}
	if file.table != nil {
		for _, v := range file.table.Items {
			if !slices.Contains(keys, v.Key) {
				problems = append(problems, file.unknown(v, keys))
			} else if f := flags.Lookup(flagOf(v.Key)); !f.Changed && !file.set(flags, f, v) {
				problems = append(problems, file.errorf(v, "%s must be %s", v.Key, wanted(f)))
			}
		}
	}
	return warnings, errors.Join(problems...)
}

func flagOf(key string) string { return strings.ReplaceAll(strings.ToLower(key), "_", "-") }

func (f File) unknown(v *tomltree.Value, keys []string) error {
	if near, ok := suggest.Nearest(Key(v.Key), keys); ok {
		return f.errorf(v, "no setting is named %q; did you mean %q?", v.Key, near)
	}
	return f.errorf(v, "no setting is named %q; holm serve --help lists them, and the game's own keys go above [%s]", v.Key, Table)
}

func (f File) set(flags *pflag.FlagSet, flag *pflag.Flag, v *tomltree.Value) bool {
	values := []*tomltree.Value{v}
	if _, isList := flag.Value.(pflag.SliceValue); isList && v.Kind == tomltree.List {
		values = v.Items
	}
	for _, v := range values {
		text := v.Text
		switch {
		case v.Kind == tomltree.List, v.Kind == tomltree.Table:
			return false
		case v.Kind == tomltree.Int:
			text = strconv.FormatInt(v.Int, 10)
		case v.Kind == tomltree.Bool && flag.Value.Type() != "bool":
			return false
		case isPath(flag):
			text = f.resolve(text)
		}
		if flags.Set(flag.Name, text) != nil {
			return false
		}
	}
	return true
}

func isPath(f *pflag.Flag) bool {
	name, _ := pflag.UnquoteUsage(f)
	return slices.Contains([]string{"PATH", "FILE", "DIR", "FOLDER"}, name)
}

// wanted says what a flag takes. It never repeats what was given, which may be a secret.
func wanted(f *pflag.Flag) string {
	name, usage := pflag.UnquoteUsage(f)
	switch kind := f.Value.Type(); {
	case kind == "bool":
		return "true or false"
	case kind == "duration":
		return `a time with its unit, such as "30s" or "6h"`
	case strings.HasPrefix(kind, "int"), strings.HasPrefix(kind, "uint"):
		return "a whole number"
	}
	return fmt.Sprintf("text, a %s: %s", name, usage)
}

// Secrets returns the values that must not be shown: that of a flag whose name ends in
// password, token or secret, and the password of any URL.
func Secrets(flags *pflag.FlagSet) (secrets []string) {
	flags.Visit(func(f *pflag.Flag) {
		text := f.Value.String()
		if last := f.Name[strings.LastIndex(f.Name, "-")+1:]; last == "password" || last == "token" || last == "secret" {
			secrets = append(secrets, text)
		} else if u, err := url.Parse(text); err == nil {
			password, _ := u.User.Password()
			secrets = append(secrets, password, u.Query().Get("password"))
		}
	})
	return slices.DeleteFunc(secrets, func(s string) bool { return s == "" })
}
