package app

import (
	"context"
	"errors"

	"sinew/assets/modelfile"
)

// Opening returns the work of [Open]. If the model uses files from outside its folder, ask is called in place of then.
func Opening(source Source, then func(*Document), ask func()) Work {
	return func(ctx context.Context, _ *Job) (func(), error) {
		doc, err := Open(ctx, source)
		if errors.Is(err, modelfile.ErrOutsideFolder) {
			return ask, nil
		}
		return func() { then(doc) }, err
	}
}

// Opening returns the work of [Recovery.Open].
func (r Recovery) Opening(then func(*Document)) Work {
	return func(ctx context.Context, _ *Job) (func(), error) {
		doc, err := r.Open(ctx)
		return func() { then(doc) }, err
	}
}
