package livesprings

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Report says what the runtime is given, and how near that comes to the rig. Lengths are in the world.
type Report struct {
	Chains []ChainReport `json:"chains"`
	// Paces has, for each of the clips, the velocity at which a game moves a loop that walks or runs in place.
	Paces [][3]float64 `json:"paces"`
	// Godot has the same springs in the terms of Godot's SpringBoneSimulator3D.
	Godot GodotSimulator `json:"godot"`
}

// ChainReport is one chain of bones. In VRM 0.x it is a whole tree.
type ChainReport struct {
	Stack  string  `json:"stack"`
	Length float64 `json:"length"`
	// Fitted is false if the numbers are those of the rig's vrm_spring.
	Fitted bool `json:"fitted"`
	// Headwind is set if its gap is measured with the character moving at the clips' paces, as Sinew takes it to be.
	Headwind  bool          `json:"headwind"`
	Gap       Gap           `json:"gap"`
	Colliders int           `json:"colliders"`
	Joints    []JointReport `json:"joints"`
}

// JointReport is one bone's numbers, as VRM names them.
type JointReport struct {
	Bone string `json:"bone"`
	// Tail is where the bone ends, in its own space.
	Tail         [3]float64 `json:"tail"`
	Stiffness    float64    `json:"stiffness"`
	DragForce    float64    `json:"drag_force"`
	GravityPower float64    `json:"gravity_power"`
	GravityDir   [3]float64 `json:"gravity_dir"`
	HitRadius    float64    `json:"hit_radius"`
}

func (l *layout) report(e *Export, gaps []Gap, clips []Clip) Report {
	report := Report{Chains: make([]ChainReport, len(l.chains)), Godot: l.godotSimulator(e)}
	report.Paces = make([][3]float64, len(clips))
	for i := range clips {
		report.Paces[i] = clips[i].Pace.Array()
	}
	for i := range l.chains {
		c := &l.chains[i]
		report.Chains[i] = ChainReport{
			Stack: l.stackName(l.first(c).Stack), Length: c.length, Fitted: !c.exact, Gap: gaps[i],
			Headwind: c.headwind, Colliders: len(c.colliders),
		}
	}
	for i, spring := range e.Avatar.Springs {
		chain := &report.Chains[e.chainOf[i]]
		for _, j := range spring.Joints {
			tail := l.joints[l.chains[e.chainOf[i]].joints[len(chain.Joints)]].tail
			chain.Joints = append(chain.Joints, JointReport{
				Bone: l.skeleton.Label(j.Node), Tail: tail.Array(), Stiffness: j.Stiffness, DragForce: j.Drag,
				GravityPower: j.GravityPower, GravityDir: j.GravityDirection.Array(), HitRadius: j.HitRadius,
			})
		}
	}
	return report
}

// wideGaps has a warning for each stack whose motion the runtime cannot follow.
func (r *Report) wideGaps() (warnings []string) {
	chains, seen := slices.Clone(r.Chains), map[string]bool{}
	slices.SortStableFunc(chains, func(a, b ChainReport) int { return cmp.Compare(b.Gap.RMS, a.Gap.RMS) })
	for _, c := range chains {
		if c.Gap.RMS > CloseGap && !seen[c.Stack] {
			seen[c.Stack] = true
			warnings = append(warnings, fmt.Sprintf("%q moves otherwise in the game, by %.0f%% of its length "+
				"on average; to have Sinew's motion, name %q in --keep-baked",
				c.Stack, 100*c.Gap.RMS, c.Joints[0].Bone))
		}
	}
	return warnings
}

// Numbers has, as text, the range of each of a chain's numbers over its joints.
type Numbers struct{ Stiffness, Drag, Gravity, Radius string }

// Numbers sums the chain's joints up for a table.
func (c *ChainReport) Numbers() Numbers {
	span := func(of func(j *JointReport) float64) string {
		least, most := math.Inf(1), math.Inf(-1)
		for i := range c.Joints {
			least, most = min(least, of(&c.Joints[i])), max(most, of(&c.Joints[i]))
		}
		if least == most {
			return fmt.Sprint(tidy(least))
		}
		return fmt.Sprint(tidy(least), " to ", tidy(most))
	}
	return Numbers{
		Stiffness: span(func(j *JointReport) float64 { return j.Stiffness }),
		Drag:      span(func(j *JointReport) float64 { return j.DragForce }),
		Gravity:   span(func(j *JointReport) float64 { return j.GravityPower }),
		Radius:    span(func(j *JointReport) float64 { return j.HitRadius }),
	}
}
