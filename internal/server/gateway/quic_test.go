//go:build !js

package gateway

import "testing"

func TestOnlyTheFirstCopyOnTheStreamIsOvertaken(t *testing.T) {
	c := copies{streamed: 4, beaten: 6}
	for i, step := range []struct {
		seq  uint32
		want bool
	}{{5, true}, {6, true}, {7, false}, {5, false}, {6, false}, {8, false}} {
		if got := c.overtaken(step.seq); got != step.want {
			t.Errorf("copy %d, of command %d, was overtaken: %v", i, step.seq, got)
		}
	}
}
