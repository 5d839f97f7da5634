// Package content loads and checks a game folder: holm.toml, defs/, maps/ and art/.
//
// A loaded [Game] never changes, so every zone reads it without a lock. What a
// game does is not here but in packs, which are written against package game.
package content

import (
	"image"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/plain"
)

// A Game is a game folder, loaded. Tiles, Protos, Skills and Maps are sorted by
// name, and have the same indexes as their lists in the catalog.
type Game struct {
	Title string
	// Packs names the Go packs that the game turns on.
	Packs       []string
	PacksSource Source
	Moves       grid.Moves
	// Start is where a new character appears.
	Start Place
	// Looks lists the creatures that a new character can be. There is at least one.
	Looks []*Proto
	// PerAccount is how many characters an account may have at once.
	PerAccount int
	BagSlots   int
	WornSlots  []string

	// Tiles has a blank at index 0, which stands for no tile. After [Game.DefinedTiles]
	// come those that no definition makes: [SolidTile], [OpenTile], and those of Tiled maps.
	Tiles   []*Tile
	Protos  []*Proto
	Skills  []*Skill
	Maps    []*Map
	Sounds  []*Sound
	Sprites []*Sprite

	Renames Renames
	// madeTiles holds the tiles that no definition makes.
	madeTiles map[string]*Tile

	Extras Extras
	// Unread is set by [Inspect] if a file could not be read to its end, so that a name which seems unknown may be in it.
	// PacksUnread says the same of holm.toml.
	Unread, PacksUnread bool

	// Scripts are the Lua files under scripts/, sorted by path.
	Scripts []Script
	// Files holds every file that loading read, by path. Loading just these gives the same game.
	Files map[string][]byte

	// Catalog is what clients are told, and CatalogHash names its JSON in Assets.
	Catalog     *catalog.Catalog
	CatalogHash string
	// Assets holds every file that a client may fetch, by hash.
	Assets map[string][]byte

	// Warnings are what looks like a mistake but does not stop the game.
	Warnings Problems
}

// A Source is where something is defined, for messages.
type Source struct {
	// File is relative to the game folder, with forward slashes.
	File string
	Line int
}

// A Tile is a kind of ground, wall or roof.
type Tile struct {
	Name   string
	Index  int
	Source Source
	Solid  bool
	// Bridge opens a cell that the layers beneath it block.
	Bridge bool
	// Is, if set, is the defined tile for which content takes this one.
	Is *Tile
	// Climb makes it stairs: whoever steps on it goes this many floors up, or down if negative.
	Climb int32
}

// A Proto is a kind of object, item or creature.
type Proto struct {
	catalog.Proto
	Index  int
	Source Source

	// UseTime is how long using it takes, and Recoil how long the user is busy afterwards.
	UseTime, Recoil time.Duration
	// Stack is how many of an item fit in one slot, at least 1.
	Stack int64
	// Pace is how long a creature takes to cross a cell. Zero means four of its zone's ticks.
	Pace time.Duration
	// Health is a creature's full health.
	Health int64
	// Wander is how many cells a creature strays from its home, unless its placement says.
	Wander int32
	// Handling is how it takes part in space.
	Handling Handling
}

// A Skill grows with experience.
type Skill struct {
	Name, Title string
	Index       int
	Source      Source
	// Levels holds the experience at which each level begins. It starts with 0, for level 1, and rises.
	Levels []int64
	MaxXP  int64
}

// A Sound is an effect or a piece of music. Sounds are sorted by name, as in the catalog.
type Sound struct {
	Name   string
	Index  int
	Source Source
}

// A Sprite is an icon or an effect. Sprites are sorted by name, as in the catalog.
type Sprite struct {
	Name  string
	Index int
}

// A Script is a Lua file as UTF-8 with no byte-order mark, whatever it was saved as.
type Script struct {
	// Path is relative to the game folder, with forward slashes.
	Path string
	Text string
}

// A Place is a cell of a zone, or a point of a star system.
type Place struct {
	Zone string
	Cell grid.Cell
	// Fine is how far a point is from the nearest whole one, which is Cell, in 65,536ths of a unit.
	Fine [2]int16 `json:",omitzero"`
}

// A Map is a zone as its author made it.
type Map struct {
	Name   string
	Index  int
	Source Source
	Tick   time.Duration
	// Layers names the layers in drawing order, as in the catalog.
	Layers []string
	// Chunks lacks those with nothing in them.
	Chunks map[grid.Chunk]*Chunk
	// Places are the named cells.
	Places map[string]grid.Cell
	// Portals lead from a cell to a place in this zone or another.
	Portals map[grid.Cell]Place
	// Named holds the placements that were given an id.
	Named map[string]*Placement
	// Regions are the named areas.
	Regions map[string]*Region
	// Frame is set for a zone made in Tiled, to the pixels that Tiled shows of it.
	Frame image.Rectangle
	// System is set for a star system. That has no layers, and all its placements are in the zero chunk.
	System *System
	// Endless is set if its land is generated.
	Endless *Endless
}

// A Chunk is the authored part of 16×16 cells. A cell blocks if it has no tile
// on any layer, or a solid tile with no bridge over it on any layer that is not drawn above.
type Chunk struct {
	// Layers is as long as [Map.Layers], with nil for a layer that is empty here.
	Layers []*[grid.ChunkCells]catalog.TileRef
	// Placements are in a fixed order: those on one cell lie bottom to top.
	Placements []*Placement
}

// A Placement puts an object, creature or item on a map.
type Placement struct {
	// ID is the author's name for it. One without is known by its prototype and
	// cell, and no two of those have both the same.
	ID     string
	Source Source
	Proto  *Proto
	Cell   grid.Cell
	Facing grid.Dir
	// Title replaces the prototype's, if set.
	Title string
	// State indexes the prototype's states.
	State int
	// Count is the size of an item's stack, from 1 to its prototype's Stack.
	Count  int64
	Wander int32
	// Vars are its first variables, sorted by name.
	Vars plain.Vars
	// Motion is how it moves in a star system.
	Motion Motion
}
