package draft

import (
	"encoding/binary"
	"errors"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/grid"
)

// The routes of the editor. Both take a POST with a session's token as the bearer's.
const (
	// Path takes a [Request] and answers with an [Answer].
	Path = "api/edit"
	// PathAllowed answers true if the account may edit, and otherwise false.
	PathAllowed = "api/edit/allowed"
)

// The limits of a [Request].
const (
	MaxRequestBytes = 16 << 20
	MaxCommands     = 64
	MaxWanted       = 256
)

// A Request is all that an editor has to say. It has one on its way at a time.
type Request struct {
	// Editor is a random name for the window.
	Editor string `json:"editor"`
	// Commands are done once each, however often they are sent.
	Commands []Command `json:"commands,omitempty"`
	// Zone is the one being looked at. Empty means where players start.
	Zone string `json:"zone"`
	// Opening, Revision and Edition are those of the last answer.
	Opening  string `json:"opening"`
	Revision int    `json:"revision"`
	Edition  string `json:"edition"`

	Want []grid.Chunk `json:"want,omitempty"`
	// Survey asks for the [Overview] of a floor.
	Survey *int32     `json:"survey,omitempty"`
	Cursor *grid.Cell `json:"cursor,omitempty"`
}

// A Verb is what a [Command] does.
type Verb string

// The verbs.
const (
	Apply   Verb = "apply"   // Makes Edit.
	Fill    Verb = "fill"    // Floods Layer with Name, from At.
	Undo    Verb = "undo"    // Takes back the builder's last step.
	Redo    Verb = "redo"    // Takes back an Undo.
	Save    Verb = "save"    // Publishes now.
	Hold    Verb = "hold"    // Turns Live off.
	Release Verb = "release" // Turns Live on.
	Revert  Verb = "revert"  // Drops unsaved work, and reads the file again.
	Insist  Verb = "insist"  // Saves over a file that was changed elsewhere.
	Create  Verb = "create"  // Makes the zone, on a ground of the tile Name.
	Play    Verb = "play"    // Takes the builder's character to At.
	Export  Verb = "export"  // Writes the zone as GRPG's files.
)

// A Command is one thing that a builder did.
type Command struct {
	// Number rises by one with each command of an editor.
	Number int    `json:"number"`
	Verb   Verb   `json:"verb"`
	Zone   string `json:"zone"`
	Edit   Edit   `json:"edit,omitzero"`
	// Stroke, if set, joins edits that share it into one step of undo.
	Stroke int64     `json:"stroke,omitempty"`
	Layer  string    `json:"layer,omitempty"`
	Name   string    `json:"name,omitempty"`
	At     grid.Cell `json:"at,omitzero"`
}

// An Answer brings an editor up to date.
type Answer struct {
	// Done is the number of the last command that was dealt with.
	Done    int      `json:"done"`
	Notices []Notice `json:"notices,omitempty"`
	// Game comes when its edition is not the request's.
	Game *Game `json:"game,omitempty"`

	Zone string `json:"zone"`
	// Opening names one reading of the zone's file, and Revision counts the edits since.
	Opening  string `json:"opening"`
	Revision int    `json:"revision"`
	// Head starts the editor afresh. Without one, Edits lead from the request's revision.
	Head  *Head  `json:"head,omitempty"`
	Edits []Edit `json:"edits,omitempty"`
	// Chunks answer the request's Want, in order. They and the overview refer to Names.
	Chunks   [][]byte  `json:"chunks,omitempty"`
	Overview *Overview `json:"overview,omitempty"`
	Names    []string  `json:"names,omitempty"`

	State  State    `json:"state"`
	Others []Cursor `json:"others,omitempty"`
}

// A Notice is a sentence for the builder.
type Notice struct {
	Text string `json:"text"`
	Bad  bool   `json:"bad,omitempty"`
}

// A Head is all of a map but its cells.
type Head struct {
	Title  string  `json:"title"`
	TileW  int     `json:"tile_w"`
	TileH  int     `json:"tile_h"`
	Layers []Layer `json:"layers"`
	Marks  []Mark  `json:"marks"`
}

// A Game is what an editor needs of the running game beyond its catalog.
type Game struct {
	Edition string `json:"edition"`
	Catalog string `json:"catalog"`
	// Zones is sorted, and includes those not yet saved. Places are all "zone:place".
	Zones  []string `json:"zones"`
	Places []string `json:"places"`
	// Solid and Bridges name tiles.
	Solid   []string `json:"solid"`
	Bridges []string `json:"bridges"`
}

// State is how a draft stands.
type State struct {
	// Locked says why the zone cannot be edited, and the fix.
	Locked string `json:"locked,omitempty"`
	// Held says that Live is off.
	Held bool `json:"held,omitempty"`
	// Unsaved lists every zone that has edits which are not in its file.
	Unsaved []string `json:"unsaved,omitempty"`
	// Problems keep the zone from being saved. Conflict says that its file was changed elsewhere.
	Problems []string `json:"problems,omitempty"`
	Conflict bool     `json:"conflict,omitempty"`
	CanUndo  bool     `json:"can_undo,omitempty"`
	CanRedo  bool     `json:"can_redo,omitempty"`
}

// A Cursor is where another builder points.
type Cursor struct {
	Name string    `json:"name"`
	At   grid.Cell `json:"at"`
}

// An Overview is a whole floor from afar.
type Overview struct {
	Area Area `json:"area"`
	// Step is how many cells a pixel spans.
	Step int32 `json:"step"`
	// Picture is a PNG whose 16-bit greys index the answer's names. An empty floor has none.
	Picture []byte `json:"picture,omitempty"`
}

// Pack encodes a chunk as runs of references, layer after layer.
func (d *Doc) Pack(k grid.Chunk) []byte {
	var out []byte
	for _, l := range d.Layers {
		s := l.Sheets[k]
		if s == nil {
			s = new(Sheet)
		}
		for start, end := 0, 0; start < len(s); start = end {
			for end < len(s) && s[end] == s[start] {
				end++
			}
			out = binary.AppendUvarint(append(out, byte(end-start-1)), uint64(s[start]))
		}
	}
	return out
}

var errBadChunk = errors.New("the server sent a chunk that makes no sense")

// unpack is the inverse of Pack. Refs translates the sender's names.
func (d *Doc) unpack(k grid.Chunk, data []byte, refs []catalog.TileRef) error {
	for _, l := range d.Layers {
		var s Sheet
		for at := 0; at < len(s); {
			if len(data) < 2 {
				return errBadChunk
			}
			end := at + int(data[0]) + 1
			n, size := binary.Uvarint(data[1:])
			ref := catalog.TileRef(n)
			if size <= 0 || end > len(s) || ref.Index() >= len(refs) {
				return errBadChunk
			}
			flips := ref - catalog.RefTile(ref.Index())
			for data = data[1+size:]; at < end; at++ {
				s[at] = refs[ref.Index()] | flips
			}
		}
		if delete(l.Sheets, k); s != (Sheet{}) {
			l.Sheets[k] = new(s)
		}
	}
	return nil
}
