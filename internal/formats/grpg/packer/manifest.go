package packer

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/holm-engine/holm/internal/formats/gcfg"
	"github.com/holm-engine/holm/internal/formats/grpg"
)

// A manifest is one list of a GCFG file, being read. It keeps its first error,
// and its methods return zeros for what they cannot read.
type manifest struct {
	list string
	// textures has the ids that each texture name stands for.
	textures map[string][]uint16
	// idLines and nameLines say where each was first given.
	idLines   map[uint16]int
	nameLines map[string]int
	warnings  []error
	err       error
}

func (m *manifest) fail(line int, format string, args ...any) {
	if m.err == nil {
		m.err = gcfg.Errorf(line, format, args...)
	}
}

// entries makes a record of each block of the list.
func entries[T any](m *manifest, file *gcfg.File, one func(gcfg.Block) T) []T {
	m.idLines, m.nameLines = map[uint16]int{}, map[string]int{}
	var records []T
	for _, b := range file.Blocks {
		if b.Listed && b.Name == m.list {
			records = append(records, one(b))
		} else if strings.EqualFold(b.Name, m.list) {
			m.warnings = append(m.warnings, gcfg.Errorf(b.Line, "this block is ignored; to pack it, head it [%s]", m.list))
		}
		if len(records) > grpg.MaxRecords {
			m.fail(b.Line, "a file holds at most %d entries", grpg.MaxRecords)
		}
		if m.err != nil {
			return nil
		}
	}
	if len(records) == 0 && len(file.Blocks) == 0 {
		m.fail(1, "the manifest has no [%s] entry", m.list)
	} else if len(records) == 0 {
		last := file.Blocks[len(file.Blocks)-1]
		m.fail(last.Line, "the manifest has no [%s] entry, only blocks such as this %.40s", m.list, last.Name)
	}
	return records
}

func (m *manifest) field(b gcfg.Block, key string) gcfg.Value {
	v, ok := b.Values[key]
	if !ok {
		m.fail(b.Line, "this [%s] has no %s; every entry needs one, spelled in lower case", m.list, key)
	}
	return v
}

// scalar returns a string, or an integer as it was written.
func (m *manifest) scalar(v gcfg.Value, key string) string {
	if v.Kind != gcfg.String && v.Kind != gcfg.Integer {
		m.fail(v.Line, "%s must be text in double quotes, not this %s", key, v.Kind)
	}
	if !utf8.ValidString(v.Text) {
		m.warnings = append(m.warnings, gcfg.Errorf(v.Line, "%s is not UTF-8, and is used byte for byte; save the manifest as UTF-8", key))
	}
	return v.Text
}

func (m *manifest) text(b gcfg.Block, key string) string { return m.scalar(m.field(b, key), key) }

func (m *manifest) array(b gcfg.Block, key string) []gcfg.Value {
	v := m.field(b, key)
	if v.Kind != gcfg.Array {
		m.fail(v.Line, `%s must be an array, such as [] or ["a", "b"]`, key)
	}
	return v.Items
}

func (m *manifest) truth(b gcfg.Block, key string) bool {
	v := m.field(b, key)
	if v.Kind != gcfg.Bool {
		m.fail(v.Line, "%s must be true or false, without quotes", key)
	}
	return v.Text == "true"
}

func (m *manifest) head(b gcfg.Block, lowestID int64) grpg.Head {
	name, v := m.text(b, "name"), m.field(b, "id")
	n, err := strconv.ParseInt(v.Text, 10, 64)
	if err != nil || n < lowestID || n > math.MaxUint16 {
		m.fail(v.Line, "id must be a whole number from %d to %d, not %.40q", lowestID, math.MaxUint16, v.Text)
	}
	id, nameLine := uint16(n), b.Values["name"].Line
	if first, ok := m.idLines[id]; ok {
		m.fail(v.Line, "id %d is also given on line %d; give each entry its own", id, first)
	}
	if first, ok := m.nameLines[name]; ok {
		m.fail(nameLine, "the name %.60q is also given on line %d; give each entry its own", name, first)
	}
	m.idLines[id], m.nameLines[name] = v.Line, nameLine
	return grpg.Head{ID: id, Name: name}
}

func (m *manifest) texture(v gcfg.Value) uint16 {
	name := m.scalar(v, "a texture's name")
	switch found := m.textures[name]; {
	case len(found) == 1:
		return found[0]
	case len(found) > 1:
		m.fail(v.Line, "textures %d and %d are both named %.60q; rename one and pack the textures again", found[0], found[1], name)
	case m.err == nil:
		m.fail(v.Line, "no texture is named %.60q; %s", name, m.textureFix(name))
	}
	return 0
}

func (m *manifest) textureFix(name string) string {
	near := ""
	for other := range m.textures {
		if strings.EqualFold(other, strings.TrimSpace(name)) && other > near {
			near = other
		}
	}
	if near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return "correct the name, or add the texture and pack the textures again"
}

func (m *manifest) tile(b gcfg.Block) grpg.Tile {
	return grpg.Tile{Head: m.head(b, 0), Texture: m.texture(m.field(b, "tex_name"))}
}

func (m *manifest) npc(b gcfg.Block) grpg.NPC {
	return grpg.NPC{Head: m.head(b, 0), Texture: m.texture(m.field(b, "texture"))}
}

func (m *manifest) item(b gcfg.Block) grpg.Item {
	return grpg.Item{Head: m.head(b, 0), Texture: m.texture(m.field(b, "texture")), Stackable: m.truth(b, "stackable")}
}

func (m *manifest) object(b gcfg.Block) grpg.Object {
	o := grpg.Object{Head: m.head(b, 0)}
	for _, v := range m.array(b, "flags") {
		flag, err := grpg.ParseFlags([]string{v.Text})
		if err != nil {
			m.fail(v.Line, "%w", err)
		}
		o.Flags |= flag
	}
	for _, v := range m.array(b, "textures") {
		o.Textures = append(o.Textures, m.texture(v))
	}
	if n := len(o.Textures); n == 0 || n > grpg.MaxRecords {
		m.fail(b.Values["textures"].Line, "textures has %d names; an object needs from 1 to %d", n, grpg.MaxRecords)
	} else if !o.Flags.Has(grpg.State) {
		o.Textures = o.Textures[:1]
	}
	if o.Action = m.text(b, "interact_text"); o.Action != "" && !o.Flags.Has(grpg.Interact) {
		m.fail(b.Values["interact_text"].Line, `interact_text needs the flag "INTERACT"; add the flag, or make the text ""`)
	}
	return o
}
