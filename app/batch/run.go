// Package batch does one job on many models: it finds them, works on several at once within a memory
// budget, and keeps their outputs off the inputs and off each other.
package batch

import (
	"context"

	"golang.org/x/sync/semaphore"

	"sinew/solver/parallel"
)

// The memory that a model needs is estimated from the size of its files.
const (
	budgetBytes      = 2 << 30
	leastBytes       = 128 << 20
	bytesPerFileByte = 30
)

// Run calls work for each model, on as many at once as the cores and the memory budget allow. It gives finish each
// result, or error, in the models' order and on the caller's goroutine. A panic in work is that model's error.
// It fails only if ctx ends, and finish then hears of no more models.
func Run[T any](
	ctx context.Context, models []Model, work func(i int) (T, error), finish func(i int, result T, err error),
) error {
	type outcome struct {
		result T
		err    error
	}
	memory := semaphore.NewWeighted(budgetBytes)
	// A result that waits its turn keeps its share, so that those behind a slow model cannot pile up.
	share := func(i int) int64 { return min(leastBytes+bytesPerFileByte*models[i].size, budgetBytes) }
	cores := make(chan struct{}, parallel.Cores())
	started := make(chan chan outcome, len(models))
	go func() {
		defer close(started)
		for i := range models {
			if memory.Acquire(ctx, share(i)) != nil {
				return
			}
			cores <- struct{}{}
			done := make(chan outcome, 1)
			started <- done
			go func() {
				var o outcome
				o.err = parallel.Guard(func() (err error) {
					o.result, err = work(i)
					return err
				})
				<-cores
				done <- o
			}()
		}
	}()
	next := 0
	for done := range started {
		o := <-done
		if ctx.Err() == nil {
			finish(next, o.result, o.err)
		}
		memory.Release(share(next))
		next++
	}
	return ctx.Err()
}
