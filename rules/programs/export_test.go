package programs

import (
	"maps"
	"slices"
)

// Calls returns the names of the calls of me.
func Calls() []string { return slices.Sorted(maps.Keys(new(Rules).lua().methods)) }
