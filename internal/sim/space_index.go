package sim

import (
	"cmp"
	"iter"
	"slices"

	"github.com/holm-engine/holm/internal/flight"
)

const (
	// A bucket's side is at least 1<<leastShift, which is 32 units, and there are at most maxBuckets along a system.
	leastShift = 17
	maxBuckets = 256
	rowsAhead  = 3
)

// An index finds the bodies near a point. It is a grid of buckets, each in no order that anything may depend on.
type index struct {
	bound       int64
	shift, side int32
	buckets     [][]entry
	// stops is room for a tour.
	stops []*body
}

// An entry repeats its body's position, so that a search touches no body that is too far.
type entry struct {
	x, y int32
	body *body
}

func newIndex(bound int64) index {
	x := index{bound: bound, shift: leastShift}
	for 2*bound>>x.shift >= maxBuckets {
		x.shift++
	}
	x.side = int32(2*bound>>x.shift) + 1
	x.buckets = make([][]entry, x.side*x.side)
	return x
}

func (x *index) line(coordinate int64) int32 {
	return int32(min(max(coordinate+x.bound, 0), 2*x.bound) >> x.shift)
}

func (x *index) bucketOf(p flight.Point) uint16 { return uint16(x.line(p.Y)*x.side + x.line(p.X)) }

func (x *index) add(b *body) {
	b.bucket = x.bucketOf(b.at)
	b.place = int32(len(x.buckets[b.bucket]))
	x.buckets[b.bucket] = append(x.buckets[b.bucket], entry{int32(b.at.X), int32(b.at.Y), b})
}

func (x *index) remove(b *body) {
	bucket := x.buckets[b.bucket]
	last := len(bucket) - 1
	bucket[b.place] = bucket[last]
	bucket[b.place].body.place = b.place
	bucket[last] = entry{}
	x.buckets[b.bucket] = bucket[:last]
}

func (x *index) move(b *body) {
	if x.bucketOf(b.at) != b.bucket {
		x.remove(b)
		x.add(b)
		return
	}
	e := &x.buckets[b.bucket][b.place]
	e.x, e.y = int32(b.at.X), int32(b.at.Y)
}

// within appends the bodies whose middles are at most a distance from a point.
func (x *index) within(found []*body, p flight.Point, distance int64) []*body {
	left, right := x.line(p.X-distance), x.line(p.X+distance)
	for row := x.line(p.Y - distance); row <= x.line(p.Y+distance); row++ {
		for _, bucket := range x.buckets[row*x.side+left : row*x.side+right+1] {
			// Each is written and then kept or not, since a branch here would be guessed wrong half the time.
			n := len(found)
			found = slices.Grow(found, len(bucket))[:n+len(bucket)]
			for _, e := range bucket {
				dx, dy := int64(e.x)-p.X, int64(e.y)-p.Y
				found[n] = e.body
				n += int(uint64(dx*dx+dy*dy-distance*distance-1) >> 63)
			}
			found = found[:n]
		}
	}
	return found
}

// tour yields the wanted bodies bucket by bucket, and from left to right within one. It picks them some rows
// ahead, so that each finds its neighbours in the cache. The index must not change meanwhile.
func (x *index) tour(wanted func(*body) bool) iter.Seq[*body] {
	return func(yield func(*body) bool) {
		x.stops = x.stops[:0]
		next := 0
		for row := range x.side + rowsAhead {
			if row < x.side {
				x.pick(row, wanted)
			}
			for ; next < len(x.stops) && int32(x.stops[next].bucket) < (row-rowsAhead+1)*x.side; next++ {
				if !yield(x.stops[next]) {
					return
				}
			}
		}
	}
}

func (x *index) pick(row int32, wanted func(*body) bool) {
	first := len(x.stops)
	for _, bucket := range x.buckets[row*x.side : (row+1)*x.side] {
		for _, e := range bucket {
			x.stops = append(x.stops, e.body)
		}
	}
	picked := slices.DeleteFunc(x.stops[first:], func(b *body) bool { return !wanted(b) })
	x.stops = x.stops[:first+len(picked)]
	slices.SortFunc(picked, func(a, b *body) int {
		if a.bucket != b.bucket {
			return cmp.Compare(a.bucket, b.bucket)
		}
		// The id lies in another line of the cache, so it only breaks ties.
		if a.at.X != b.at.X {
			return cmp.Compare(a.at.X, b.at.X)
		}
		return cmp.Compare(a.id, b.id)
	})
}
