package sim

import "github.com/holm-engine/holm/internal/content"

// Thrown is a panic that ends a handler as if it had returned Err. An interpreter
// uses it where a callback has no error to return.
type Thrown struct{ Err error }

// Running returns the zone whose handler is running, or nil between handlers.
func (r *Rules) Running() *Zone {
	if r.zone == nil || !r.zone.journal.running {
		return nil
	}
	return r.zone
}

// Try runs f, and returns the mistakes that it makes in place of noting them.
func (r *Rules) Try(f func()) (made content.Problems) {
	noted := r.problems
	r.problems = nil
	defer func() { made, r.problems = r.problems, noted }()
	f()
	return nil
}

// An Offer is a function that a Go pack offers to scripts. Package game knows its type.
type Offer struct {
	Name string
	Func any
}

// Offer adds an offer, and reports whether its name was free.
func (r *Rules) Offer(name string, f any) bool {
	for _, o := range r.offers {
		if o.Name == name {
			return false
		}
	}
	r.offers = append(r.offers, Offer{name, f})
	return true
}

// Offers returns the offers in the order they were made.
func (r *Rules) Offers() []Offer { return r.offers }
