package source

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Parallel calls do for each index below n, on all cores, and starts the calls
// in order. A panic in one reaches the caller, who can recover it.
func Parallel(n int, do func(i int)) {
	var next atomic.Int64
	var crash atomic.Pointer[any]
	work := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			do(i)
		}
	}
	var helpers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(func() {
			defer func() {
				if value := recover(); value != nil {
					crash.Store(&value)
				}
			}()
			work()
		})
	}
	work()
	if helpers.Wait(); crash.Load() != nil {
		panic(*crash.Load())
	}
}
