// Package need finds what a test needs from outside the project. A test that
// lacks it is skipped with the reason, unless HOLM_STRICT is set, as .ci/run
// sets it: then the test fails.
package need

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// start is read before any test can change folders.
var start, _ = os.Getwd()

// Root returns the checkout's top folder.
func Root() string {
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return start
}

// Shared returns the folder of reference material that lies beside the checkout.
func Shared(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(Root(), "..", "shared")
	if _, err := os.Stat(dir); err != nil {
		lack(t, "the folder ../shared")
	}
	return dir
}

// Program returns the path of the first of the named programs that is installed.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	lack(t, "the program "+names[0])
	return ""
}

func lack(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("HOLM_STRICT") != "" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("SKIPPED: this test needs %s", what)
}
