// Package catalog is what a client knows of a game's definitions: enough to
// draw it and to predict a step, and no map. The server publishes it as JSON,
// and the protocol's indexes refer to its lists.
package catalog

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/holm-engine/holm/internal/grid"
)

// Hash returns the name under which a file is published.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// A Catalog describes one version of a game.
type Catalog struct {
	Title string     `json:"title"`
	Moves grid.Moves `json:"moves"`
	// BagSlots is the size of a player's bag.
	BagSlots int `json:"bag_slots"`
	// WornSlots names the places where things are worn, in drawing order.
	WornSlots []string `json:"worn_slots"`
	// Looks lists the prototypes that a new character can be.
	Looks  []int  `json:"looks"`
	Images []File `json:"images"`
	// Tiles has a blank at index 0, which stands for no tile.
	Tiles  []Tile  `json:"tiles"`
	Protos []Proto `json:"protos"`
	Skills []Skill `json:"skills"`
	Zones  []Zone  `json:"zones"`
	// Sprites and Sounds are sorted by name.
	Sprites []NamedSprite `json:"sprites,omitempty"`
	Sounds  []Sound       `json:"sounds,omitempty"`
	Fonts   Fonts         `json:"fonts,omitzero"`
	Theme   Theme         `json:"theme,omitzero"`
}

// A File is fetched by its hash. Images are PNG.
type File struct {
	Hash string `json:"hash"`
	Size int    `json:"size"`
}

// A Frame is a rectangle of one image, in pixels.
type Frame struct {
	Image int `json:"image"`
	X     int `json:"x"`
	Y     int `json:"y"`
	W     int `json:"w"`
	H     int `json:"h"`
}

// A Sprite is a picture or a looping animation. One with no frames draws nothing.
//
// It stands on its cell: the middle of its bottom edge is on the middle of the
// cell's bottom edge, and then it is moved by Offset.
type Sprite struct {
	Frames []Frame `json:"frames,omitempty"`
	// FrameMs is how long each frame lasts.
	FrameMs int `json:"frame_ms,omitempty"`
	// Times, if set, has how long each frame lasts in its place.
	Times  []int  `json:"times,omitempty"`
	Offset [2]int `json:"offset,omitzero"`
	// Mirror flips it left to right.
	Mirror bool `json:"mirror,omitempty"`
	// Corner stands a tile by its bottom left corner, on that of its cell. Size, if set, stretches it.
	Corner bool   `json:"corner,omitempty"`
	Size   [2]int `json:"size,omitzero"`
}

// A Figure has sprites for every direction, indexed by [grid.Dir].
type Figure struct {
	Stand [grid.Dirs]Sprite `json:"stand"`
	// Walk plays once through in two steps, whatever its FrameMs.
	Walk [grid.Dirs]Sprite `json:"walk"`
	// Behind says in which directions a worn item is drawn before its wearer, and so behind them.
	Behind [grid.Dirs]bool `json:"behind,omitzero"`
}

// A TileRef is one cell of a layer: a tile's index and how it is flipped.
type TileRef uint32

// The flip bits of a [TileRef]. The axes are swapped first.
const (
	FlipX TileRef = 1 << iota
	FlipY
	SwapAxes
)

// RefTile returns the unflipped reference to a tile.
func RefTile(index int) TileRef { return TileRef(index) << 3 }

// Index returns the tile's index in [Catalog.Tiles].
func (t TileRef) Index() int { return int(t >> 3) }

// A Tile is a kind of ground, wall or roof.
type Tile struct {
	Name string `json:"name"`
	// Variants are looks of which each cell picks one, by its position.
	Variants []Sprite `json:"variants,omitempty"`
	// Edges, if set, draws the tile where it borders on others.
	Edges *Edges `json:"edges,omitempty"`
	// Under is a tile drawn beneath this one, which shows through its edges.
	Under int `json:"under,omitempty"`
	// Color stands for the tile on a minimap, as 0xRRGGBBAA.
	Color uint32 `json:"color,omitempty"`
}

// Edges draws each quarter of a cell according to its three neighbours on the
// same layer. A cell whose eight neighbours all join draws a variant, if the
// tile has any. A neighbour that is off the map or not yet known joins.
type Edges struct {
	// Block is two tiles wide and three high. Its top left tile is a lone patch
	// (the icon), its top right holds the four inner corners, and the four
	// below make one patch with outer corners, sides and a middle.
	Block Sprite `json:"block"`
	// Joins lists other tiles against which no edge is drawn.
	Joins []int `json:"joins,omitempty"`
}

