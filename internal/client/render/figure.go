package render

import (
	"iter"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/grid"
)

// look returns what shows a piece now. It is nil for an object with no art,
// which is meant to be unseen; creatures and items get a stand-in.
func (a *Art) look(p *Piece, clock time.Duration) (*sprite, *picture) {
	if p.Proto.Kind == catalog.Creature {
		if s, picture := a.pose(p.Proto.Figure, p, clock); s != nil {
			return s, picture
		}
	}
	s := a.sprite(&p.State.Sprite)
	switch {
	case s != nil:
		return s, s.at(clock)
	case p.Proto.Kind == catalog.Creature:
		return a.person(p)
	case p.Proto.Kind == catalog.Item:
		return a.pouch(), a.pouch().frames[0]
	}
	return nil, nil
}

// pose returns the frame of a figure that suits what a piece is doing, or nil.
func (a *Art) pose(f *catalog.Figure, p *Piece, clock time.Duration) (*sprite, *picture) {
	if f == nil {
		return nil, nil
	}
	if p.Walking {
		if s := a.sprite(&f.Walk[p.Facing%grid.Dirs]); s != nil {
			return s, s.frames[phaseFrame(p.Phase, len(s.frames))]
		}
	}
	if s := a.sprite(&f.Stand[p.Facing%grid.Dirs]); s != nil {
		return s, s.at(clock)
	}
	return nil, nil
}

// layers yields the frames of what a piece wears, either behind it or in front.
func (a *Art) layers(p *Piece, behind bool, clock time.Duration) iter.Seq2[*sprite, *picture] {
	return func(yield func(*sprite, *picture) bool) {
		for _, worn := range p.Worn {
			s, picture := a.pose(worn.Figure, p, clock)
			if s != nil && worn.Figure.Behind[p.Facing%grid.Dirs] == behind && !yield(s, picture) {
				return
			}
		}
	}
}

func phaseFrame(phase float64, frames int) int {
	return max(0, min(frames-1, int(phase*float64(frames))))
}

// standInCell is the size of cell for which the built-in art is drawn.
const standInCell = 16

type standInKey struct {
	name string
	coat int
}

var (
	coats = [][2]gfx.Color{
		{0x4a86c9ff, 0x35609aff}, {0xc9574aff, 0x963b38ff}, {0x9266c4ff, 0x694795ff},
		{0xe0a040ff, 0xb0722eff}, {0x3fa89aff, 0x2b7a75ff}, {0xd870a0ff, 0xa34c7cff},
	}
	frontRows = []string{
		".....oooooo.....", "....ohhhhhho....", "...ohHHhhhhho...", "...ohhhhhhhho...", "...ohshhsssho...",
		"...ossessesso...", "...ossessesso...", "....osssssso....", "....ooccccoo....", "...occccccCCo...",
		"..ocCccccccCCo..", "..osobbyybboso..", "...ooccccCCoo...",
	}
	backRows = []string{
		".....oooooo.....", "....ohhhhhho....", "...ohHHhhhhho...", "...ohHhhhhhho...", "...ohhhhhhhho...",
		"...ohhhhhhhho...", "...oshhhhhhso...", "....ohhhhhho....", "....ooccccoo....", "...occccccCCo...",
		"..ocCccccccCCo..", "..osobbbbbboso..", "...ooccccCCoo...",
	}
	sideRows = []string{
		".....oooooo.....", "....ohhhhhho....", "...ohHHhhhhho...", "...ohhhhhhhho...", "...ohhhhsssso...",
		"...ohhhsseso....", "...ohhsssesso...", "....ohssssso....", ".....occcco.....", "....occCccco....",
		"....occCccco....", "....obbssbbo....", "....occccCCo....",
	}
	together  = []string{"....oppooppo....", "....oppooppo....", "...-obboobbo-...", "..--oooooooo--..", "....--------...."}
	leftFoot  = []string{"....oppooppo....", "....oppoobbo....", "...-obbooooo-...", "..--oooo------..", "....--------...."}
	rightFoot = []string{"....oppooppo....", "....obbooppo....", "...-ooooobbo-...", "..------oooo--..", "....--------...."}
	pouchRows = []string{
		"................", "................", "................", ".....oo..oo.....", ".....oHooHo.....", "......oHho......",
		"......oyyo......", ".....oHHhho.....", "....oHHhhhho....", "...oHHhhhhhbo...", "...oHhhhhhhbo...",
		"...ohhhhhhbbo...", "...-obbbbbbo-...", "...--oooooo--...", "................", "................",
	}
	bracketRows = []string{"wwww", "w---", "w-..", "w-.."}
)

// standIn makes built-in art once. Each of the feet completes the rows to one frame.
func (a *Art) standIn(key standInKey, flip gfx.Flip, rows []string, feet ...[]string) *sprite {
	if s := a.standIns[key]; s != nil {
		return s
	}
	palette := map[byte]gfx.Color{
		'o': 0x2b2233ff, 'h': 0x8a5a36ff, 'H': 0xb8834fff, 's': 0xf2c49bff, 'e': 0x2b2233ff, 'b': 0x5c3b28ff, 'y': 0xf2c66dff,
		'p': 0x4a4f66ff, 'c': coats[key.coat][0], 'C': coats[key.coat][1], '-': 0x10141c50, 'w': gfx.White,
	}
	s := &sprite{flip: flip, standIn: true}
	for _, below := range feet {
		s.frames = append(s.frames, newPicture(gfx.Sketch(palette, append(rows[:len(rows):len(rows)], below...)...)))
	}
	a.standIns[key] = s
	return s
}

func (a *Art) pouch() *sprite   { return a.standIn(standInKey{name: "pouch"}, 0, pouchRows, nil) }
func (a *Art) bracket() *sprite { return a.standIn(standInKey{name: "bracket"}, 0, bracketRows, nil) }

// person draws a creature that has no art, in a coat whose colour follows from its prototype's name.
func (a *Art) person(p *Piece) (*sprite, *picture) {
	key, rows, flip := standInKey{name: "front"}, frontRows, gfx.Flip(0)
	for _, r := range p.Proto.Name {
		key.coat = (key.coat + int(r)) % len(coats)
	}
	switch dx, dy := p.Facing.Delta(); {
	case dx > 0:
		key.name, rows = "right", sideRows
	case dx < 0:
		key.name, rows, flip = "left", sideRows, gfx.FlipX
	case dy < 0:
		key.name, rows = "back", backRows
	}
	s := a.standIn(key, flip, rows, together, leftFoot, together, rightFoot)
	if p.Walking {
		return s, s.frames[phaseFrame(p.Phase, len(s.frames))]
	}
	return s, s.frames[0]
}
