// Package prose words what the rule packs show to players.
package prose

import (
	"fmt"
	"strings"
	"time"
)

// Title returns the title that an author gave, or else makes "Fire ball" of the name "fire_ball".
func Title(given, name string) string {
	if given != "" || name == "" {
		return given
	}
	return strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "_", " ")
}

// Span returns a time such as "1.5 s" or "3 min", rounded up.
func Span(d time.Duration) string {
	switch tenths := (d + 99*time.Millisecond) / (100 * time.Millisecond); {
	case d >= 2*time.Hour:
		return fmt.Sprintf("%d h", (d+time.Hour-1)/time.Hour)
	case d >= 2*time.Minute:
		return fmt.Sprintf("%d min", (d+time.Minute-1)/time.Minute)
	case tenths%10 == 0 || tenths > 100:
		return fmt.Sprintf("%d s", (tenths+9)/10)
	default:
		return fmt.Sprintf("%d.%d s", tenths/10, tenths%10)
	}
}
