package grpg

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// A Head is what every record has.
type Head struct {
	ID uint16
	// Name is UTF-8 by habit, but may be any bytes.
	Name string
	// Offset is where a decoded record began in its file. Encoders ignore it.
	Offset int
}

func (h Head) head() Head { return h }

// Errorf returns an error about a decoded record, which is a noun such as "tile".
func (h Head) Errorf(noun, format string, args ...any) error {
	return errorAt(h.Offset, "%s %d (%.60q): %w", noun, h.ID, h.Name, fmt.Errorf(format, args...))
}

// A Texture is a named image.
type Texture struct {
	Head
	// Image is a bare JPEG XL codestream.
	Image []byte
}

// A Tile is a kind of ground. None blocks.
type Tile struct {
	Head
	Texture uint16
}

// An Object is a kind of thing that stands on a map.
type Object struct {
	Head
	Flags Flags
	// Textures has one for each state, and exactly one without [State].
	Textures []uint16
	// Action is the prompt, which is stored only with [Interact].
	Action string
}

// An NPC is a kind of character.
type NPC struct {
	Head
	Texture uint16
}

// An Item is a kind of thing that is carried.
type Item struct {
	Head
	Texture   uint16
	Stackable bool
}

// Flags says how an object behaves.
type Flags uint8

// The flags of an object.
const (
	State Flags = 1 << iota
	Interact
	NoCollide
	allFlags = State | Interact | NoCollide
)

var flagNames = [...]string{"STATE", "INTERACT", "NOCOLLIDE"}

// Has reports whether a flag is set.
func (f Flags) Has(flag Flags) bool { return f&flag != 0 }

// Names spells the flags as a manifest does.
func (f Flags) Names() []string {
	names := []string{}
	for i, name := range flagNames {
		if f.Has(1 << i) {
			names = append(names, name)
		}
	}
	return names
}

// ParseFlags is the inverse of [Flags.Names].
func ParseFlags(names []string) (Flags, error) {
	var f Flags
	for _, name := range names {
		i := slices.Index(flagNames[:], name)
		if i < 0 {
			return 0, fmt.Errorf(`%.60q is not a flag; the flags are "STATE", "INTERACT" and "NOCOLLIDE"`, name)
		}
		f |= 1 << i
	}
	return f, nil
}

type record interface{ head() Head }

// A layout is the shape of one file of records.
type layout struct {
	kind Kind
	noun string
	// countSize and leastSize are the bytes in the count and in the smallest record.
	countSize, leastSize int64
}

var (
	textureLayout = layout{KindTextures, "texture", 4, 10}
	tileLayout    = layout{KindTiles, "tile", 2, 8}
	objectLayout  = layout{KindObjects, "object", 2, 9}
	npcLayout     = layout{KindNPCs, "NPC", 2, 8}
	itemLayout    = layout{KindItems, "item", 2, 9}
)

func decode[T record](data []byte, l layout, one func(*reader, Head) T) ([]T, error) {
	r := newReader(data, l.kind)
	records := make([]T, r.count(l.countSize, l.leastSize, l.noun+"s"))
	seen := make(map[uint16]int, len(records))
	for i := range records {
		records[i] = one(r, Head{Offset: r.at})
		if r.err != nil {
			break
		}
		h := records[i].head()
		if first, ok := seen[h.ID]; ok {
			return nil, h.Errorf(l.noun, "the record at offset %d has this id too; give each its own and pack again", first)
		}
		seen[h.ID] = h.Offset
	}
	if r.err != nil {
		return nil, r.err
	}
	return records, nil
}

func encode[T record](records []T, l layout, one func([]byte, T) []byte) ([]byte, error) {
	if len(records) > MaxRecords {
		return nil, fmt.Errorf("there are %d %ss; a %s file holds %d", len(records), l.noun, l.kind, MaxRecords)
	}
	count := binary.BigEndian.AppendUint32(nil, uint32(len(records)))
	b := append(l.kind.magic(), count[4-l.countSize:]...)
	for _, rec := range records {
		b = one(b, rec)
	}
	return b, nil
}

// DecodeTextures reads a GRPGTEX file. The images are parts of data.
func DecodeTextures(data []byte) ([]Texture, error) {
	return decode(data, textureLayout, func(r *reader, h Head) Texture {
		h.Name, h.ID = string(r.blob("a texture's name")), r.u16("a texture's id")
		if h.ID == 0 {
			r.fail(h.Offset, "texture %.60q has id 0, which is reserved; give it one from 1 to 65535 and pack again", h.Name)
		}
		return Texture{h, r.blob("a texture's image")}
	})
}

