package stats

import (
	"math"
	"math/bits"
	"slices"
	"sync/atomic"
	"time"
)

const (
	// Each doubling of a duration is split into 1<<fineBits buckets, so a bucket is at most an eighth wide.
	fineBits = 3
	fine     = 1 << fineBits
	// buckets reach past a minute. The last takes all that is longer.
	buckets = 25 * fine
)

// A Histogram is how some durations were spread.
type Histogram struct {
	Count uint64        `json:"count"`
	Sum   time.Duration `json:"sum"`
	// Buckets count from the shortest, and stop at the last that is not 0.
	Buckets []uint64 `json:"buckets"`
}

func bucketOf(d time.Duration) int {
	micros := uint64(max(d.Microseconds(), 0))
	shift := max(bits.Len64(micros)-fineBits-1, 0)
	return min(shift*fine+int(micros>>shift), buckets-1)
}

// limit returns the duration that all in a bucket are shorter than.
func limit(bucket int) time.Duration {
	shift := max(bucket/fine-1, 0)
	return time.Duration(bucket-shift*fine+1) << shift * time.Microsecond
}

// Since returns what was added after an earlier histogram of the same timer.
func (h Histogram) Since(earlier Histogram) Histogram {
	h.Count, h.Sum, h.Buckets = h.Count-earlier.Count, h.Sum-earlier.Sum, slices.Clone(h.Buckets)
	for i := range min(len(h.Buckets), len(earlier.Buckets)) {
		h.Buckets[i] -= earlier.Buckets[i]
	}
	return h
}

// Under counts the durations shorter than d. It is exact where d is a power of two of microseconds.
func (h Histogram) Under(d time.Duration) (count uint64) {
	for _, n := range h.Buckets[:min(bucketOf(d), len(h.Buckets))] {
		count += n
	}
	return count
}

// Mean returns the average, or 0 of nothing.
func (h Histogram) Mean() time.Duration { return h.Sum / time.Duration(max(h.Count, 1)) }

// Quantile returns a duration that a share q, from 0 to 1, stayed under, or 0 of nothing.
// It is too high by at most an eighth, or a microsecond.
func (h Histogram) Quantile(q float64) time.Duration {
	want, seen := max(uint64(math.Ceil(q*float64(h.Count))), 1), uint64(0)
	for i, n := range h.Buckets {
		if seen += n; seen >= want {
			return limit(i)
		}
	}
	return 0
}

// A Timer builds a histogram, from any goroutine. Its zero value is empty.
type Timer struct {
	sum     atomic.Int64
	buckets [buckets]atomic.Uint64
}

// Add counts one duration.
func (t *Timer) Add(d time.Duration) {
	t.sum.Add(int64(d))
	t.buckets[bucketOf(d)].Add(1)
}

// Histogram returns all that has been added.
func (t *Timer) Histogram() Histogram {
	h, used := Histogram{Sum: time.Duration(t.sum.Load()), Buckets: make([]uint64, buckets)}, 0
	for i := range h.Buckets {
		if n := t.buckets[i].Load(); n > 0 {
			h.Buckets[i], h.Count, used = n, h.Count+n, i+1
		}
	}
	h.Buckets = h.Buckets[:used]
	return h
}
