package ids

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/grpg"
)

const (
	// File is the table's name in a game folder.
	File = "grpg.toml"

	maxFileSize = 64 << 20
	preamble    = `# What GRPG calls this game's things, for "holm export grpg" and for GRPG's client.
# Rename a table here when you rename its thing. What is not listed gets a fresh id.

`
)

type document struct {
	Texture map[string]row `toml:"texture,omitempty"`
	Tile    map[string]row `toml:"tile,omitempty"`
	Object  map[string]row `toml:"object,omitempty"`
	NPC     map[string]row `toml:"npc,omitempty"`
	Item    map[string]row `toml:"item,omitempty"`
}

// A row is an entry as stored. TOML holds only UTF-8, so other bytes go in hex.
type row struct {
	ID        *uint16  `toml:"id"`
	Order     int      `toml:"order"`
	Name      *string  `toml:"name,omitempty"`
	NameHex   string   `toml:"name_hex,omitempty"`
	ActionHex string   `toml:"action_hex,omitempty"`
	Flags     []string `toml:"flags,omitempty"`
	Textures  []uint16 `toml:"textures,omitempty"`
}

// Load returns the table for a game, which was loaded from folder.
func Load(folder fs.FS, game *content.Game) (*Table, error) {
	data, err := read(folder)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", File, err)
	}
	t, err := parse(data)
	if err != nil {
		return nil, err
	}
	if err := t.fit(game); err != nil {
		return nil, err
	}
	return t, nil
}

func read(folder fs.FS) ([]byte, error) {
	f, err := folder.Open(File)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("is larger than the limit of %d bytes", maxFileSize)
	}
	return data, err
}

func parse(data []byte) (*Table, error) {
	var doc document
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&doc); err != nil {
		return nil, placed(err)
	}
	t := &Table{}
	err := errors.Join(
		t.Textures.fill("texture", doc.Texture),
		t.Tiles.fill("tile", doc.Tile),
		t.Objects.fill("object", doc.Object),
		t.NPCs.fill("npc", doc.NPC),
		t.Items.fill("item", doc.Item),
	)
	return t, err
}

func placed(err error) error {
	if e, ok := errors.AsType[*toml.StrictMissingError](err); ok && len(e.Errors) > 0 {
		line, _ := e.Errors[0].Position()
		return fmt.Errorf("%s:%d: %q is not a key of this file", File, line, strings.Join(e.Errors[0].Key(), "."))
	}
	if e, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := e.Position()
		return fmt.Errorf("%s:%d: %w", File, line, err)
	}
	return fmt.Errorf("%s: %w", File, err)
}

func (l *List) fill(kind string, rows map[string]row) error {
	// Rows that an author added without an order come last.
	names := slices.SortedFunc(maps.Keys(rows), func(a, b string) int {
		return cmp.Or(cmp.Compare(uint(rows[a].Order-1), uint(rows[b].Order-1)), cmp.Compare(a, b))
	})
	for _, name := range names {
		e, err := rows[name].entry(name)
		if err != nil {
			return fmt.Errorf("%s: [%s.%s]: %w", File, kind, name, err)
		}
		if other, ok := l.ByID(e.ID); ok {
			return fmt.Errorf("%s: [%s.%s]: %q has id %d too; give each its own", File, kind, name, other.Name, e.ID)
		}
		if kind == "texture" && e.ID == 0 {
			return fmt.Errorf("%s: [%s.%s]: id 0 is reserved; give it one from 1 to 65535", File, kind, name)
		}
		l.Add(e)
	}
	return nil
}

func (r row) entry(name string) (Entry, error) {
	if r.ID == nil {
		return Entry{}, errors.New("it has no id")
	}
	flags, err := grpg.ParseFlags(r.Flags)
	original, nameErr := hex.DecodeString(r.NameHex)
	action, actionErr := hex.DecodeString(r.ActionHex)
	e := Entry{Name: name, ID: *r.ID, Original: name, Flags: flags, Textures: r.Textures, Action: string(action)}
	if r.NameHex != "" {
		e.Original = string(original)
	} else if r.Name != nil {
		e.Original = *r.Name
	}
	return e, errors.Join(err, nameErr, actionErr)
}

// Encode returns the table as a grpg.toml.
func (t *Table) Encode() ([]byte, error) {
	data, err := toml.Marshal(document{t.Textures.rows(), t.Tiles.rows(), t.Objects.rows(), t.NPCs.rows(), t.Items.rows()})
	return append([]byte(preamble), data...), err
}

func (l *List) rows() map[string]row {
	rows := make(map[string]row, len(l.entries))
	for i, e := range l.entries {
		r := row{ID: &e.ID, Order: i + 1, Flags: e.Flags.Names(), Textures: e.Textures, ActionHex: hex.EncodeToString([]byte(e.Action))}
		if utf8.ValidString(e.Original) {
			r.Name = &e.Original
		} else {
			r.NameHex = hex.EncodeToString([]byte(e.Original))
		}
		rows[e.Name] = r
	}
	return rows
}
