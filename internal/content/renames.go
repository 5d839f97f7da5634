package content

import "maps"

// Renames gives the present name for each that a definition lists under was.
type Renames struct{ Protos, Skills, Tiles map[string]string }

// Equal reports whether two games rename the same things.
func (r Renames) Equal(other Renames) bool {
	return maps.Equal(r.Protos, other.Protos) && maps.Equal(r.Skills, other.Skills) && maps.Equal(r.Tiles, other.Tiles)
}

var wasKey = key("was", upTo(maxListed, aText), "Its earlier names. What was saved under one of them carries over.")

// formerNames reads the was of the definitions of some kinds.
func (ds definitions) formerNames(kinds ...string) map[string]string {
	now := map[string]string{}
	for _, name := range ds.names(kinds...) {
		for _, n := range ds[name].get("was").words(maxListed) {
			old := n.name()
			switch d, defined := ds[old]; {
			case old == "":
			case defined:
				n.fail("%q is still the name of the %s at %v; take it out of was, or remove that %[2]s", old, d.kind, d.at)
			case now[old] != "" && now[old] != name:
				n.fail("%s and %s were both %q, and saved things can become only one; take it out of one was", now[old], name, old)
			default:
				now[old] = name
			}
		}
	}
	return now
}
