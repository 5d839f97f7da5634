package convert

import (
	"math"
	"slices"

	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/grpg/ids"
)

// The names that an imported game always has.
const (
	// Zone is its one map.
	Zone = ids.Zone
	// Look is the creature that players are.
	Look = "player"
	// Skill is GRPG's only skill.
	Skill = ids.Skill
)

// The pack "grpg" acts on things with these names, so only GRPG's stock content may have them.
const (
	stockBush    = "berry_bush"
	stockBerries = "berries"
	stockGuide   = "guide"
)

const (
	topLevel = 75
	maxXP    = 99_999_999
)

var (
	guideHome = cell{3, 1}

	stockWear = map[uint16]struct {
		names []string
		slot  string
	}{
		2: {[]string{"bronze_helm", "bronze_helmet"}, "helmet"},
		3: {[]string{"bronze_chestplate"}, "chest"},
		4: {[]string{"bronze_legs"}, "legs"},
		5: {[]string{"bronze_ring"}, "ring"},
		6: {[]string{"bronze_dagger"}, "weapon"},
	}
)

// isStock reports whether a record is the first of its kind that GRPG ships, by both id and name.
func isStock(h grpg.Head, name string) bool { return h.ID == 1 && slug(h.Name) == name }

// wearOf returns the worn slot of a stock item, or "".
func wearOf(item grpg.Head) string {
	if stock := stockWear[item.ID]; slices.Contains(stock.names, slug(item.Name)) {
		return stock.slot
	}
	return ""
}

// levels returns the experience at which each level begins. GRPG promotes
// strictly above ⌊211·(L−1)^2.5⌋, so each begins one later.
func levels() []int64 {
	starts := []int64{0}
	for n := int64(1); n < topLevel; n++ {
		starts = append(starts, int64(math.Sqrt(float64(211*211*n*n*n*n*n)))+1)
	}
	return starts
}