// A Kind says what a prototype makes.
type Kind string

// The kinds of prototype.
const (
	Object   Kind = "object"
	Item     Kind = "item"
	Creature Kind = "creature"
)

// A Proto is a kind of object, item or creature.
type Proto struct {
	Name        string `json:"name"`
	Kind        Kind   `json:"kind"`
	Title       string `json:"title"`
	Description string `json:"description,omitempty"`
	// States has an object's states in order. Items and creatures have exactly one.
	States []State `json:"states"`
	// Reach is how many steps away it can be used from.
	Reach int32 `json:"reach"`
	// Flat objects lie on the ground, beneath whatever stands there.
	Flat bool `json:"flat,omitempty"`
	// Figure draws a creature, or an item over the creature that wears it.
	Figure *Figure `json:"figure,omitempty"`
	// Wear is the worn slot that an item fits, if any.
	Wear string `json:"wear,omitempty"`
	// Color stands for an object on a minimap, and for a creature too on a radar, as 0xRRGGBBAA.
	Color uint32 `json:"color,omitempty"`
	// A Landmark is seen from anywhere in its star system.
	Landmark bool `json:"landmark,omitempty"`
}

// A State is how a thing looks and behaves for the time being.
type State struct {
	Name string `json:"name,omitempty"`
	// Sprite is an object's look, an item's icon or a creature's portrait.
	Sprite Sprite `json:"sprite"`
	// Solid things block their cell.
	Solid bool `json:"solid,omitempty"`
	// Action labels what using it does, such as "Pick berries". Scenery has none.
	Action string `json:"action,omitempty"`
}

// A Skill grows with experience.
type Skill struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Icon  Sprite `json:"icon"`
}

// A Zone says how to draw one map.
type Zone struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// TileW and TileH are the size of a cell, in pixels of art.
	TileW int `json:"tile_w"`
	TileH int `json:"tile_h"`
	// Layers are in drawing order. All floors share them.
	Layers []Layer `json:"layers"`
	// Overhang is how many cells its tiles may be drawn from their own, if that is more than a tall tile's few.
	Overhang int `json:"overhang,omitempty"`
	// Music indexes [Catalog.Sounds]. A zone with none is silent.
	Music *int `json:"music,omitempty"`
	// Radius is set for a star system, which has no layers, to how many units it reaches from (0, 0).
	Radius int32 `json:"radius,omitempty"`
	// Sky, if set, tints a star system's backdrop, as 0xRRGGBBAA.
	Sky uint32 `json:"sky,omitempty"`
}

// IsSpace reports whether the zone is a star system.
func (z *Zone) IsSpace() bool { return z.Radius > 0 }

// A Layer is one sheet of tiles.
type Layer struct {
	Name string `json:"name"`
	// Above layers are drawn over actors and objects.
	Above bool `json:"above,omitempty"`
	// Hidden layers are not drawn.
	Hidden bool `json:"hidden,omitempty"`
	// Tint, if set, multiplies its colours and opacity, as 0xRRGGBBAA. Offset moves its tiles, in pixels.
	Tint   uint32 `json:"tint,omitempty"`
	Offset [2]int `json:"offset,omitzero"`
	// Its cells are drawn from the top left, unless these say otherwise.
	Leftwards bool `json:"leftwards,omitempty"`
	Upwards   bool `json:"upwards,omitempty"`
	// Pictures are drawn in order, after its tiles. If Upright, they are in order of Pivot's y, and actors walk among them.
	Pictures []Picture `json:"pictures,omitempty"`
	Upright  bool      `json:"upright,omitempty"`
}

// A Picture is a tile that is drawn at any place, size and angle.
type Picture struct {
	Tile  TileRef `json:"tile"`
	Floor int32   `json:"floor,omitempty"`
	// Rect is its left, top, width and height in pixels, before it is turned clockwise by Turn degrees about Pivot.
	Rect  [4]float64 `json:"rect"`
	Turn  float64    `json:"turn,omitempty"`
	Pivot [2]float64 `json:"pivot,omitzero"`
	// A Marker shows where the map places a thing. Players see that thing instead.
	Marker bool `json:"marker,omitempty"`
}
