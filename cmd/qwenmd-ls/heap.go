package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"time"
)

// How far the heap may grow at start, in MiB. A server keeps its peak for hours.
const (
	serverHeap  = 64
	commandHeap = 128
)

// deferCollection lets the heap reach a size before garbage is first collected.
// Much of what is allocated at start stays in use, so the collections that Go
// would make from 4 MiB on take time and free little. The returned function
// ends the deferral early.
func deferCollection(mebibytes int) (resume func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	usual := debug.SetGCPercent(mebibytes * 100 / 4)
	restore := func() { debug.SetGCPercent(usual) }
	runtime.AddCleanup(new([32]byte), func(struct{}) { restore() }, struct{}{}) // runs after the first collection
	// Restoring starts a collection, which should not hold up the answer that is about to be sent.
	return sync.OnceFunc(func() { time.AfterFunc(5*time.Millisecond, restore) })
}
