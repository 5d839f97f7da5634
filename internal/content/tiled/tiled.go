// Package tiled reads the maps, worlds, tilesets and templates of the Tiled editor, as XML
// or JSON. It knows what they hold, and nothing of what that means in a game.
package tiled

import (
	"fmt"
	"image"
	"path"
	"strings"
)

// Files is where a reader finds what files refer to.
type Files interface {
	// Find returns the name of the file that another refers to.
	Find(from, written string) (string, error)
	Read(name string) ([]byte, error)
	// Beside lists the names in a file's folder.
	Beside(name string) []string
}

// IsMap reports whether a file's name is that of a map.
func IsMap(name string) bool { return hasExtension(name, ".tmx") || hasExtension(name, ".tmj") }

// IsWorld reports whether a file's name is that of a world.
func IsWorld(name string) bool { return hasExtension(name, ".world") }

func hasExtension(name, ext string) bool { return strings.EqualFold(path.Ext(name), ext) }

// A Source is a place in a file. Layer is the name of the layer that it lies in, if any.
type Source struct {
	File  string
	Line  int
	Layer string
}

// An Error is what is wrong at a place, and then the fix.
type Error struct {
	Source
	Message string
}

func (e *Error) Error() string {
	at := e.File
	if e.Line > 0 {
		at += fmt.Sprint(":", e.Line)
	}
	return at + ": " + e.Text()
}

// Text is the error without its file and line.
func (e *Error) Text() string {
	if e.Layer == "" {
		return e.Message
	}
	return fmt.Sprintf("layer %.64q: %s", e.Layer, e.Message)
}

// A Property is a custom one. Its value is as written, whatever its type.
type Property struct{ Name, Type, Value string }

// Traits are what an author says of a map, layer, tile or object. Of two properties with one name the later counts.
type Traits struct {
	Source
	Name, Class string
	Properties  []Property
}

// Get returns a property, in any letter case.
func (t *Traits) Get(name string) (found Property, ok bool) {
	for _, p := range t.Properties {
		if strings.EqualFold(p.Name, name) {
			found, ok = p, true
		}
	}
	return found, ok
}

// A Map is an orthogonal map.
type Map struct {
	Traits
	TileSize image.Point
	// Bounds is in cells. That of an infinite map is the chunks that hold tiles.
	Bounds image.Rectangle
	// At is where its world puts it, in pixels.
	At                 image.Point
	Leftwards, Upwards bool
	// Borrowed are the tilesets that only its templates name.
	Tilesets, Borrowed []*Tileset
	// Layers has no groups: what a group says is part of each layer in it.
	Layers []*Layer

	// firsts has the first global id of each tileset.
	firsts   []uint32
	infinite bool
}

// A Layer has blocks of tiles, or objects, or an image.
type Layer struct {
	Traits
	Hidden  bool
	Opacity float64
	// Tint has red, green, blue and alpha, from 0 to 1.
	Tint   [4]float64
	Offset Point

	Blocks []Block
	// Objects are in drawing order, which is from the top down if TopDown.
	Objects []*Object
	TopDown bool
	Image   Image
	Repeat  [2]bool
}

// A Block is a rectangle of cells, row by row. [Map.Cell] says what each holds.
type Block struct {
	image.Rectangle
	Cells []uint32
}

// An Image is a picture's file.
type Image struct {
	File string
	// Transparent is a colour that stands for nothing, as 0xRRGGBBAA, or 0.
	Transparent uint32
}

// A Tileset is one image cut into tiles, or else a collection in which each tile has its own.
type Tileset struct {
	Traits
	Image           Image
	TileSize        image.Point
	Margin, Spacing int
	Offset          image.Point
	// Anchor is the point of a tile object that its position names, as shares of its size.
	Anchor Point
	// ToGrid stretches its tiles to the map's cells, and KeepAspect keeps their shape while it does.
	ToGrid, KeepAspect bool
	// Tiles holds those of which the file says something.
	Tiles map[int]*Tile
}

// A Tile is what a tileset says of one of its tiles.
type Tile struct {
	Traits
	Image Image
	// Part, unless empty, is the part of its image that it shows.
	Part   image.Rectangle
	Frames []Frame
	Shapes []*Object
}

// A Frame is one step of an animation.
type Frame struct{ ID, Milliseconds int }

// A Cell is a tile and how it is flipped. The axes are swapped first. The zero Cell is empty.
type Cell struct {
	Tileset            *Tileset
	ID                 int
	FlipX, FlipY, Swap bool
}

// A Point is in pixels.
type Point struct{ X, Y float64 }

// A Shape is the kind of an object.
type Shape int

// The shapes. An object with no size is a Dot.
const (
	Rectangle Shape = iota
	Dot
	Ellipse
	Polygon
	Polyline
	Writing
	TileObject
)

// An Object has its template's and its tile's traits beneath its own.
type Object struct {
	Traits
	ID       int
	Shape    Shape
	At, Size Point
	// Turn is clockwise about At, in degrees.
	Turn   float64
	Points []Point
	Cell   Cell
	Hidden bool
}

const (
	flipX = 1 << (31 - iota)
	flipY
	swap
	// hexTurn means nothing in an orthogonal map, where it may be left over.
	hexTurn
	idMask = hexTurn - 1
)

// Cell returns what a global id stands for. It is empty for an id below the first tileset's.
func (m *Map) Cell(gid uint32) (c Cell) {
	var best uint32
	for i, first := range m.firsts {
		if id := gid & idMask; best < first && first <= id {
			best, c = first, Cell{m.Tilesets[i], int(id - first), gid&flipX != 0, gid&flipY != 0, gid&swap != 0}
		}
	}
	return c
}
