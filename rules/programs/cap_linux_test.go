package programs_test

import (
	"fmt"
	"os"
	"syscall"
	"testing"
)

// capMemory has the kernel refuse the process more than that much further memory, until the test ends.
func capMemory(t *testing.T, more uint64) {
	sizes, err := os.ReadFile("/proc/self/statm")
	must(t, err)
	var other, pages uint64
	_, err = fmt.Sscan(string(sizes), &other, &other, &other, &other, &other, &pages)
	var before syscall.Rlimit
	must(t, err, syscall.Getrlimit(syscall.RLIMIT_DATA, &before))
	must(t, syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: min(pages*uint64(os.Getpagesize())+more, before.Cur), Max: before.Max}))
	t.Cleanup(func() { must(t, syscall.Setrlimit(syscall.RLIMIT_DATA, &before)) })
}
