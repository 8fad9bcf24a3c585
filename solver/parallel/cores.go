package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// spareThreads is how far [MakeRoom] has raised GOMAXPROCS.
var spareThreads atomic.Int64

// Cores returns how many workers one job should run at once.
func Cores() int { return max(runtime.GOMAXPROCS(0)-int(spareThreads.Load()), 1) }

// MakeRoom lets more goroutines run at once than there are [Cores], for a program with a thread that must stay
// responsive. Go makes a goroutine that wakes wait out a busy one's 10 ms slice; the system's scheduler does not.
var MakeRoom = sync.OnceFunc(func() {
	cores := Cores()
	spare := cores + 1 // a second job, and that thread
	spareThreads.Store(int64(spare))
	runtime.GOMAXPROCS(cores + spare)
})
