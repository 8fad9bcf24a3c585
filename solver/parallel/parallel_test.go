package parallel_test

import (
	"bytes"
	"errors"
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
