package sim

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/internal/content"
)

// Carried returns the records that travel in a message.
func (m *Message) Carried() (records []*Record) {
	if m.Traveller != nil {
		records = append(records, m.Traveller)
	}
	if m.Letter != nil {
		for i := range m.Letter.Stacks {
			records = append(records, &m.Letter.Stacks[i])
		}
	}
	return records
}

// Rename brings the names in a record that was just decoded up to date, and reports
// whether any changed. A placement then needs the id that [Record.PlacementID] gives.
func (r *Record) Rename(names content.Renames) (changed bool) {
	rename := func(name *string, to map[string]string) {
		changed = changed || to[*name] != ""
		*name = cmp.Or(to[*name], *name)
	}
	rename(&r.Proto, names.Protos)
	rename(&r.Look, names.Protos)
	for i := range r.Tiles {
		rename(&r.Tiles[i].Tile, names.Tiles)
	}
	if t := r.Terrain; t != nil {
		for i := range t.Tiles {
			rename(&t.Tiles[i].Name, names.Tiles)
		}
		for i := range t.Objects {
			rename(&t.Objects[i].Name, names.Protos)
		}
	}
	// Experience may have been earned under both names, if the game ran without the old one.
	var skills []Skill
	for _, s := range r.Skills {
		rename(&s.Name, names.Skills)
		if i := slices.IndexFunc(skills, func(other Skill) bool { return other.Name == s.Name }); i >= 0 {
			skills[i].XP += s.XP
		} else {
			skills = append(skills, s)
		}
	}
	r.Skills = skills
	for i := range r.Holds {
		changed = r.Holds[i].Rename(names) || changed
	}
	return changed
}

// PlacementID returns the id under which a zone looks for the record of a placement.
func (r *Record) PlacementID(zone string) ID { return placementID(zone, r.Proto, *r.Origin) }
