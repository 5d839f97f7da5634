//go:build unix

package stats

import (
	"fmt"
	"os"
	"syscall"
	"time"
)

// CPUTime returns how long this process has run on a processor, the kernel's share included.
func CPUTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on a wrong argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func resident() uint64 {
	var size, pages uint64
	if data, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(data), &size, &pages) // 0 means unknown
	}
	return pages * uint64(os.Getpagesize())
}
