// Package schema generates the JSON Schemas with which editors complete and check a game's TOML files.
package schema

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/holm-engine/holm/internal/content"
)

// The files that [Files] returns.
const (
	Settings = "holm.schema.json"
	Defs     = "defs.schema.json"
	Map      = "map.schema.json"
)

// Files returns the schemas of holm.toml, defs/*.toml and maps/*.toml, with all that the packs would read.
func Files(packs []content.Offer) map[string][]byte {
	defs := []*content.Shape{content.DefsShape}
	var names []string
	for _, pack := range packs {
		names = append(names, pack.Pack)
		for _, claim := range pack.Reading.Claims() {
			defs = append(defs, &content.Shape{Form: content.RecordForm, Keys: []content.Key{{Name: claim.Table, Shape: claim.Shape}}})
		}
	}
	settings := document("Holm: holm.toml", content.SettingsShape)
	// These are only offered, as a game's own program may have more.
	settings.Properties["packs"].Items = &node{AnyOf: []*node{{Type: "string", Enum: names}, {Type: "string"}}}
	zone := document("Holm: a map", content.MapShape)
	zone.AnyOf = []*node{{Required: []string{"layer"}}, {Required: []string{"endless"}}}
	return map[string][]byte{
		Settings: settings.encode(),
		Defs:     document("Holm: definitions", defs...).encode(),
		Map:      zone.encode(),
	}
}

// A node is a schema of draft 7, the newest that TOML editors agree on.
type node struct {
	Draft       string           `json:"$schema,omitempty"`
	Title       string           `json:"title,omitempty"`
	Description string           `json:"description,omitempty"`
	Ref         string           `json:"$ref,omitempty"`
	Type        string           `json:"type,omitempty"`
	Enum        []string         `json:"enum,omitempty"`
	Pattern     string           `json:"pattern,omitempty"`
	Minimum     *int64           `json:"minimum,omitempty"`
	Maximum     *int64           `json:"maximum,omitempty"`
	MinItems    int64            `json:"minItems,omitempty"`
	MaxItems    int64            `json:"maxItems,omitempty"`
	Items       *node            `json:"items,omitempty"`
	AnyOf       []*node          `json:"anyOf,omitempty"`
	Properties  map[string]*node `json:"properties,omitempty"`
	Required    []string         `json:"required,omitempty"`
	// Others is false or a node.
	Others      any              `json:"additionalProperties,omitempty"`
	Definitions map[string]*node `json:"definitions,omitempty"`
}

func (n *node) encode() []byte {
	data, err := json.MarshalIndent(n, "", "  ")
	if err != nil {
		panic(err) // A node holds nothing that JSON lacks.
	}
	return append(data, '\n')
}

// A generator gives each record a definition, so that shapes may contain themselves.
type generator struct {
	definitions map[string]*node
	// names holds the definition of each set of shapes.
	names map[string]string
}

func document(title string, shapes ...*content.Shape) *node {
	g := generator{map[string]*node{}, map[string]string{}}
	root := g.record("", shapes)
	root.Draft, root.Title, root.Definitions = "http://json-schema.org/draft-07/schema#", title, g.definitions
	return root
}

// of returns the schema of a value that several readers may describe. The first decides its form.
func (g generator) of(name string, shapes []*content.Shape) *node {
	s := shapes[0]
	shapes = slices.DeleteFunc(slices.Clone(shapes), func(other *content.Shape) bool { return other.Form != s.Form })
	var inner []*content.Shape
	for _, s := range shapes {
		inner = append(inner, s.Of)
	}
	switch s.Form {
	case content.TimeForm:
		return &node{Type: "string", Pattern: `^ *(0|([0-9.]+ *(ns|us|µs|ms|s|m|h) *)+)$`}
	case content.ColorForm:
		return &node{Type: "string", Pattern: `^ *#?([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8}) *$`}
	case content.NumberForm:
		return &node{Type: "integer", Minimum: bound(s.Min), Maximum: bound(s.Max)}
	case content.BoolForm:
		return &node{Type: "boolean"}
	case content.ListForm:
		return &node{Type: "array", MinItems: s.Min, MaxItems: s.Max, Items: g.of(name, inner)}
	case content.MapForm:
		return &node{Type: "object", Others: g.of(name, inner)}
	case content.RecordForm:
		return &node{Ref: "#/definitions/" + g.define(name, shapes)}
	case content.EitherForm:
		n := &node{}
		for _, option := range s.Options {
			n.AnyOf = append(n.AnyOf, g.of(name, []*content.Shape{option}))
		}
		return n
	default:
		return &node{Type: "string", Enum: s.OneOf}
	}
}

// bound leaves out a limit that is only that of a 64-bit number, which JSON's numbers cannot hold.
func bound(n int64) *int64 {
	if n == math.MinInt64 || n == math.MaxInt64 {
		return nil
	}
	return &n
}

func (g generator) define(wanted string, shapes []*content.Shape) string {
	var set []string
	for _, s := range shapes {
		set = append(set, fmt.Sprintf("%p", s))
	}
	slices.Sort(set)
	id := fmt.Sprint(slices.Compact(set))
	if g.names[id] == "" {
		name := wanted
		for i := 2; g.definitions[name] != nil; i++ {
			name = fmt.Sprint(wanted, i)
		}
		g.names[id], g.definitions[name] = name, &node{}
		g.definitions[name] = g.record(name+".", shapes)
	}
	return g.names[id]
}

func (g generator) record(prefix string, shapes []*content.Shape) *node {
	n := &node{Type: "object", Properties: map[string]*node{}, Others: false}
	var order []string
	readers := map[string][]content.Key{}
	for _, s := range shapes {
		for _, k := range s.Keys {
			if readers[k.Name] = append(readers[k.Name], k); len(readers[k.Name]) == 1 {
				order = append(order, k.Name)
			}
		}
	}
	for _, name := range order {
		var of []*content.Shape
		// Any one pack may be off, so a key is required only if all say so.
		doc, required := "", len(readers[name]) == len(shapes)
		for _, k := range readers[name] {
			of, doc, required = append(of, k.Shape), cmp.Or(doc, k.Doc), required && k.Required
		}
		n.Properties[name] = g.of(prefix+name, of)
		n.Properties[name].Description = doc
		if required {
			n.Required = append(n.Required, name)
		}
	}
	return n
}
