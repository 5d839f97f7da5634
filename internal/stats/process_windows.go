package stats

import (
	"syscall"
	"time"
)

// CPUTime returns how long this process has run on a processor, the kernel's share included.
func CPUTime() time.Duration {
	var created, ended, kernel, user syscall.Filetime
	if self, err := syscall.GetCurrentProcess(); err != nil || syscall.GetProcessTimes(self, &created, &ended, &kernel, &user) != nil {
		return 0
	}
	span := func(t syscall.Filetime) time.Duration {
		return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100
	}
	return span(kernel) + span(user)
}

func resident() uint64 { return 0 }
