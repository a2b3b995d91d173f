package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

// deferCollection lets the heap reach 64 MiB before garbage is first collected.
// Most of what is allocated at start stays in use, so the collections that Go
// would make from 4 MiB on take time and free little. The returned function
// ends the deferral early.
func deferCollection() (resume func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	usual := debug.SetGCPercent(1600)
	resume = sync.OnceFunc(func() { debug.SetGCPercent(usual) })
	runtime.AddCleanup(new([32]byte), func(struct{}) { resume() }, struct{}{}) // runs after the first collection
	return resume
}
