package parallel_test

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"sinew/solver/parallel"
)

func faultyWorker() error { panic("broken") }

func TestAWorkersPanicReachesTheCallerWithItsStack(t *testing.T) {
	caught := parallel.Catch(func() {
		outer, ctx := parallel.WithContext(t.Context())
		outer.Go(func() error {
			<-ctx.Done()
			return ctx.Err()
		})
		outer.Go(func() error {
			var inner parallel.Group
			inner.Go(faultyWorker)
			return inner.Wait()
		})
		t.Errorf("Wait returned %v", outer.Wait())
	})
	if caught == nil || caught.Value != "broken" || !bytes.Contains(caught.Stack, []byte("faultyWorker")) {
		t.Errorf("caught %#v, want the worker's panic and its stack", caught)
	}
}

func TestTheFirstErrorCancelsTheRestAndIsReturned(t *testing.T) {
	want := errors.New("failed")
	group, ctx := parallel.WithContext(t.Context())
	group.Go(func() error {
		<-ctx.Done()
		return ctx.Err()
	})
	group.Go(func() error { return want })
	if err := group.Wait(); !errors.Is(err, want) {
		t.Errorf("got %v, want %v", err, want)
	}
}

func TestEachDoesEveryPieceOnceOnAnyNumberOfWorkers(t *testing.T) {
	for _, workers := range []int{0, 1, 3, 200} {
		visits := make([]int, 100)
		err := parallel.EachOn(t.Context(), workers, len(visits), func(_ context.Context, i int) error {
			visits[i]++
			return nil
		})
		if err != nil || slices.Min(visits) != 1 || slices.Max(visits) != 1 {
			t.Errorf("%d workers gave %v and the visits %v", workers, err, visits)
		}
	}
}

func TestEachStartsNothingAfterAnError(t *testing.T) {
	want, last := errors.New("failed"), -1
	err := parallel.EachOn(t.Context(), 1, 10, func(_ context.Context, i int) error {
		last = i
		if i == 3 {
			return want
		}
		return nil
	})
	if !errors.Is(err, want) || last != 3 {
		t.Errorf("got %v after piece %d, want %v after piece 3", err, last, want)
	}
}

func TestAPanicOnTheCallersOwnPieceWaitsForTheOthers(t *testing.T) {
	var started sync.WaitGroup
	var finished atomic.Int32
	started.Add(2)
	caught := parallel.Catch(func() {
		_ = parallel.EachOn(t.Context(), 2, 2, func(context.Context, int) error {
			defer finished.Add(1)
			started.Done()
			started.Wait()
			return faultyWorker()
		})
	})
	if caught == nil || caught.Value != "broken" || finished.Load() != 2 {
		t.Errorf("caught %#v with %d pieces finished, want the panic after both", caught, finished.Load())
	}
}
