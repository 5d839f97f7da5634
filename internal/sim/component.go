package sim

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

const (
	maxComponents     = 64
	maxComponentBytes = 64 << 10
)

// A Component is a pack's own state on an entity, as saved. One whose pack is
// turned off is saved again as it was.
type Component struct {
	Name    string          `json:"name"`
	Version int             `json:"version,omitempty"`
	Data    json.RawMessage `json:"data"`
}

// An Attached is a component in memory. Only Decoded ever changes, which is its pack's cache.
type Attached struct {
	Component
	Decoded any
}

func attach(saved []Component) []*Attached {
	var all []*Attached
	for _, c := range saved {
		all = append(all, &Attached{Component: c})
	}
	return all
}

func (s *state) savedComponents() []Component {
	var all []Component
	for _, c := range s.components {
		all = append(all, c.Component)
	}
	return all
}

func sameComponents(a, b []*Attached) bool {
	return slices.EqualFunc(a, b, func(a, b *Attached) bool { return a.equals(b.Component) })
}

func (c Component) equals(other Component) bool {
	return c.Name == other.Name && c.Version == other.Version && bytes.Equal(c.Data, other.Data)
}

func (e *Entity) component(name string) (int, bool) {
	return slices.BinarySearchFunc(e.components, name, func(c *Attached, name string) int { return strings.Compare(c.Name, name) })
}

// Component returns one of an entity's components, or nil.
func (z *Zone) Component(e *Entity, name string, soft bool) *Attached {
	if soft && z.deriving > 0 {
		misuse("a derived value cannot read the soft component %q", name)
	}
	if i, ok := e.component(name); ok {
		return e.components[i]
	}
	return nil
}

// SetComponent replaces a component, or removes it if it has no data.
func (z *Zone) SetComponent(e *Entity, c Component, soft bool) {
	i, had := e.component(c.Name)
	switch {
	case len(c.Data) > maxComponentBytes:
		misuse("the component %q may take %d bytes, not %d", c.Name, maxComponentBytes, len(c.Data))
	case had && e.components[i].equals(c), !had && c.Data == nil:
		return
	case !had && len(e.components) == maxComponents:
		misuse("an entity may have %d components", maxComponents)
	}
	z.Spend(len(c.Data) / 64)
	if soft {
		z.edit(e, changedSoft)
	} else {
		z.edit(e, changedComponents)
	}
	switch e.components = slices.Clone(e.components); {
	case c.Data == nil:
		e.components = slices.Delete(e.components, i, i+1)
	case had:
		e.components[i] = &Attached{Component: c}
	default:
		e.components = slices.Insert(e.components, i, &Attached{Component: c})
	}
}

// NewDerived reserves room on every entity for a value that [Zone.Derived] works out.
func (r *Rules) NewDerived() int {
	r.derived++
	return r.derived - 1
}

// Derived returns what work makes of an entity, and keeps it until the entity or
// anything that it holds changes. Whether it was kept must not show, so the work is
// undone and not charged.
func (z *Zone) Derived(e *Entity, slot int, work func() any) any {
	if slot < len(e.derived) && e.derived[slot] != nil {
		return e.derived[slot]
	}
	if z.deriving++; z.deriving > maxDeriving {
		misuse("a derived value depends on itself")
	}
	s, spent := z.savepoint(), z.journal.work
	z.journal.work = 0
	v := work()
	z.rollBack(s)
	z.deriving, z.journal.work = z.deriving-1, spent
	if e.derived == nil {
		e.derived = make([]any, z.rules.derived)
	}
	e.derived[slot] = v
	return v
}

// maxDeriving is how many derived values may wait for one another.
const maxDeriving = 32

// outdate drops what was derived from an entity that is about to change in that way.
func (e *Entity) outdate(what change) {
	if what&durable&^changedTalk != 0 {
		for ; e != nil; e = e.holder {
			clear(e.derived)
		}
	}
}
