//go:build unix

package db

import (
	"os"
	"path/filepath"
	"testing"
)

func TestARescuedCopyHasWhatWasSavedWhileTheSaveWasBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "world.db")
	d, err := Open(t.Context(), path)
	ok(t, err)
	defer func() { ok(t, d.Close()) }()
	ok(t, os.Rename(path, path+".away"))
	_, err = d.Mend()
	wantError(t, err, "move it back")

	// All of this comes before the next Mend.
	ok(t, os.Rename(path+".away", path))
	_, err = d.Write.ExecContext(t.Context(), `INSERT INTO ledger (zone, proto, made, destroyed) VALUES ('home', 'coin', 7, 0)`)
	ok(t, err, os.Remove(path))

	rewritten, err := d.Mend()
	var made int
	ok(t, err, d.Read.QueryRowContext(t.Context(), `SELECT made FROM ledger`).Scan(&made))
	if left, _ := filepath.Glob(path + ".rescued-*"); !rewritten || made != 7 || len(left) > 0 {
		t.Errorf("rewritten is %t, %d coins are made, and the copies %q are left", rewritten, made, left)
	}
}
