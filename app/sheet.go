package app

import (
	"context"
	"slices"
	"sync/atomic"

	"sinew/solver"
	"sinew/solver/parallel"
)

// Cell is one of the characters on a [Sheet].
type Cell struct {
	Title   string
	Program *solver.Program
	// Clip is a label, or "" for whatever the document plays, its blend included.
	Clip string
	// Unrigged shows the motion with no repairs and no stacks.
	Unrigged bool
}

// Sheet keeps several motions solved, to be seen side by side. The zero value is empty.
type Sheet struct {
	solved, asked sheetOrder
	readers       []*PoseReader
	solving       *Job
}

// sheetOrder is all that a sheet's readers depend on.
type sheetOrder struct {
	cells   []Cell
	playing choice
}

func (o sheetOrder) choice(cell Cell) choice {
	if cell.Clip == "" {
		return o.playing
	}
	return choice{clip: cell.Clip}
}

// Cells returns what has been solved, and a reader for each. It trails [Sheet.Keep].
func (s *Sheet) Cells() ([]Cell, []*PoseReader) { return s.solved.cells, s.readers }

// Clear empties the sheet, and stops its work.
func (s *Sheet) Clear() {
	s.solving.Cancel()
	*s = Sheet{}
}

// Keep has some cells solved, in the background if the document is attached. Call it each frame:
// it does nothing while they are the same, and in a drag it waits for the solve under way.
func (s *Sheet) Keep(ctx context.Context, d *Document, cells []Cell) error {
	order := sheetOrder{cells: cells}
	if slices.ContainsFunc(cells, func(c Cell) bool { return c.Clip == "" }) {
		order.playing = d.Playback.choice
	}
	if order.playing == s.asked.playing && slices.Equal(cells, s.asked.cells) ||
		d.History.dragging && s.solving.Running() {
		return nil
	}
	s.asked = order
	previous := s.previousRuns(cells)
	work := func(ctx context.Context, job *Job) (func(), error) {
		readers, err := order.solve(ctx, previous, job)
		return func() { s.solved, s.readers = order, readers }, err
	}
	if d.jobs != nil {
		s.solving = d.jobs.Start("Solving the clips", work)
		return nil
	}
	finish, err := work(ctx, &Job{})
	if err == nil {
		finish()
	}
	return err
}

// previousRuns finds, for each cell, the run that it had before, of which most may be reused.
func (s *Sheet) previousRuns(cells []Cell) []*solver.Run {
	old := map[[2]string]*solver.Run{}
	for i, cell := range s.solved.cells {
		old[[2]string{cell.Title, cell.Clip}] = s.readers[i].run
	}
	runs := make([]*solver.Run, len(cells))
	for i, cell := range cells {
		runs[i] = old[[2]string{cell.Title, cell.Clip}]
	}
	return runs
}

func (o sheetOrder) solve(ctx context.Context, previous []*solver.Run, job *Job) ([]*PoseReader, error) {
	readers := make([]*PoseReader, len(o.cells))
	var done atomic.Int64
	workers := parallel.Cores() - 1 // one is left to draw
	return readers, parallel.EachOn(ctx, workers, len(o.cells), func(ctx context.Context, i int) (err error) {
		readers[i], err = o.cells[i].solve(ctx, o.choice(o.cells[i]), previous[i])
		job.Report(float64(done.Add(1)) / float64(len(readers)))
		return err
	})
}

func (c Cell) solve(ctx context.Context, wanted choice, previous *solver.Run) (*PoseReader, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if c.Unrigged {
		source, err := c.Program.WithoutRepairs()
		if err != nil {
			return nil, err
		}
		c.Program = source
	}
	motion, err := wanted.motion(c.Program)
	if err != nil {
		return nil, err
	}
	run, err := c.Program.Solve(ctx, motion, previous)
	if err != nil {
		return nil, err
	}
	reader := NewPoseReader(run)
	if c.Unrigged {
		reader = NewUnriggedPoseReader(run)
	}
	reader.travel = reader.survey()
	return reader, nil
}
