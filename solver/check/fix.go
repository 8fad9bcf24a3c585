package check

import (
	"context"
	"slices"

	"sinew/solver/rig"
)

// WithFixes returns the report with a [Fix] on each finding for which one works. Every candidate
// is solved and checked again, so this takes a few times as long as the check did.
func (r *Report) WithFixes(ctx context.Context) (*Report, error) {
	fixed, trials := *r, trials{}
	fixed.Findings = slices.Clone(r.Findings)
	for i := range fixed.Findings {
		t, err := trials.firstFix(ctx, r, &r.Findings[i])
		if err != nil {
			return nil, err
		}
		if t != nil {
			fixed.Findings[i].Fix = t.fix
		}
	}
	return &fixed, nil
}

// AppliedFix is a fix that was applied, and the finding that it was chosen for.
type AppliedFix struct {
	Title   string
	Finding Finding
}

// ApplyFixes applies fixes for errors and warnings, worst first, until none is left. It returns the
// report of the resulting rig, and the fixes in order.
func (r *Report) ApplyFixes(ctx context.Context) (*Report, []AppliedFix, error) {
	var applied []AppliedFix
	// Fixing a cycle or a rig's fault can bring others to light, so nothing else bounds this.
	for range 4 * len(r.Findings) {
		var chosen *trial
		trials := trials{}
		for i := 0; i < len(r.Findings) && chosen == nil && r.Findings[i].Severity != Note; i++ {
			var err error
			if chosen, err = trials.firstFix(ctx, r, &r.Findings[i]); err != nil {
				return nil, nil, err
			}
			if chosen != nil {
				applied = append(applied, AppliedFix{chosen.fix.Title, r.Findings[i]})
			}
		}
		if chosen == nil {
			break
		}
		r = chosen.after
	}
	if !r.partial {
		return r, applied, nil
	}
	r, err := r.recheck(ctx, r.rig)
	return r, applied, err
}

// trial is a remedy, tried. After is nil if it does not apply, or makes something else worse.
type trial struct {
	fix   *Fix
	after *Report
}

// trials remembers each remedy's result, since many findings propose the same one.
type trials map[trialKey]*trial

type trialKey struct {
	stack, constraint, node int
	title, clip             string
}

// firstFix returns the first of a finding's remedies that removes it, or nil.
func (all trials) firstFix(ctx context.Context, r *Report, f *Finding) (*trial, error) {
	for _, remedy := range f.remedies {
		key := trialKey{f.Stack, f.Constraint, f.Node, remedy.title, f.mendedClip()}
		if all[key] == nil {
			all[key] = r.try(ctx, remedy, f)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if t := all[key]; t.after != nil && !t.after.has(f) {
			return t, nil
		}
	}
	return nil, nil
}

// try makes an edit and checks it. An edit that fails, or does not compile, is just no fix.
func (r *Report) try(ctx context.Context, remedy remedy, f *Finding) *trial {
	// Other edits start from the program, and would save a cycle's constraint as muted.
	if f.Code != cycleCode && slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Code == cycleCode }) {
		return &trial{}
	}
	var after *Report
	edited, err := remedy.edit(ctx, r.program)
	if err == nil && edited != nil {
		after, err = r.recheckClip(ctx, edited, f.mendedClip())
	}
	// A muted constraint had no findings, so those that it has once it runs are not the fix's doing.
	if err != nil || after == nil || f.Code != cycleCode && after.isWorseThan(r) {
		return &trial{}
	}
	return &trial{&Fix{remedy.title, edited}, after}
}

func (r *Report) recheck(ctx context.Context, edited *rig.Rig) (*Report, error) {
	options := r.options
	options.Previous = r
	return Check(ctx, r.program, edited, options)
}

func (f *Finding) mendedClip() string {
	if f.inKeys {
		return f.Clip
	}
	return ""
}

// recheckClip is [Report.recheck] for an edit to one clip's keys, which keeps the other clips' findings. So mending a
// library takes time in proportion to its size.
func (r *Report) recheckClip(ctx context.Context, edited *rig.Rig, clip string) (*Report, error) {
	if clip == "" || len(edited.Mixes)+len(edited.Takes) > 0 { // which may play any clip
		return r.recheck(ctx, edited)
	}
	options := r.options
	options.Previous, options.Clips = r, []string{clip}
	after, err := Check(ctx, r.program, edited, options)
	if err != nil {
		return nil, err
	}
	others := slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Clip == clip })
	own := slices.DeleteFunc(after.Findings, func(f Finding) bool { return f.Clip != clip })
	after.Findings, after.Clips, after.options, after.partial = slices.Concat(others, own), r.Clips, r.options, true
	after.sortFindings()
	for label, run := range r.runs {
		if label != clip {
			after.runs[label] = run
		}
	}
	return after, nil
}

// has reports whether a finding from before an edit is still there, and no milder.
func (r *Report) has(f *Finding) bool {
	return slices.ContainsFunc(r.Findings, func(other Finding) bool {
		return other.identity() == f.identity() && other.Severity.rank() <= f.Severity.rank()
	})
}

func (r *Report) isWorseThan(before *Report) bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Severity != Note && !before.has(&f) })
}
