package check

import (
	"context"
	"slices"
)

// WithFixes returns the report with a [Fix] on each finding for which one works. Every candidate
// is solved and checked again, so this can take a few times as long as the check did.
func (r *Report) WithFixes(ctx context.Context) (*Report, error) {
	fixed, search := *r, newFixSearch(r)
	fixed.Findings = slices.Clone(r.Findings)
	for i := range fixed.Findings {
		fix, _, err := search.firstFix(ctx, &r.Findings[i])
		if err != nil {
			return nil, err
		}
		fixed.Findings[i].Fix = fix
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
		fix, after, err := r.applyFirstFix(ctx)
		if err != nil {
			return nil, nil, err
		}
		if after == nil {
			break
		}
		r, applied = after, append(applied, fix)
	}
	if !r.partial {
		return r, applied, nil
	}
	options := r.options
	options.Previous = r
	r, err := Check(ctx, r.program, r.rig, options)
	return r, applied, err
}

// applyFirstFix returns the report after fixing the worst error or warning that can be fixed, or nil.
func (r *Report) applyFirstFix(ctx context.Context) (AppliedFix, *Report, error) {
	search := newFixSearch(r)
	for i := 0; i < len(r.Findings) && r.Findings[i].Severity != Note; i++ {
		fix, t, err := search.firstFix(ctx, &r.Findings[i])
		if err != nil {
			return AppliedFix{}, nil, err
		}
		if fix != nil {
			return AppliedFix{fix.Title, r.Findings[i]}, t.report(search.runsFor(t), r.Findings), nil
		}
	}
	return AppliedFix{}, nil, nil
}
