package parallel

import (
	"context"
	"sync/atomic"
)

// Each does some pieces of work in order, as many at once as there are [Cores], and stops at the first error.
func Each(ctx context.Context, count int, work func(ctx context.Context, i int) error) error {
	return EachOn(ctx, Cores(), count, work)
}

// EachOn is [Each] on some number of workers.
func EachOn(ctx context.Context, workers, count int, work func(ctx context.Context, i int) error) error {
	return EachWith(ctx, workers, count, func() struct{} { return struct{}{} },
		func(ctx context.Context, _ struct{}, i int) error { return work(ctx, i) })
}

// EachWith is [EachOn] for workers that each need a tool of their own. The caller is one of them, and each takes its
// own next piece, since waking a goroutine to hand one out takes as long as a small piece does. A piece that is
// taken is always begun, so it may wait for an earlier one.
func EachWith[Tool any](
	ctx context.Context, workers, count int, newTool func() Tool,
	work func(ctx context.Context, tool Tool, i int) error,
) error {
	if count == 0 {
		return nil
	}
	var next atomic.Int64
	group, ctx := WithContext(ctx)
	worker := func() error {
		tool := newTool()
		for int(next.Load()) < count {
			if err := ctx.Err(); err != nil {
				return err
			}
			if i := int(next.Add(1)) - 1; i < count {
				if err := work(ctx, tool, i); err != nil {
					return err
				}
			}
		}
		return nil
	}
	for range min(workers, count) - 1 {
		group.Go(worker)
	}
	group.run(worker)
	return group.Wait()
}

// For is [Each] for work that neither fails nor stops.
func For(count int, work func(i int)) {
	_ = Each(context.Background(), count, func(_ context.Context, i int) error {
		work(i)
		return nil
	})
}
