package draft

import (
	"crypto/rand"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/grid"
)

const (
	// maxWaiting is how many commands an editor keeps while the server is away.
	maxWaiting = 4096
	// maxKept is how many chunks a mirror holds before it forgets those out of view.
	maxKept = 8192
	// requestWeight keeps a request's commands well within its size.
	requestWeight = 1 << 16
)

// A Mirror is an editor's copy of a draft. Its builder's edits show at once, and
// are kept until the server has them. It does no I/O.
type Mirror struct {
	// Doc is nil until the zone has come.
	Doc    *Doc
	Zone   string
	Game   Game
	State  State
	Others []Cursor
	// Revision counts the zone's edits. Opening changes when its file is read again.
	Opening  string
	Revision int
	// Stale collects the chunks whose cells have changed, and Reshaped says that marks
	// have. Relaid says that the layers have, or all of the map. Whoever draws clears them.
	Stale            map[grid.Chunk]bool
	Reshaped, Relaid bool

	editor  string
	number  int
	waiting []waiting
	loaded  map[grid.Chunk]bool
}

// A waiting command has not been answered. Undo takes back what it did to the mirror.
type waiting struct {
	Command
	undo Edit
}

// NewMirror starts on a zone, or where players start.
func NewMirror(zone string) *Mirror {
	return &Mirror{Zone: zone, editor: rand.Text(), Stale: map[grid.Chunk]bool{}}
}

// Open turns to another zone.
func (m *Mirror) Open(zone string) {
	m.Zone, m.Doc, m.Opening, m.Others, m.loaded = zone, nil, "", nil, nil
	m.State = State{Unsaved: m.State.Unsaved}
}

// Loaded reports whether a chunk's cells have come.
func (m *Mirror) Loaded(k grid.Chunk) bool { return m.loaded[k] }

// Waiting returns how many commands the server has not answered.
func (m *Mirror) Waiting() int { return len(m.waiting) }

// Do queues a command, for the open zone unless it names another. Its error is a sentence for the builder.
func (m *Mirror) Do(c Command) error {
	if c.Zone == "" {
		c.Zone = m.Zone
	}
	switch {
	case len(m.waiting) >= maxWaiting:
		return Refuse("Too many edits are waiting for the server. They are kept; go on when it is back.")
	case c.Zone != m.Zone || c.Verb == Play || c.Verb == Export || c.Verb == Create:
	case m.Doc == nil:
		return Refuse("The zone has not come yet.")
	case m.State.Locked != "":
		return Refuse("%s", m.State.Locked)
	default:
		if err := m.Doc.Check(c.Edit); err != nil {
			return err
		}
	}
	m.number++
	c.Number = m.number
	m.waiting = append(m.waiting, waiting{c, m.foresee(c)})
	return nil
}

func (m *Mirror) foresee(c Command) (undo Edit) {
	if c.Zone != m.Zone || m.Doc == nil {
		return undo
	}
	return m.apply(c.Edit)
}

func (m *Mirror) apply(e Edit) Edit {
	done, undo := m.Doc.Apply(e)
	m.Reshaped = m.Reshaped || len(done.Marks) > 0
	m.Relaid = m.Relaid || len(done.Layers)+len(done.Drop) > 0
	return undo
}

// Request returns what to send next. It asks for the chunks of the areas that have not come.
func (m *Mirror) Request(areas ...Area) Request {
	r := Request{Editor: m.editor, Zone: m.Zone, Opening: m.Opening, Revision: m.Revision, Edition: m.Game.Edition}
	weight := 0
	for _, w := range m.waiting[:min(len(m.waiting), MaxCommands)] {
		if weight += w.Edit.Weight(); weight > requestWeight && len(r.Commands) > 0 {
			break
		}
		r.Commands = append(r.Commands, w.Command)
	}
	if len(m.loaded) > maxKept {
		m.forget(areas)
	}
	for _, a := range areas {
		for k := range a.Chunks {
			if len(r.Want) == MaxWanted {
				return r
			}
			if !m.loaded[k] {
				r.Want = append(r.Want, k)
			}
		}
	}
	return r
}

func (m *Mirror) forget(keep []Area) {
	for k := range m.loaded {
		if !slices.ContainsFunc(keep, Area{k.Cell(0), grid.ChunkSize, grid.ChunkSize}.Overlaps) {
			delete(m.loaded, k)
			m.Stale[k] = true
			for _, l := range m.Doc.Layers {
				delete(l.Sheets, k)
			}
		}
	}
}

// Take applies the answer to a request.
func (m *Mirror) Take(r Request, a Answer) error {
	if a.Game != nil {
		m.Game = *a.Game
	}
	answered := func(w waiting) bool { return w.Number <= a.Done }
	if r.Zone != m.Zone || r.Opening != m.Opening || a.Head == nil && m.Doc == nil {
		m.waiting, m.State.Unsaved = slices.DeleteFunc(m.waiting, answered), a.State.Unsaved
		return nil
	}
	m.Zone, m.Opening, m.Revision, m.State, m.Others = a.Zone, a.Opening, a.Revision, a.State, a.Others
	if a.Head == nil && len(a.Edits)+len(a.Chunks)+len(r.Commands) == 0 {
		return nil
	}
	// The server's edits came before those that still wait, so those are taken back and made again.
	if a.Head != nil {
		m.start(a.Head)
	} else {
		for _, w := range slices.Backward(m.waiting) {
			m.apply(w.undo)
		}
	}
	for _, e := range a.Edits {
		m.apply(e)
	}
	err := m.install(r.Want, a)
	m.waiting = slices.DeleteFunc(m.waiting, answered)
	for i, w := range m.waiting {
		m.waiting[i].undo = m.foresee(w.Command)
	}
	return err
}

func (m *Mirror) start(h *Head) {
	m.Doc, m.loaded, m.Relaid = New(), map[grid.Chunk]bool{}, true
	m.Doc.Title, m.Doc.TileW, m.Doc.TileH = h.Title, max(1, h.TileW), max(1, h.TileH)
	m.Doc.keeps = func(k grid.Chunk) bool {
		if m.loaded[k] {
			m.Stale[k] = true
		}
		return m.loaded[k]
	}
	for _, l := range h.Layers {
		m.Doc.AddLayer(l.Name, l.Above)
	}
	for _, mark := range h.Marks {
		m.Doc.Marks[mark.ID] = mark
	}
}

func (m *Mirror) install(want []grid.Chunk, a Answer) error {
	refs := make([]catalog.TileRef, len(a.Names))
	for i, name := range a.Names {
		refs[i] = m.Doc.Ref(name)
	}
	for i, data := range a.Chunks[:min(len(a.Chunks), len(want))] {
		if err := m.Doc.unpack(want[i], data, refs); err != nil {
			return err
		}
		m.loaded[want[i]], m.Stale[want[i]] = true, true
	}
	return nil
}
