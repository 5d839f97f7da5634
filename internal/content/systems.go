package content

import (
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tomltree"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/suggest"
)

const (
	systemKind = "system"

	defaultSystemTick   = 40 * time.Millisecond
	defaultSystemRadius = 300
	minSystemRadius     = 10
	maxCopies           = 4096
	maxGalaxyCoord      = 1_000_000
)

// The limits of space. Lengths are in units, and a unit is about as long as a tile.
const (
	MaxSystemRadius = 8000
	MaxSystemThings = 1 << 16
	MaxRadius       = 200
	MaxSpeed        = 500
	MaxTurn         = 3600
	MaxRadar        = 1000
	// SpaceReach is how far from its rim a thing can be used, unless it says.
	SpaceReach = 3
	// MinPeriod and MaxPeriod bound the time of one orbit.
	MinPeriod = time.Second
	MaxPeriod = 24 * time.Hour
)

// A System is what a star system has in place of a map's ground. Its middle is (0, 0).
type System struct {
	Radius int32
	// Position is where it lies in the galaxy.
	Position [2]int
}

// Holds reports whether a point lies within the system.
func (s *System) Holds(c grid.Cell) bool {
	x, y, r := int64(c.X), int64(c.Y), int64(s.Radius)
	return c.Z == 0 && x*x+y*y <= r*r
}

// Handling is how a thing takes part in space.
type Handling struct {
	Radius int32 `json:"radius,omitempty"`
	// Speed is in units, and Turn in degrees, a second.
	Speed int32 `json:"speed,omitempty"`
	Turn  int32 `json:"turn,omitempty"`
	// It sees a thing from as far as its Radar less that thing's Masking.
	Radar   int32 `json:"radar,omitempty"`
	Masking int32 `json:"masking,omitempty"`
}

// A Motion is how a placement moves from its cell. The zero Motion is rest.
type Motion struct {
	// Drift is in units a second.
	Drift [2]int32
	// One with a Period goes round Around, clockwise unless that is negative.
	Around grid.Cell
	Period time.Duration
}

// readHandling reads a prototype's space table. One that has it is reached from its rim.
func readHandling(p *Proto, proto node) {
	n := proto.get("space")
	n.table(handlingShape)
	p.Handling = Handling{
		Radius:  int32(n.get("radius").integer(1, 0, MaxRadius)),
		Speed:   int32(n.get("speed").integer(10, 0, MaxSpeed)),
		Turn:    int32(n.get("turn").integer(180, 1, MaxTurn)),
		Radar:   int32(n.get("radar").integer(60, 0, MaxRadar)),
		Masking: int32(n.get("masking").integer(0, 0, MaxRadar)),
	}
	if p.Landmark = n.get("landmark").boolean(false); n.set() {
		p.Reach = p.Handling.Radius + int32(proto.get("reach").integer(SpaceReach, 0, maxReach))
	}
}

func (z *zoneFile) readSystem() {
	root := z.root
	z.openTable(systemKind, root, systemShape)
	z.checkSystemName()
	z.System.Radius = int32(root.get("radius").integer(defaultSystemRadius, minSystemRadius, MaxSystemRadius))
	z.System.Position = root.get("position").pair([2]int{}, -maxGalaxyCoord, maxGalaxyCoord)
	z.Tick = root.get("tick").duration(defaultSystemTick, minTick, maxTick)
	z.look = catalog.Zone{
		Name: z.Name, Title: root.get("title").title(TitleOf(z.Name)), TileW: defaultCell, TileH: defaultCell,
		Music: z.music(root.get("music")), Radius: z.System.Radius,
	}
	if sky := root.get("sky"); sky.set() {
		z.look.Sky = z.minimapColor(sky, catalog.Sprite{})
	}
	for _, place := range root.get("places").members() {
		place.checkName(place.key)
		z.placedAt[place.key] = place.at
		if c, ok := z.point(place); ok {
			z.Places[place.key] = c
		}
	}
	for _, thing := range root.get("thing").list(fmt.Sprintf("[[system.%s.thing]], with two brackets, above each one", z.Name), MaxSystemThings) {
		z.readSystemThing(thing)
	}
}

// checkSystemName catches a slip in the header of a thing, which by itself makes another system.
func (z *zoneFile) checkSystemName() {
	if z.root.value.Kind != tomltree.Table || len(z.root.value.Items) != 1 || !z.root.get("thing").set() {
		return
	}
	others := slices.DeleteFunc(z.systems.names(), func(name string) bool { return name == z.Name })
	if near, ok := suggest.Nearest(z.Name, others); ok {
		z.root.fail("the system %q has only things; did you mean %q? If not, give it places", z.Name, near)
	}
}

