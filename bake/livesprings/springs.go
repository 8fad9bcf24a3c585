package livesprings

import (
	"context"
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/vrm/springbone"
)

// Model is what is exported.
type Model struct {
	Skeleton *anim.Skeleton
	// Numbers has its number for each of the source's nodes, or -1 for one that it lacks.
	Numbers []int
	// Clips has all that may play on it, written or not, so that each export of it gets the same nodes.
	Clips []*anim.Clip
	// Baked lists the nodes that hold some constraint's result.
	Baked []int
}

// Clip is a motion that the springs are fitted to.
type Clip struct {
	Name       string
	Start, End float64
	Loop       bool
	// Pace is how fast a game moves the character, if the clip is a loop that walks or runs in place.
	Pace anim.Vec3
	// Plain is the motion as a game plays it, on the [Model]. Sprung is that with all of the rig, on the source.
	Plain, Sprung *anim.Clip
}

// Springs is a selection's chains, with the runtime's numbers.
type Springs struct {
	Export
	Report   Report
	Warnings []string
	// Swings has an entry for each of the clips.
	Swings []Swing
}

// Swing is the rotations of the live bones of a [Model] over a clip, as Sinew has them and as the runtime does.
type Swing struct{ Sinew, Runtime []anim.Track }

// Fit makes live springs of the selection, which move over some clips as nearly as they can as the rig does. It
// always gives the same numbers. It returns nil if no live bone is exported.
func (s *Selection) Fit(ctx context.Context, m *Model, clips []Clip, done func(share float64)) (*Springs, error) {
	l := s.newLayout(m)
	if len(l.joints) == 0 {
		return nil, nil
	}
	trial, err := l.trial(ctx)
	if err != nil {
		return nil, err
	}
	if err := l.fit(ctx, clips, trial, done); err != nil {
		return nil, err
	}
	springs, gaps := &Springs{Warnings: l.warnings}, make([]Gap, len(l.chains))
	if len(clips) == 0 {
		l.playBack(ctx, trial, gaps)
	}
	for i := range clips {
		springs.Swings = append(springs.Swings, l.playBack(ctx, &clips[i], gaps))
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	springs.Export, err = l.export()
	if err != nil {
		return nil, err
	}
	springs.Report = l.report(&springs.Export, gaps, clips)
	springs.Warnings = append(springs.Warnings, springs.Report.wideGaps()...)
	return springs, nil
}

// CloseGap is the largest [Gap] with which a chain still looks as Sinew moves it.
const CloseGap = 0.15

// Gap is how far a chain's tip is, in the runtime, from where Sinew has it, as a share of the chain's length.
type Gap struct {
	RMS   float64 `json:"rms"`
	Worst float64 `json:"worst"`
	// Clip and Time, in seconds, say where the worst is.
	Clip string  `json:"clip"`
	Time float64 `json:"time"`

	frames float64
}

func (g *Gap) add(share float64, clip string, time float64) {
	if g.frames == 0 || share > g.Worst {
		g.Worst, g.Clip, g.Time = share, clip, time
	}
	g.RMS = math.Sqrt((g.RMS*g.RMS*g.frames + share*share) / (g.frames + 1))
	g.frames++
}

// playBack plays a clip with the runtime, and adds to each chain's gap.
func (l *layout) playBack(ctx context.Context, clip *Clip, gaps []Gap) Swing {
	const runUp = 3 * springbone.FrameRate
	var ours, theirs keyer
	var all []int
	for i := range l.chains {
		all = append(all, i)
	}
	player, sampler := springbone.New(slices.Clone(l.runtime)), l.newSampler(clip)
	t := sampler.take()
	t.play(player, l, all, runUp, func(frame int, m *moment) bool {
		time := clip.Start + float64(frame)*t.seconds
		for i, c := range l.chains {
			widest := 0.0
			for _, tip := range c.tips {
				widest = max(widest, player.Poses[tip].Tail.Dist(m.tails[tip]))
			}
			gaps[i].add(widest/c.length, clip.Name, time)
		}
		for i, j := range l.joints {
			toLocal, _ := sampler.plain[j.node].Inverse()
			bend := anim.Between(j.tail.Unit(), toLocal.Vector(player.Bend(i).Rotate(m.Bones[i].Axis)).Unit())
			theirs.key(j.node, anim.Rotation, time, sampler.pose.Local[j.node].Rotation.Mul(bend))
			ours.key(j.node, anim.Rotation, time, sampler.sprungRotation(j.node))
		}
		return ctx.Err() == nil
	})
	return Swing{ours.tracks, theirs.tracks}
}
