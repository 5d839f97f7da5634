package sim

import (
	"github.com/holm-engine/holm/internal/wire"
)

// A spaceSnapshot is what a star system has in memory besides its entities' records.
type spaceSnapshot struct {
	SettledAt  Time                `json:"settled_at"`
	Bodies     []bodySnapshot      `json:"bodies,omitempty"`
	Unveilings []unveilingSnapshot `json:"unveilings,omitempty"`
}

type bodySnapshot struct {
	ID  ID     `json:"id"`
	Ref uint32 `json:"ref"`
	// Proto is set for a thing that has gone, and is shown until that is saved.
	Proto    string     `json:"proto,omitempty"`
	Course   *Course    `json:"course"`
	Guise    guise      `json:"guise"`
	Contacts []uint32   `json:"contacts,omitempty"`
	Helm     *wire.Helm `json:"helm,omitempty"`
}

type unveilingSnapshot struct {
	Tick  uint64 `json:"tick"`
	Ref   uint32 `json:"ref"`
	Guise guise  `json:"guise"`
}

func (s *space) snapshot() *spaceSnapshot {
	if s == nil {
		return nil
	}
	shot := &spaceSnapshot{SettledAt: s.settledAt}
	for _, b := range s.bodies {
		bs := bodySnapshot{ID: b.id, Ref: b.ref, Course: b.course, Guise: b.guise}
		if p := &b.pilot; p.begun {
			bs.Helm = new(p.helm)
			for _, contact := range p.contacts {
				bs.Contacts = append(bs.Contacts, contact.ref)
			}
		}
		shot.Bodies = append(shot.Bodies, bs)
	}
	for _, u := range s.unveilings.all() {
		b := u.body
		if shot.Unveilings = append(shot.Unveilings, unveilingSnapshot{u.tick, b.ref, u.guise}); !u.guise.There {
			shot.Bodies = append(shot.Bodies, bodySnapshot{ID: b.id, Ref: b.ref, Proto: b.e.proto.Name, Course: b.course, Guise: b.guise})
		}
	}
	return shot
}

// courses returns the course of each thing that is in the system. A record leaves out an authored one.
func (shot *spaceSnapshot) courses() map[ID]*Course {
	all := map[ID]*Course{}
	for i := 0; shot != nil && i < len(shot.Bodies); i++ {
		if bs := &shot.Bodies[i]; bs.Proto == "" {
			all[bs.ID] = bs.Course
		}
	}
	return all
}

// restore follows the restoring of the entities.
func (s *space) restore(shot *spaceSnapshot) {
	s.settledAt = shot.SettledAt
	byRef := map[uint32]*body{}
	for _, bs := range shot.Bodies {
		var b *body
		if bs.Proto == "" {
			b = s.z.entities[bs.ID].body
		} else {
			b = &body{details: &details{e: &Entity{proto: s.z.game.Proto(bs.Proto)}, id: bs.ID}, absent: true, course: bs.Course}
		}
		b.ref, b.latest, byRef[bs.Ref] = bs.Ref, guiseOf(b.e), b
		b.wear(bs.Guise)
		b.noteTold()
	}
	find := func(ref uint32) *body {
		if byRef[ref] == nil {
			misuse("nothing has the ref %d", ref)
		}
		return byRef[ref]
	}
	for _, bs := range shot.Bodies {
		if p := &byRef[bs.Ref].pilot; bs.Helm != nil {
			p.helm, p.begun = *bs.Helm, true
			for _, ref := range bs.Contacts {
				p.contacts = append(p.contacts, find(ref))
			}
		}
	}
	for _, u := range shot.Unveilings {
		s.unveilings.push(unveiling{u.Tick, find(u.Ref), u.Guise})
	}
}
