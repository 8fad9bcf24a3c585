package anim_test

import (
	"math"
	"testing"

	"sinew/assets"
	"sinew/solver/anim"
	"sinew/solver/testenv"
)

// biped is a root, hips, a spine and a head in a line one unit tall, and a foot that hangs from the root.
func biped(t *testing.T) *anim.Skeleton {
	var nodes []anim.Node
	for i, name := range []string{"root", "hips", "spine", "head", "foot"} {
		node := anim.Node{Name: name, Joint: true, Rest: anim.IdentityTransform()}
		node.Parent = []int{-1, 0, 1, 2, 0}[i]
		node.Rest.Translation.Y = []float64{0, 0.5, 0.25, 0.25, 0}[i]
		node.Skin.Weight = []float64{0, 100, 100, 100, 20}[i]
		nodes = append(nodes, node)
	}
	s, err := anim.NewSkeleton(nodes)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestExtractRootMotion(t *testing.T) {
	const none, root, hips, foot = -1, 0, 1, 4
	s := biped(t)
	forward := func(share float64) anim.Vec3 { return anim.Vec3{Z: share * s.Size()} }
	up := anim.Vec3{Y: s.Size()}
	for name, c := range map[string]struct {
		loop   anim.LoopKind
		shifts map[int]anim.Vec3
		yaws   map[int]float64
		want   anim.RootMotion
	}{
		"in place":      {want: anim.RootMotion{Node: none, Pivot: none}},
		"a foot's step": {shifts: map[int]anim.Vec3{foot: forward(1)}, want: anim.RootMotion{Node: none, Pivot: none}},
		"hips and foot": {
			shifts: map[int]anim.Vec3{hips: forward(1), foot: forward(3)},
			want:   anim.RootMotion{Node: hips, Shift: forward(1), Far: true, Pivot: none},
		},
		"a dodge, with a lean": {
			shifts: map[int]anim.Vec3{root: forward(0.12), hips: forward(0.04)},
			want:   anim.RootMotion{Node: root, Shift: forward(0.12), Far: true, Pivot: none},
		},
		"a root that only drifts": {
			shifts: map[int]anim.Vec3{root: forward(0.02), hips: forward(1)},
			want:   anim.RootMotion{Node: hips, Shift: forward(1.02), Far: true, Pivot: none},
		},
		"a change of stance": {
			shifts: map[int]anim.Vec3{hips: forward(0.05)},
			want:   anim.RootMotion{Node: hips, Shift: forward(0.05), Pivot: none},
		},
		"standing up": {shifts: map[int]anim.Vec3{hips: up}, want: anim.RootMotion{Node: none, Pivot: none}},
		"a ladder": {
			loop: anim.ClosedLoop, shifts: map[int]anim.Vec3{root: up},
			want: anim.RootMotion{Node: root, Shift: up, Far: true, Pivot: none},
		},
		"a turn": {
			yaws: map[int]float64{hips: math.Pi / 2, foot: math.Pi / 2}, want: anim.RootMotion{Node: none, Pivot: hips},
		},
		"a twist over a planted foot": {
			yaws: map[int]float64{hips: math.Pi / 2}, want: anim.RootMotion{Node: none, Pivot: none},
		},
	} {
		got := anim.ExtractRootMotion(s, anim.Timing{End: 1, Rate: 30, Loop: c.loop}, func(time float64) anim.Pose {
			pose := s.RestPose()
			for node := range pose.Local {
				pose.Local[node].Translation = pose.Local[node].Translation.AddScaled(c.shifts[node], time)
				pose.Local[node].Rotation = anim.AxisAngle(anim.Vec3{Y: 1}, time*c.yaws[node])
			}
			return pose
		})
		if got.Shift.Dist(c.want.Shift) < 1e-9 {
			got.Shift = c.want.Shift
		}
		if got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestEachPassOfASampleHasTheSameRootMotion(t *testing.T) {
	testenv.Slow(t)
	for _, path := range testenv.SharedModels(t) {
		model, err := assets.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		s := model.Skeleton
		for _, clip := range model.Clips {
			p := anim.NewPlayback(s, clip, anim.GuessLoop)
			at := func(time float64) anim.Pose {
				pose := s.RestPose()
				p.Sample(time, pose, nil)
				return pose
			}
			motion := anim.ExtractRootMotion(s, p.Timing, at)
			if p.Loop == anim.OneShot || !motion.Far {
				continue
			}
			third := p.Timing
			third.Start, third.End = p.Start+2*p.Period(), p.End+2*p.Period()
			later := anim.ExtractRootMotion(s, third, at)
			if later.Node != motion.Node || later.Shift.Dist(motion.Shift) > 1e-3*s.Size() {
				t.Errorf("%s, %s: a later pass has %+v, and the first %+v", path, clip.Name, later, motion)
			}
		}
	}
}
