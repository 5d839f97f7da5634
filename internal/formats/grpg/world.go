package grpg

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/holm-engine/holm/internal/formats/disk"
)

// The files of a GRPG folder.
const (
	TexturesFile = "assets/textures.grpgtex"
	TilesFile    = "assets/tiles.grpgtile"
	ObjectsFile  = "assets/objs.grpgobj"
	NPCsFile     = "assets/npcs.grpgnpc"
	ItemsFile    = "assets/items.grpgitem"
	MapsFolder   = "maps"
)

// MaxChunks bounds how many map files a world has.
const MaxChunks = 1 << 16

// A World is a GRPG folder's assets and maps. Records are in their files' order.
type World struct {
	Textures []Texture
	Tiles    []Tile
	Objects  []Object
	NPCs     []NPC
	Items    []Item
	// Chunks run row by row from the top left.
	Chunks []*Chunk
	// TexturesPath is the file that Textures were read from, for errors about their images.
	TexturesPath string
}

// ReadFile decodes the file at path, and names it in any error.
func ReadFile[T any](path string, decode func([]byte) (T, error)) (T, error) {
	data, err := disk.Read(path, MaxFileSize)
	if err != nil {
		var none T
		return none, err
	}
	v, err := decode(data)
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return v, err
}

// ReadWorld reads a GRPG folder, and checks that every id it uses is defined.
func ReadWorld(dir string) (*World, error) {
	if _, err := os.Stat(dir); err != nil {
		return nil, disk.Explain(dir, err)
	}
	w := &World{}
	var err error
	if w.TexturesPath, err = find(dir, TexturesFile); err != nil {
		return nil, err
	}
	if w.Textures, err = ReadFile(w.TexturesPath, DecodeTextures); err != nil {
		return nil, err
	}
	s := shelf{dir, idSet(w.Textures)}
	if w.Tiles, err = readDrawn(s, TilesFile, "tile", DecodeTiles); err != nil {
		return nil, err
	}
	if w.Objects, err = readDrawn(s, ObjectsFile, "object", DecodeObjects); err != nil {
		return nil, err
	}
	if w.NPCs, err = readDrawn(s, NPCsFile, "NPC", DecodeNPCs); err != nil {
		return nil, err
	}
	if w.Items, err = readDrawn(s, ItemsFile, "item", DecodeItems); err != nil {
		return nil, err
	}
	if err := w.readChunks(dir); err != nil {
		return nil, err
	}
	return w, nil
}

func find(dir, name string) (string, error) {
	path, err := disk.Find(dir, name)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; a GRPG folder holds assets/, with five packed files, and maps/", err)
	}
	return path, err
}

func idSet[T record](records []T) map[uint16]bool {
	ids := make(map[uint16]bool, len(records))
	for _, r := range records {
		ids[r.head().ID] = true
	}
	return ids
}

// A shelf is a folder and the ids of its textures.
type shelf struct {
	dir      string
	textures map[uint16]bool
}

type drawn interface {
	record
	textures() []uint16
}

func (t Tile) textures() []uint16   { return []uint16{t.Texture} }
func (o Object) textures() []uint16 { return o.Textures }
func (n NPC) textures() []uint16    { return []uint16{n.Texture} }
func (i Item) textures() []uint16   { return []uint16{i.Texture} }

func readDrawn[T drawn](s shelf, name, noun string, decode func([]byte) ([]T, error)) ([]T, error) {
	path, err := find(s.dir, name)
	if err != nil {
		return nil, err
	}
	return ReadFile(path, func(data []byte) ([]T, error) {
		records, err := decode(data)
		for _, r := range records {
			if len(r.textures()) == 0 {
				return nil, r.head().Errorf(noun, "it has no texture; give it one and pack again")
			}
			for _, id := range r.textures() {
				if !s.textures[id] {
					return nil, r.head().Errorf(noun, "its texture %d is not in %s; check the texture's name in the manifest and pack again", id, TexturesFile)
				}
			}
		}
		return records, err
	})
}

func (w *World) readChunks(dir string) error {
	dir, err := find(dir, MapsFolder)
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return disk.Explain(dir, err)
	}
	tiles, objects := idSet(w.Tiles), idSet(w.Objects)
	files := map[[2]uint16]string{}
	for _, e := range entries {
		path := filepath.Join(dir, e.Name())
		if info, err := os.Stat(path); disk.Litter(e.Name()) || err == nil && info.IsDir() {
			continue
		}
		if len(w.Chunks) == MaxChunks {
			return fmt.Errorf("%s: holds more than the limit of %d maps", dir, MaxChunks)
		}
		c, err := ReadFile(path, DecodeChunk)
		if err != nil {
			return err
		}
		if other, ok := files[[2]uint16{c.X, c.Y}]; ok {
			return fmt.Errorf("%s: %w", path, errorAt(magicSize, "chunk (%d, %d) is also in %s; remove one of the two", c.X, c.Y, other))
		}
		if err := c.check(tiles, objects); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		files[[2]uint16{c.X, c.Y}] = e.Name()
		w.Chunks = append(w.Chunks, c)
	}
	if len(w.Chunks) == 0 {
		return fmt.Errorf("%s: holds no map; a world needs at least one .grpgmap file", dir)
	}
	slices.SortFunc(w.Chunks, func(a, b *Chunk) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) })
	return nil
}

func (c *Chunk) check(tiles, objects map[uint16]bool) error {
	for i := range ChunkCells {
		x, y := c.Cell(i)
		if id := c.Tiles[i]; !tiles[id] {
			return errorAt(tilesOffset+2*i, "cell (%d, %d) has tile %d, which is not in %s", x, y, id, TilesFile)
		}
		if id := c.Objects[i]; id != 0 && !objects[id] {
			return errorAt(objectsOffset+2*i, "cell (%d, %d) has object %d, which is not in %s", x, y, id, ObjectsFile)
		}
	}
	return nil
}

// Write puts the world's files in dir, which [disk.WriteDir] is filling.
func (w *World) Write(dir string) error {
	files := []struct {
		name   string
		encode func() ([]byte, error)
	}{
		{TexturesFile, func() ([]byte, error) { return EncodeTextures(w.Textures) }},
		{TilesFile, func() ([]byte, error) { return EncodeTiles(w.Tiles) }},
		{ObjectsFile, func() ([]byte, error) { return EncodeObjects(w.Objects) }},
		{NPCsFile, func() ([]byte, error) { return EncodeNPCs(w.NPCs) }},
		{ItemsFile, func() ([]byte, error) { return EncodeItems(w.Items) }},
	}
	for _, f := range files {
		data, err := f.encode()
		if err != nil {
			return err
		}
		if err := disk.Put(dir, f.name, data); err != nil {
			return err
		}
	}
	for _, c := range w.Chunks {
		if err := disk.Put(dir, MapsFolder+"/"+c.FileName(), EncodeChunk(c)); err != nil {
			return err
		}
	}
	return nil
}
