package gfx

import "testing"

func TestCutKeepsWhatIsInside(t *testing.T) {
	r := R(0, 0, 10, 10)
	for _, c := range []struct {
		from, to, first, last Vec
		seen                  bool
	}{
		{Vec{2, 2}, Vec{8, 4}, Vec{2, 2}, Vec{8, 4}, true},
		{Vec{-10, 5}, Vec{30, 5}, Vec{0, 5}, Vec{10, 5}, true},
		{Vec{15, 15}, Vec{5, 5}, Vec{10, 10}, Vec{5, 5}, true},
		{from: Vec{-5, 11}, to: Vec{20, 11}},
		{from: Vec{-5, 2}, to: Vec{2, -5}},
	} {
		if first, last, seen := r.Cut(c.from, c.to); seen != c.seen || seen && (first != c.first || last != c.last) {
			t.Errorf("%v to %v was cut to %v, %v, %v", c.from, c.to, first, last, seen)
		}
	}
}
