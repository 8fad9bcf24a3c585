package dynamics

import (
	"math"
	"sync"
	"sync/atomic"
)

// progress is how many ticks of a track can be read, so that another core can follow the one that solves it.
type progress struct {
	ticks   atomic.Int64
	lock    sync.Mutex
	changed sync.Cond
}

// progressStride is the ticks between reports. Waking a goroutine costs about as much as a tick of cloth.
const progressStride = 12

func newProgress() *progress {
	p := &progress{}
	p.changed.L = &p.lock
	return p
}

// reach says that a tick and all before it can be read.
func (p *progress) reach(tick int) {
	if tick%progressStride == 0 {
		p.set(int64(tick) + 1)
	}
}

// finish lets every reader go on. It is due after a failure too, or they would wait for ever.
func (p *progress) finish() { p.set(math.MaxInt64) }

func (p *progress) set(ticks int64) {
	p.lock.Lock()
	p.ticks.Store(ticks)
	p.lock.Unlock()
	p.changed.Broadcast()
}

// await returns once a tick can be read.
func (p *progress) await(tick int) {
	if int64(tick) < p.ticks.Load() {
		return
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	for int64(tick) >= p.ticks.Load() {
		p.changed.Wait()
	}
}
