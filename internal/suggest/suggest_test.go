package suggest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/suggest"
)

func TestNearest(t *testing.T) {
	known := []string{"", "coin", "corn", "berry_bush", "at", "café"}
	for typed, want := range map[string]string{
		"coim": "coin", "cion": "coin", "COIN": "coin", "coins": "coin", "con": "coin", "corm": "corn",
		"bery-bush": "berry_bush", "ta": "at", "cafe": "café",
		"": "", "x": "", "to": "", "sword": "", strings.Repeat("coin", 1000): "",
	} {
		for range 2 {
			if got, ok := suggest.Nearest(typed, known); got != want || ok != (want != "") {
				t.Errorf("Nearest(%.20q) = %q, %v; want %q", typed, got, ok, want)
			}
			slices.Reverse(known)
		}
	}
}
