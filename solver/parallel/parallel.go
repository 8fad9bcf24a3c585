// Package parallel runs work on other goroutines, and hands a panic there to the goroutine that waits.
// Left where it happened, a panic would end the process past every recover, and take unsaved work with it.
package parallel

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Panic is a recovered panic, with the stack of the goroutine where it began.
type Panic struct {
	Value any
	Stack []byte
}

// Error returns the panic's own message.
func (p *Panic) Error() string { return fmt.Sprint(p.Value) }

// Catch calls work, and returns its panic, or nil if it returned.
func Catch(work func()) (caught *Panic) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *Panic:
			caught = value
		default:
			caught = &Panic{Value: value, Stack: debug.Stack()}
		}
	}()
	work()
	return nil
}

// Guard calls work, and turns its panic into an error that asks for a report.
func Guard(work func() error) (err error) {
	if fault := Catch(func() { err = work() }); fault != nil {
		return fmt.Errorf("it stopped on a fault in Sinew (%w); please report it, with these lines:\n%s",
			fault, fault.Stack)
	}
	return err
}

// Group is an [errgroup.Group] whose Wait panics if a worker did. The zero value is ready for use.
type Group struct {
	workers errgroup.Group
	cancel  context.CancelCauseFunc
	failure atomic.Pointer[error]
	caught  atomic.Pointer[Panic]
}

// WithContext returns a group, and a context that ends when a worker fails or panics, or Wait returns.
func WithContext(ctx context.Context) (*Group, context.Context) {
	ctx, cancel := context.WithCancelCause(ctx)
	return &Group{cancel: cancel}, ctx
}

// Go starts a worker.
func (g *Group) Go(work func() error) {
	g.workers.Go(func() error {
		g.run(work)
		return nil
	})
}

func (g *Group) run(work func() error) {
	var err error
	if caught := Catch(func() { err = work() }); caught != nil {
		g.caught.CompareAndSwap(nil, caught)
		err = caught
	}
	// The error is kept before the others are cancelled, so that theirs cannot come first.
	if err != nil && g.failure.CompareAndSwap(nil, &err) && g.cancel != nil {
		g.cancel(err)
	}
}

// Wait waits for every worker, and returns the first error. If any panicked, it panics with the
// first [*Panic] instead, so that a caller who expects errors cannot mistake a fault for one.
func (g *Group) Wait() error {
	_ = g.workers.Wait() // errors are kept in g.failure
	if g.cancel != nil {
		g.cancel(nil)
	}
	if caught := g.caught.Load(); caught != nil {
		panic(caught)
	}
	if err := g.failure.Load(); err != nil {
		return *err
	}
	return nil
}
