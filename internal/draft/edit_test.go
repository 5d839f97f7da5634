package draft

import (
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/grid"
)

// A draft keeps every name that was painted, even once it is undone, and sends them all with each chunk.
func TestAPaintedNameHasALimit(t *testing.T) {
	d := New()
	d.AddLayer("ground", false)
	for length, refused := range map[int]bool{maxWordBytes: false, maxWordBytes + 1: true} {
		var e Edit
		e.Put("ground", strings.Repeat("a", length), grid.Cell{})
		if err := d.Check(e); (err != nil) != refused {
			t.Errorf("a name of %d bytes gave %v", length, err)
		}
	}
}
