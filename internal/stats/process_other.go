//go:build !unix && !windows

package stats

import "time"

// CPUTime returns 0, since the system does not say how long this process has run.
func CPUTime() time.Duration { return 0 }

func resident() uint64 { return 0 }
