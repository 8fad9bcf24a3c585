package bake

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sinew/bake/internal/play"
	"sinew/bake/internal/verify"
	"sinew/bake/livesprings"
	"sinew/solver/anim"
	"sinew/solver/check"
)

// Report is what a bake did. Distances are in the model's units, and frames count from time 0 of
// the written clip at its rate.
type Report struct {
	Profile   string       `json:"profile"`
	Tolerance float64      `json:"tolerance"`
	Clips     []ClipReport `json:"clips"`
	// Bytes is the size of all the files.
	Bytes int `json:"bytes"`
	// Losses has the error that each step of the level of detail causes, on top of the tolerance.
	Losses []Loss `json:"losses"`
	// LiveSprings is nil unless some were written.
	LiveSprings *livesprings.Report `json:"live_springs,omitempty"`
	// GameSkeleton is nil unless the settings ask for one.
	GameSkeleton *GameSkeleton `json:"game_skeleton,omitempty"`
	// Findings is the checklist's.
	Findings []check.Finding `json:"findings"`
	Warnings []string        `json:"warnings"`
	// Setup is the steps that make additive clips play in the engine.
	Setup []string `json:"setup"`
}

// ClipReport is what became of one clip.
type ClipReport struct {
	// Name is the clip's in the file, and Source what picks it in the model or the rig.
	Name   string  `json:"name"`
	Source string  `json:"source"`
	FPS    float64 `json:"fps"`
	Frames int     `json:"frames"`
	// Loop is "one-shot", "loop", or "loop, one frame short".
	Loop string `json:"loop"`
	// Keys count stored values, so a cubic key counts three. Before is with the rig baked on every frame.
	KeysBefore int `json:"keys_before"`
	KeysAfter  int `json:"keys_after"`
	// Bytes is the size of the keys' times and values, without the file's description of them.
	Bytes int `json:"bytes"`
	// Worst is the whole error against the motion at its own rate, SourceFPS. Reduction is the part
	// that the tolerance bounds, and Resampling what is lost to another rate or interpolation.
	Worst      MaxError `json:"worst"`
	Reduction  MaxError `json:"reduction"`
	Resampling MaxError `json:"resampling"`
	SourceFPS  float64  `json:"source_fps"`
	// Seam is nil unless the clip loops.
	Seam *Seam `json:"seam"`
	// RootMotion is nil unless some was moved to the root bone or removed.
	RootMotion *RootMotion `json:"root_motion"`
	// Events has its named moments, in seconds from time 0 of the written clip.
	Events []anim.Event `json:"events"`
	// Repairs has the rig's clean-up of the clip. The errors above are measured against the mended motion.
	Repairs []RepairReport `json:"repairs"`
}

// MaxError is the largest error of any vertex or joint. Bone is empty if there is none.
type MaxError struct {
	Distance float64 `json:"distance"`
	Bone     string  `json:"bone"`
	Frame    float64 `json:"frame"`
	// SourceFrame is Frame as the timeline numbers it, on the source clip.
	SourceFrame float64 `json:"source_frame"`
}

func (b *baking) report() Report {
	report := Report{
		Profile: b.settings.Profile, Tolerance: b.tolerance, Clips: []ClipReport{},
		Losses: append([]Loss{}, b.losses...), Findings: b.checklist(b.tolerance),
		Warnings: b.warnings(), Setup: b.setup(), LiveSprings: b.live.report(), GameSkeleton: b.gameSkeletonReport(),
	}
	for i, m := range b.motions {
		s, out := b.model.Skeleton, &b.outputs[i]
		report.Clips = append(report.Clips, ClipReport{
			Name: m.name, Source: m.motion.Label, FPS: m.rate, Frames: len(m.frames), Loop: m.loop.String(),
			KeysBefore: out.dense.Clip.Keys() - out.withheld.Keys(), KeysAfter: out.keys, Bytes: out.bytes,
			Worst: m.maxError(s, out.total), Reduction: m.maxError(s, out.worst),
			Resampling: m.maxError(s, out.resampling),
			SourceFPS:  m.motion.Timing().Rate, Seam: m.seam, RootMotion: m.rootMotion, Repairs: m.repairReports(),
			Events: m.events,
		})
	}
	for _, file := range b.files {
		report.Bytes += len(file.Data)
	}
	return report
}

func (m *sampledMotion) maxError(s *anim.Skeleton, worst verify.MaxError) MaxError {
	if worst.Distance == 0 {
		return MaxError{}
	}
	frame, source := worst.Time*m.rate, m.grid().At(m.origin+worst.Time/m.stretch)
	return MaxError{worst.Distance, s.Label(worst.Node), math.Round(100*frame) / 100, math.Round(100*source) / 100}
}

