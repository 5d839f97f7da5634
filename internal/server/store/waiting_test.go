//go:build !js

package store

import (
	"slices"
	"testing"

	"github.com/holm-engine/holm/internal/sim"
)

func TestAddresseesAreThoseAskedForWhoHaveLetters(t *testing.T) {
	s := open(t)
	for i, addressee := range []int64{3, 3, 2 * addresseeBatch, 9 * addresseeBatch} {
		_, err := s.db.Write.ExecContext(t.Context(), `INSERT INTO inbox (id, zone, addressee, data) VALUES ($1, '', $2, '{}')`, i+1, addressee)
		ok(t, err)
	}
	var asked []sim.ID
	for id := range sim.ID(2*addresseeBatch + 1) {
		asked = append(asked, id+1)
	}
	found, err := s.Addressees(t.Context(), asked)
	if want := []sim.ID{3, 2 * addresseeBatch}; err != nil || !slices.Equal(found, want) {
		t.Errorf("got %v, %v, want %v", found, err, want)
	}
}
