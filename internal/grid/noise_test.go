package grid

import "testing"

func TestNoiseTakesAllValuesAboutAsOften(t *testing.T) {
	for _, size := range []int64{1, 8, 96} {
		var tenths [10]int
		for i := range int64(40_000) {
			tenths[Noise(7, i%200*131-13_000, i/200*137-13_000, size)*10/NoiseRange]++
		}
		for _, n := range tenths {
			if n < 3200 || n > 4800 {
				t.Fatalf("at size %d the tenths have %v", size, tenths)
			}
		}
	}
}

func TestNoiseIsSmoothEverywhere(t *testing.T) {
	for _, from := range []int64{-500, MaxCoord - 1000, -MaxCoord} {
		for x := from; x < from+1000; x++ {
			if step := Noise(3, x+1, from, 96) - Noise(3, x, from, 96); max(step, -step) > 700 {
				t.Fatalf("it jumps by %d at %d", step, x)
			}
		}
	}
}

// Land that is made later must join the land that is saved.
func TestNoiseNeverChanges(t *testing.T) {
	if got := [...]int64{Noise(1, 0, 0, 1), Noise(1, -5, 9, 8), Noise(2, 999_999, -77, 96)}; got != [...]int64{175, 6276, 3635} {
		t.Fatal(got)
	}
}