// keyBytes counts times that tracks share once.
func (b *baking) keyBytes(clip *anim.Clip) (bytes int) {
	var counted [][]float32
	for _, t := range clip.Tracks {
		if !slices.ContainsFunc(counted, func(times []float32) bool { return slices.Equal(times, t.Times) }) {
			counted, bytes = append(counted, t.Times), bytes+4*len(t.Times)
		}
		bytes += 4 * len(t.Values)
		if t.Path == anim.Rotation && b.packed() && !needsFloats(t) && !play.Steep(&t) {
			bytes -= 2 * len(t.Values)
		}
	}
	return bytes
}

func (b *baking) warnings() []string {
	warnings := append([]string{}, slices.Concat(b.leftOut, b.live.warnings)...)
	about := func(concerns func(m *sampledMotion) bool, format string, args ...any) {
		var names []string
		for _, m := range b.motions {
			if concerns(m) {
				names = append(names, m.motion.Label)
			}
		}
		if len(names) > 0 {
			warnings = append(warnings, listed(names)+": "+fmt.Sprintf(format, args...))
		}
	}
	if len(b.motions) == 0 {
		warnings = append(warnings, "the model has no clips, so the file has no animation")
	}
	about(func(m *sampledMotion) bool { return m.program != b.program },
		"baked on the flat, to play on any ground; --on-ground bakes the rig's terrain in")
	for _, inert := range b.program.Inert() {
		warnings = append(warnings,
			fmt.Sprintf("stacks[%d].constraints[%d] does nothing: %s", inert.Stack, inert.Constraint, inert.Reason))
	}
	if stilled := b.stilledBones(); len(stilled) > 0 {
		warnings = append(warnings, listed(stilled)+": a VRM 0.x spring cannot stop above a baked bone, "+
			"so these no longer swing; bake them too, with a spring in the rig")
	}
	if b.settings.Additive && len(b.driven) == 0 {
		warnings = append(warnings, "the rig changes nothing, so the additive clips are empty")
	}
	about(func(m *sampledMotion) bool { return m.loop == anim.ShortLoop },
		"the loop is one frame short, so it hitches in a player that wraps at the last key; "+
			"--close-loops appends the closing key")
	jumps := func(distance float64) bool { return distance > cmp.Or(b.tolerance, b.defaultTolerance()) }
	about(func(m *sampledMotion) bool {
		return m.seam != nil && jumps(m.seam.Distance) && !jumps(m.seam.Remaining)
	},
		"the loop does not end as it starts, so the gap was smoothed over; --no-close-loops keeps it")
	advice := "--close-loops spreads a small gap over its length"
	if b.settings.CloseLoops {
		advice = "the step may be meant, so it was kept; if not, mend the clip's ends, or set its loop to off"
	}
	about(func(m *sampledMotion) bool {
		return m.seam != nil && jumps(m.seam.Remaining) && m.loop != anim.ShortLoop
	},
		"the loop jumps where it wraps; %s", advice)
	about(func(m *sampledMotion) bool { return m.seam != nil && !m.seam.Converged },
		"the springs never came to repeat, and were crossfaded to close the loop; more damping would settle them")
	about(func(m *sampledMotion) bool { return b.tolerance > 0 && b.skeletonShare(m) < m.skeletonError },
		"the game skeleton's error does not fit in the tolerance, and comes on top of it")
	loses := func(m *sampledMotion) bool { return jumps(b.outputs[slices.Index(b.motions, m)].resampling.Distance) }
	if b.settings.FPS == 0 {
		about(func(m *sampledMotion) bool { return loses(m) && m.skipsFrames },
			"%s resamples the keys at %g fps, which is not their own rate, and the error counts what that loses; "+
				"to keep every pose, give their rate with --fps and on import", b.profile.engine, b.profile.rate)
	} else {
		about(func(m *sampledMotion) bool { return loses(m) && m.skipsFrames },
			"%g fps is not the keys' own rate, and the error counts what that loses", b.settings.FPS)
	}
	about(func(m *sampledMotion) bool { return loses(m) && !m.skipsFrames },
		"%s cannot play the curves or holds between the frames, and the error counts what that loses; "+
			"a higher --fps, given on import too, follows them more closely", b.profile.engine)
	about(func(m *sampledMotion) bool { return m.strayEvents > 0 },
		"an event lies before the clip's start or after its end, and was left out; move it, in seconds, or delete it")
	if b.settings.Footsteps && len(b.program.Body().Legs) == 0 {
		warnings = append(warnings, "no legs were found, so there are no footsteps; name them in the rig's body")
	}
	about(func(m *sampledMotion) bool { return m.stretch != 1 },
		"the loop is stretched, by under half a frame, to the whole number of frames that %s needs", b.profile.engine)
	return warnings
}

// listed quotes the first few of some names.
func listed(names []string) string {
	const shown = 4
	quoted := make([]string, min(len(names), shown))
	for i := range quoted {
		quoted[i] = fmt.Sprintf("%q", names[i])
	}
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(names)-shown)
	}
	return strings.Join(quoted, ", ")
}
