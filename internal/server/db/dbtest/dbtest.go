//go:build !js

// Package dbtest gives tests empty saves, in files and in a real PostgreSQL.
package dbtest

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/need"
	"github.com/holm-engine/holm/internal/server/db/localpg"
)

// Start starts a PostgreSQL that the test may stop and start, and that ends with it.
func Start(t testing.TB) *localpg.Server {
	t.Helper()
	need.Program(t, localpg.Programs()...)
	s, err := localpg.New(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

// Postgres returns the URL of an empty save in PostgreSQL.
func Postgres(t testing.TB) string {
	t.Helper()
	shared := os.Getenv(localpg.Variable)
	if shared == "" {
		return Start(t).URL()
	}
	url, err := localpg.NewSave(t.Context(), shared, "test_"+strings.ToLower(rand.Text()))
	if err != nil {
		t.Fatal(err)
	}
	return url
}

// File returns the path of a save that does not exist yet.
func File(t testing.TB) string { return filepath.Join(t.TempDir(), "a folder é", "world #1.db") }

// Save returns a [File] under make test, and a save in [Postgres] under make test-postgres.
func Save(t testing.TB) string {
	t.Helper()
	if os.Getenv(localpg.Variable) != "" {
		return Postgres(t)
	}
	return File(t)
}
