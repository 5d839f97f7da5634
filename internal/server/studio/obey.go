//go:build !js

package studio

import (
	"path"
	"regexp"
	"slices"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/mapfile"
)

const (
	// A builder's history of a zone keeps this many steps, and of those no more than this weight.
	maxSteps      = 1000
	historyWeight = 1 << 20
	// maxNewZones is how many zones may wait for their first save.
	maxNewZones = 16
)

func (s *Studio) obey(e *editor, c draft.Command) error {
	if c.Verb == draft.Create {
		return s.create(e, c)
	}
	z := s.open(c.Zone)
	switch {
	case z == nil:
		return draft.Refuse("There is no zone %.64q any more.", c.Zone)
	case c.Verb == draft.Play:
		if s.cfg.Game().Map(z.name) == nil || !c.At.Valid() {
			return draft.Refuse("That place is not in the running game. Save the zone first.")
		}
		s.cfg.Bring(e.who.Character.ID, content.Place{Zone: z.name, Cell: c.At})
		return nil
	case c.Verb == draft.Export:
		return s.askExport(e, z)
	case z.locked != "":
		return draft.Refusal(z.locked)
	}
	h := z.histories[e.who.Character.ID]
	if h == nil {
		h = &history{}
		z.histories[e.who.Character.ID] = h
	}
	switch c.Verb {
	case draft.Apply, draft.Fill:
		return z.edit(h, c)
	case draft.Undo:
		return z.step(&h.undo, &h.redo)
	case draft.Redo:
		return z.step(&h.redo, &h.undo)
	case draft.Save, draft.Insist:
		if z.unsaved() {
			z.asked, z.insisted = e, c.Verb == draft.Insist
		}
	case draft.Hold, draft.Release:
		z.held = c.Verb == draft.Hold
	case draft.Revert:
		s.info = nil
		delete(s.zones, z.name)
		if again := s.open(z.name); again != nil {
			again.held = z.held
		}
	default:
		return draft.Refuse("This server cannot %.20q. Reload the page, or update the program.", c.Verb)
	}
	return nil
}

// deedOf says what the audit log has of a command that was obeyed, if anything.
func deedOf(c draft.Command) string {
	switch c.Verb {
	case draft.Create:
		return "create the map " + c.Zone
	case draft.Apply, draft.Fill, draft.Undo, draft.Redo:
		return "edit the map " + c.Zone
	case draft.Insist:
		return "overwrite the file of the map " + c.Zone
	case draft.Revert:
		return "discard the edits to the map " + c.Zone
	case draft.Play:
		return "teleport to " + c.Zone
	default:
		return ""
	}
}

func (z *zone) edit(h *history, c draft.Command) (err error) {
	if c.Verb == draft.Fill {
		if c.Edit, err = z.doc.Flood(c.Layer, c.Name, c.At); err != nil {
			return err
		}
	}
	if err := z.doc.Check(c.Edit); err != nil {
		return err
	}
	if undo := z.apply(c.Edit); undo.Weight() > 0 {
		h.note(c.Stroke, undo)
	}
	return nil
}

// A history is one builder's steps in one zone.
type history struct{ undo, redo []step }

// A step holds the edits that take back one thing that a builder did. They apply from the last.
type step struct {
	stroke int64
	edits  []draft.Edit
	weight int
}

func (h *history) note(stroke int64, undo draft.Edit) {
	if n := len(h.undo); n == 0 || stroke == 0 || h.undo[n-1].stroke != stroke || h.undo[n-1].weight > historyWeight/2 {
		h.undo = append(h.undo, step{stroke: stroke})
	}
	last := &h.undo[len(h.undo)-1]
	last.edits, last.weight, h.redo = append(last.edits, undo), last.weight+undo.Weight(), nil
	keep, weight := len(h.undo)-1, last.weight
	for ; keep > 0 && len(h.undo)-keep < maxSteps && weight+h.undo[keep-1].weight <= historyWeight; keep-- {
		weight += h.undo[keep-1].weight
	}
	h.undo = slices.Delete(h.undo, 0, keep)
}

// step applies the last step of one list, and adds its inverse to the other.
func (z *zone) step(from, to *[]step) error {
	n := len(*from) - 1
	if n < 0 {
		return nil
	}
	var back step
	for _, e := range slices.Backward((*from)[n].edits) {
		undo := z.apply(e)
		back.edits, back.weight = append(back.edits, undo), back.weight+undo.Weight()
	}
	if *from = slices.Delete(*from, n, n+1); back.weight == 0 {
		return draft.Refuse("Another builder has changed all of that since, so it stays as they left it.")
	}
	*to = append(*to, back)
	return nil
}

var (
	zoneName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,63}$`)
	// deviceName matches what Windows will not take as a file's name.
	deviceName = regexp.MustCompile(`^(con|prn|aux|nul|com[0-9]|lpt[0-9])$`)
)

func (s *Studio) create(e *editor, c draft.Command) (err error) {
	g := s.cfg.Game()
	start := g.Map(g.Start.Zone)
	folder, _ := path.Split(start.Source.File)
	if start.System != nil {
		folder = "maps/"
	}
	z := newZone(c.Zone, folder+c.Zone+".toml")
	waiting := slices.DeleteFunc(s.unsaved(), func(name string) bool { return g.Map(name) != nil })
	switch {
	case s.cfg.Dir == "":
		return draft.Refuse("This game is served from a pack or is built in, so it cannot get a zone. Serve its folder instead.")
	case !zoneName.MatchString(c.Zone) || deviceName.MatchString(c.Zone):
		return draft.Refuse("%.64q cannot name a zone. Use small letters, digits and _, as in dark_wood.", c.Zone)
	case s.open(c.Zone) != nil || s.stampOf(z.path) != stamp{}:
		return draft.Refuse("There is already a zone named %s. Choose another name.", c.Zone)
	case g.Tile(c.Name) == nil:
		return draft.Refuse("Choose a tile for the new zone's ground first.")
	case len(waiting) >= maxNewZones:
		return draft.Refuse("%d new zones are unsaved. Save or discard one first.", maxNewZones)
	}
	look := g.Catalog.Zones[start.Index]
	if z.file, z.doc, err = mapfile.Read(z.path, mapfile.New(c.Name, look.TileW, look.TileH)); err != nil {
		return err
	}
	z.saved, z.tried, z.asked = -1, -1, e
	s.zones[z.name], s.info = z, nil
	return nil
}
