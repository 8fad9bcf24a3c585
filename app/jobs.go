package app

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"sinew/solver/parallel"
)

// Jobs runs slow work in the background. Its methods belong to the goroutine that draws.
type Jobs struct {
	wake    func()
	failed  func(error)
	running []*Job
	alive   sync.WaitGroup // cancelled jobs too
}

// Work is done on another goroutine, so it may use only snapshots: a model, a rig, a program.
// If it succeeds and has not been cancelled, [Jobs.Poll] runs the function that it returns.
type Work func(ctx context.Context, job *Job) (finish func(), err error)

// Job is one piece of work.
type Job struct {
	// Name says what it is doing, such as "Baking".
	Name    string
	Started time.Time

	jobs     *Jobs
	cancel   context.CancelFunc
	fraction atomic.Uint64 // a float64's bits
	outcome  chan outcome
	ended    bool // its outcome was taken
}

type outcome struct {
	finish func()
	err    error
}

// NewJobs returns an idle pool. Wake is called, from any goroutine, when there is something for
// [Jobs.Poll] to do; failed is called by Poll with each job's error.
func NewJobs(wake func(), failed func(error)) *Jobs { return &Jobs{wake: wake, failed: failed} }

// Start begins a job, and cancels any other with its name.
func (j *Jobs) Start(name string, work Work) *Job {
	if i := slices.IndexFunc(j.running, func(old *Job) bool { return old.Name == name }); i >= 0 {
		j.running[i].Cancel()
	}
	ctx, cancel := context.WithCancel(context.Background())
	job := &Job{Name: name, Started: time.Now(), jobs: j, cancel: cancel, outcome: make(chan outcome, 1)}
	j.running = append(j.running, job)
	j.alive.Go(func() {
		job.outcome <- job.do(ctx, work)
		j.wake()
	})
	return job
}

// do turns a panic into an error, since a crash would take unsaved work with it.
func (job *Job) do(ctx context.Context, work Work) (result outcome) {
	if fault := parallel.Catch(func() { result.finish, result.err = work(ctx, job) }); fault != nil {
		result.err = fmt.Errorf("%s failed on a fault in Sinew (%w); please report it", job.Name, fault)
	}
	return result
}

// Poll finishes the jobs that are done, and never waits.
func (j *Jobs) Poll() {
	for _, job := range j.Running() {
		if !job.Running() {
			continue // cancelled by an earlier one's finish
		}
		select {
		case result := <-job.outcome:
			job.Cancel()
			job.ended = true
			if result.err != nil {
				j.failed(result.err)
			} else if result.finish != nil {
				result.finish()
			}
		default:
		}
	}
}

// Running lists the jobs that are neither finished nor cancelled, oldest first.
func (j *Jobs) Running() []*Job { return slices.Clone(j.running) }

// CancelAll cancels every job.
func (j *Jobs) CancelAll() {
	for _, job := range j.Running() {
		job.Cancel()
	}
}

// Close cancels every job and waits for them to stop.
func (j *Jobs) Close() {
	j.CancelAll()
	j.alive.Wait()
}

// Cancel asks the job to stop, and drops its result. It does nothing to a nil job.
func (job *Job) Cancel() {
	if job != nil {
		job.cancel()
		job.jobs.running = slices.DeleteFunc(job.jobs.running, func(other *Job) bool { return other == job })
	}
}

// Running reports whether the job is neither finished nor cancelled. A nil job is not running.
func (job *Job) Running() bool { return job != nil && slices.Contains(job.jobs.running, job) }

// abandoned reports whether the job was cancelled before it had finished or failed.
func (job *Job) abandoned() bool { return !job.Running() && !job.ended }

// Report says how much of the work is done, from 0 to 1. Any goroutine may call it.
func (job *Job) Report(fraction float64) { job.fraction.Store(math.Float64bits(fraction)) }

// Fraction returns the last report, or 0.
func (job *Job) Fraction() float64 { return math.Float64frombits(job.fraction.Load()) }

// keyedJob is work that is done again whenever what it depends on changes.
type keyedJob[K comparable] struct {
	key K
	job *Job
}

// due takes a key, and reports whether to start the job for it. With wait, the one under way finishes first.
func (k *keyedJob[K]) due(key K, wait bool) bool {
	if key == k.key || wait && k.job.Running() {
		return false
	}
	k.key = key
	return true
}
