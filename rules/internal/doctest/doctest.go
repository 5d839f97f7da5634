// Package doctest lets a rule pack's test run the example on its page in docs/rules.
package doctest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var block = regexp.MustCompile("(?ms)^```\\w*\n((?:#|--) ([\\w/.-]+\\.(?:toml|lua))\n.*?)^```$")

// Files returns the fenced blocks of docs/rules/PAGE.md that begin with a comment naming their
// file, such as "# defs/shop.toml", as holmtest.Config takes them. Blocks of one name are joined.
func Files(t testing.TB, page string) map[string]string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root(t), "docs", "rules", page+".md"))
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, m := range block.FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r\n", "\n"), -1) {
		files[m[2]] += m[1]
	}
	if len(files) == 0 {
		t.Fatalf("docs/rules/%s.md has no example; begin a fenced block with a comment such as # defs/things.toml", page)
	}
	return files
}

func root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, missing := os.Stat(filepath.Join(dir, "go.mod")); missing == nil {
			return dir
		}
	}
	t.Fatalf("the test does not run inside the module: %v", err)
	return ""
}
