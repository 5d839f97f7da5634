package game

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/holm-engine/holm/internal/sim"
)

// A Component is a pack's own state on entities, of type T. It is saved with its
// entity and undone with its handler. Stacks join only if their components are alike.
type Component[T any] struct {
	name string
	cfg  ComponentConfig[T]
	// flat means that a plain copy of a T shares nothing.
	flat bool
}

// ComponentConfig describes a component.
type ComponentConfig[T any] struct {
	// Soft is for state that changes often and can bear to lose its last five seconds in
	// a crash, such as a cooldown. Changing it holds back no output, and raises no OnChange.
	Soft bool
	// Raise Version when saved values no longer fit T, and have Upgrade read the JSON of the earlier ones.
	Version int
	Upgrade func(version int, data []byte) (T, error)
}

// NewComponent adds a component. Saves know it by name, so begin that with the pack's.
// T is saved as JSON, in up to 64 KiB. It may be made of whole numbers, text, truth
// values and [Place], in slices, maps, pointers and the exported fields of structs.
func NewComponent[T any](r *Registry, name string, cfg ComponentConfig[T]) Component[T] {
	flat, err := inspect(reflect.TypeFor[T](), map[reflect.Type]bool{})
	if err != nil {
		r.complain("the component %q cannot be saved: %v", name, err)
	}
	r.define(sim.HookComponent, name, func(sim.Event) error { return nil })
	return Component[T]{name, cfg, flat}
}

// Has reports whether an entity has the component.
func (c Component[T]) Has(e Entity) bool {
	return e.zone.live().Component(e.subject(), c.name, c.cfg.Soft) != nil
}

// Get returns a copy of an entity's component, or the zero T.
func (c Component[T]) Get(e Entity) (v T) {
	z := e.zone.live()
	saved := z.Component(e.subject(), c.name, c.cfg.Soft)
	if saved == nil {
		return v
	}
	z.Spend(len(saved.Data) / 128)
	if saved.Decoded == nil {
		saved.Decoded = new(c.decode(saved.Component))
	}
	if v = *saved.Decoded.(*T); !c.flat {
		unshare(reflect.ValueOf(&v).Elem())
	}
	return v
}

func (c Component[T]) decode(saved sim.Component) (v T) {
	var err error
	switch {
	case saved.Version == c.cfg.Version:
		err = json.Unmarshal(saved.Data, &v)
	case saved.Version < c.cfg.Version && c.cfg.Upgrade != nil:
		v, err = c.cfg.Upgrade(saved.Version, saved.Data)
	default:
		err = fmt.Errorf("it was saved as version %d, and this pack reads version %d", saved.Version, c.cfg.Version)
	}
	if err != nil {
		panic(sim.Misuse(fmt.Sprintf("the component %q cannot be read: %v", c.name, err)))
	}
	return v
}

// Set replaces an entity's component. The zero T removes it.
func (c Component[T]) Set(e Entity, v T) {
	saved := sim.Component{Name: c.name, Version: c.cfg.Version}
	if !reflect.ValueOf(&v).Elem().IsZero() {
		var err error
		if saved.Data, err = json.Marshal(&v); err != nil {
			panic(sim.Misuse(fmt.Sprintf("the component %q cannot be saved: %v", c.name, err)))
		}
	}
	e.zone.live().SetComponent(e.subject(), saved, c.cfg.Soft)
}

// Update has change alter an entity's component.
func (c Component[T]) Update(e Entity, change func(v *T)) {
	v := c.Get(e)
	change(&v)
	c.Set(e, v)
}

// inspect checks that JSON keeps all of a type, the same on every platform.
func inspect(t reflect.Type, seen map[reflect.Type]bool) (flat bool, err error) {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[Place](), kind == reflect.String, reflect.Bool <= kind && kind <= reflect.Uint64:
		return true, nil
	case seen[t]:
		return false, nil
	case kind == reflect.Array:
		return inspect(t.Elem(), seen)
	case kind == reflect.Slice, kind == reflect.Pointer, kind == reflect.Map:
		seen[t] = true
		_, err = inspect(t.Elem(), seen)
		return false, err
	case kind != reflect.Struct:
		return false, fmt.Errorf("it holds a %v; use whole numbers and text", t)
	}
	flat = true
	for field := range t.Fields() {
		if !field.IsExported() {
			return false, fmt.Errorf("%v has the unexported field %s; keep names and ids, in exported fields", t, field.Name)
		}
		inner, err := inspect(field.Type, seen)
		if err != nil {
			return false, err
		}
		flat = flat && inner
	}
	return flat, nil
}

// unshare replaces all that v points to with copies.
func unshare(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		// Ranging over Fields would describe each one, which costs more than the copy.
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				unshare(field)
			}
		}
	case reflect.Pointer:
		if old := v.Elem(); old.IsValid() {
			v.Set(reflect.New(old.Type()))
			v.Elem().Set(old)
			unshare(v.Elem())
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice && !v.IsNil() {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		}
		for i := range v.Len() {
			unshare(v.Index(i))
		}
	case reflect.Map:
		if v.IsNil() {
			return
		}
		fresh, element := reflect.MakeMap(v.Type()), reflect.New(v.Type().Elem()).Elem()
		for key, old := range v.Seq2() {
			element.Set(old)
			unshare(element)
			fresh.SetMapIndex(key, element)
		}
		v.Set(fresh)
	default:
	}
}

// A Derived is a value that follows from an entity, such as its total stats. It is
// worked out when first wanted after a change, and is never saved.
type Derived[T any] struct {
	slot int
	from func(e Entity) T
}

// Derive adds a derived value. from may read only the entity and what it holds: their
// prototypes, variables, skills and components that are not soft. It must return no handle.
func Derive[T any](r *Registry, from func(e Entity) T) Derived[T] {
	return Derived[T]{r.rules().NewDerived(), from}
}

// Of returns an entity's value, which the caller must not change.
func (d Derived[T]) Of(e Entity) T {
	return *e.zone.live().Derived(e.subject(), d.slot, func() any { return new(d.from(e)) }).(*T)
}
