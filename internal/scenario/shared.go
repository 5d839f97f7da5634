//go:build !js

package scenario

import "github.com/holm-engine/holm/internal/sim"

// SharedCount returns how many shared entities the save holds.
func (w *World) SharedCount() (n int, err error) {
	err = w.db.Write.QueryRow("SELECT count(*) FROM entities WHERE zone = ? AND chunk IS NOT NULL", sim.Shared).Scan(&n)
	return n, err
}