// point reads a position within the system.
func (z *zoneFile) point(n node) (grid.Cell, bool) {
	xy := n.numbers("[x, y]", 2, 2, -MaxSystemRadius, MaxSystemRadius)
	if xy == nil {
		return grid.Cell{}, false
	}
	c := grid.Cell{X: int32(xy[0]), Y: int32(xy[1])}
	if !z.System.Holds(c) {
		n.fail("%v is outside %s, which reaches %d from (0, 0); move it in, or raise radius", c, z.Name, z.System.Radius)
	}
	return c, z.System.Holds(c)
}

func (z *zoneFile) readSystemThing(n node) {
	n.table(systemThingShape)
	name, _ := z.refer(n.need("is", `"station"`), protoKinds...)
	at, placed := z.point(n.need("at", "[120, -40]"))
	id, proto := n.need("id", `"home"`).name(), z.game.Proto(name)
	if proto == nil || !placed || id == "" {
		return
	}
	first := Placement{Source: n.at, Proto: proto, Facing: grid.Down, Count: 1, Motion: z.readMotion(n, proto)}
	describePlacement(&first, n)
	copies, scatter := n.get("copies").integer(1, 1, maxCopies), n.get("scatter").integer(0, 0, MaxSystemRadius)
	if copies > 1 && scatter == 0 {
		n.get("copies").fail("the copies would all lie on one point; add how far they spread, such as scatter = 30")
		return
	}
	far := length(at, first.Motion.Around) + length(first.Motion.Around, grid.Cell{}) + int64(scatter)
	if far > int64(z.System.Radius) {
		n.fail("%s would go %d from (0, 0), and %s reaches %d; move it in, or raise radius", id, far, z.Name, z.System.Radius)
		return
	}
	for i := range copies {
		p := first
		if p.ID = id; copies > 1 {
			p.ID = fmt.Sprintf("%s_%d", id, i+1)
		}
		p.Cell = scattered(at, int32(scatter), p.ID)
		switch old := z.Named[p.ID]; {
		case old != nil:
			n.get("id").fail("the id %q is already used on line %d; change one", p.ID, old.Source.Line)
			return
		case len(z.Named) == MaxSystemThings/2:
			n.fail("%s has more than %d things; split it", z.Name, MaxSystemThings/2)
			return
		}
		// A system loads whole, as one chunk.
		c := z.chunk(grid.Chunk{})
		z.Named[p.ID], c.Placements = &p, append(c.Placements, &p)
	}
}

func (z *zoneFile) readMotion(n node, proto *Proto) (m Motion) {
	drift, period := n.get("drift"), n.get("period")
	v := drift.pair([2]int{}, -MaxSpeed/2, MaxSpeed/2)
	m.Drift, m.Period = [2]int32{int32(v[0]), int32(v[1])}, period.duration(0, MinPeriod, MaxPeriod)
	m.Around, _ = z.point(n.get("around"))
	if !n.get("clockwise").boolean(true) {
		m.Period = -m.Period
	}
	switch {
	case drift.set() && period.set():
		drift.fail("a thing cannot both drift and orbit; remove drift or period")
	case !period.set() && (n.get("around").set() || n.get("clockwise").set()):
		n.fail(`an orbit needs a period; add one, such as period = "10m"`)
	case proto.Kind == catalog.Creature && (drift.set() || period.set()):
		n.fail("%s is a creature, which flies by itself; remove drift and period, and give it wander or a script", proto.Name)
	}
	return m
}

// length returns the distance between two points, rounded up.
func length(a, b grid.Cell) int64 {
	x, y := int64(a.X-b.X), int64(a.Y-b.Y)
	n := max(x, -x, y, -y)
	for n*n < x*x+y*y {
		n++
	}
	return n
}

// scattered returns a point within a distance of another, which looks random and depends only on the id.
func scattered(at grid.Cell, within int32, id string) grid.Cell {
	for h := uint64(crc32.ChecksumIEEE([]byte(id))); ; {
		h = (h ^ h>>29 + 1) * 0xbf58476d1ce4e5b9
		h = (h ^ h>>31) * 0x94d049bb133111eb
		side := 2*uint64(within) + 1
		if x, y := int32(h>>40%side)-within, int32(h>>16&0xffffff%side)-within; x*x+y*y <= within*within {
			return grid.Cell{X: at.X + x, Y: at.Y + y}
		}
	}
}