// EncodeTextures writes a GRPGTEX file.
func EncodeTextures(textures []Texture) ([]byte, error) {
	return encode(textures, textureLayout, func(b []byte, t Texture) []byte {
		return appendBlob(appendU16(appendBlob(b, t.Name), t.ID), t.Image)
	})
}

// DecodeTiles reads a GRPGTILE file.
func DecodeTiles(data []byte) ([]Tile, error) {
	return decode(data, tileLayout, func(r *reader, h Head) Tile {
		h.Name, h.ID = string(r.blob("a tile's name")), r.u16("a tile's id")
		return Tile{h, r.u16("a tile's texture")}
	})
}

// EncodeTiles writes a GRPGTILE file.
func EncodeTiles(tiles []Tile) ([]byte, error) {
	return encode(tiles, tileLayout, func(b []byte, t Tile) []byte {
		return appendU16(appendBlob(b, t.Name), t.ID, t.Texture)
	})
}

// DecodeObjects reads a GRPGOBJ file.
func DecodeObjects(data []byte) ([]Object, error) {
	return decode(data, objectLayout, func(r *reader, h Head) Object {
		h.Name, h.ID = string(r.blob("an object's name")), r.u16("an object's id")
		o := Object{Head: h, Flags: Flags(r.u8("an object's flags"))}
		if o.Flags&^allFlags != 0 {
			r.fail(r.at-1, "object %d has the unknown flags %#02x; the file is damaged", h.ID, uint8(o.Flags))
		}
		states := 1
		if o.Flags.Has(State) {
			states = r.count(2, 2, "an object's textures")
		}
		for range states {
			o.Textures = append(o.Textures, r.u16("an object's texture"))
		}
		if o.Flags.Has(Interact) {
			o.Action = string(r.blob("an object's action"))
		}
		return o
	})
}

// EncodeObjects writes a GRPGOBJ file.
func EncodeObjects(objects []Object) ([]byte, error) {
	for _, o := range objects {
		if n := len(o.Textures); n > MaxRecords || n != 1 && !o.Flags.Has(State) {
			return nil, fmt.Errorf("object %q has %d textures; it needs exactly 1, or up to %d with STATE", o.Name, n, MaxRecords)
		}
	}
	return encode(objects, objectLayout, func(b []byte, o Object) []byte {
		b = append(appendU16(appendBlob(b, o.Name), o.ID), byte(o.Flags))
		if o.Flags.Has(State) {
			b = appendU16(b, uint16(len(o.Textures)))
		}
		b = appendU16(b, o.Textures...)
		if o.Flags.Has(Interact) {
			b = appendBlob(b, o.Action)
		}
		return b
	})
}

// DecodeNPCs reads a GRPGNPC file.
func DecodeNPCs(data []byte) ([]NPC, error) {
	return decode(data, npcLayout, func(r *reader, h Head) NPC {
		h.ID, h.Name = r.u16("an NPC's id"), string(r.blob("an NPC's name"))
		return NPC{h, r.u16("an NPC's texture")}
	})
}

// EncodeNPCs writes a GRPGNPC file.
func EncodeNPCs(npcs []NPC) ([]byte, error) {
	return encode(npcs, npcLayout, func(b []byte, n NPC) []byte {
		return appendU16(appendBlob(appendU16(b, n.ID), n.Name), n.Texture)
	})
}

// DecodeItems reads a GRPGITEM file.
func DecodeItems(data []byte) ([]Item, error) {
	return decode(data, itemLayout, func(r *reader, h Head) Item {
		h.ID = r.u16("an item's id")
		texture := r.u16("an item's texture")
		h.Name = string(r.blob("an item's name"))
		return Item{h, texture, r.u8("whether an item stacks") == 1}
	})
}

// EncodeItems writes a GRPGITEM file.
func EncodeItems(items []Item) ([]byte, error) {
	return encode(items, itemLayout, func(b []byte, it Item) []byte {
		b = appendBlob(appendU16(b, it.ID, it.Texture), it.Name)
		if it.Stackable {
			return append(b, 1)
		}
		return append(b, 0)
	})
}
