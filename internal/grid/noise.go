package grid

// NoiseRange is how many values [Noise] has.
const NoiseRange = 10_000

// one is 1 in the fixed point that noise is worked out in.
const one = 1 << 16

// Noise returns a number from 0 to NoiseRange-1 for a cell, the same on every platform. It rises and
// falls over about size cells, and takes each value about as often. With a size of 1, neighbours are unrelated.
func Noise(seed uint64, x, y, size int64) int64 {
	if size <= 1 {
		return int64(scramble(seed, x, y) % NoiseRange)
	}
	x, y = x*one/size, y*one/size
	var sum int64
	for weight := int64(4); weight > 0; weight /= 2 {
		// Each octave is turned and shifted, so that no grid shows.
		seed = scramble(seed, weight, 0)
		x, y = (4*x+3*y)/5+int64(seed%one), (4*y-3*x)/5+int64(seed/one%one)
		sum += weight * (lattice(seed, x, y) - one/2)
		x, y = 2*x, 2*y
	}
	// The sum lies in a bell, and easing its middle out to the ends flattens that.
	return min(ease(min(max(one/2+sum*10/44, 0), one))*NoiseRange/one, NoiseRange-1)
}

// lattice blends the random heights at the corners of the square that holds a point.
func lattice(seed uint64, x, y int64) int64 {
	corner := func(dx, dy int64) int64 { return int64(scramble(seed, x>>16+dx, y>>16+dy) % one) }
	blend := func(a, b, t int64) int64 { return a + (b-a)*t/one }
	across, down := ease(x&(one-1)), ease(y&(one-1))
	return blend(blend(corner(0, 0), corner(1, 0), across), blend(corner(0, 1), corner(1, 1), across), down)
}

func ease(t int64) int64 { return t * t / one * (3*one - 2*t) / one }

func scramble(seed uint64, x, y int64) uint64 {
	h := seed
	for _, n := range [...]int64{x, y} {
		h = (h + uint64(n) + 1) * 0x9e3779b97f4a7c15
		h = (h ^ h>>32) * 0xbf58476d1ce4e5b9
		h ^= h >> 29
	}
	return h
}
