package picture

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Progress is told, one call at a time, that done of total images are finished. It may be nil.
type Progress func(done, total int)

// Each calls work for 0 to n-1 on all cores. It stops early at a failure, and returns
// the one with the lowest index, so the same input always gets the same error.
func Each(ctx context.Context, n int, progress Progress, work func(i int) error) error {
	var (
		workers sync.WaitGroup
		next    atomic.Int64
		failed  atomic.Bool
		mu      sync.Mutex
		done    int
	)
	errs := make([]error, n)
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for ctx.Err() == nil && !failed.Load() {
				i := int(next.Add(1)) - 1
				if i >= n {
					return
				}
				if errs[i] = work(i); errs[i] != nil {
					failed.Store(true)
				} else if progress != nil {
					mu.Lock()
					done++
					progress(done, n)
					mu.Unlock()
				}
			}
		})
	}
	workers.Wait()
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}
