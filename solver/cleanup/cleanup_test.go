package cleanup_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"sinew/assets"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/cleanup"
	"sinew/solver/rig"
)

func TestFaultsPlantedInTheDemoAreFoundAndMended(t *testing.T) {
	c, clips := open(t, assets.DemoPath)
	for _, s := range cleanup.PlantFaults(nil, c, clips[:2], 6) {
		if s.Planted == 0 || 6*s.Near < 5*s.Planted { // a fault may land where the motion hides it
			t.Errorf("%+v", s)
		}
	}
}

// turning returns a clip in which a bone also turns by an angle on each frame, about an axis of its own.
func turning(c cleanup.Character, clip *anim.Clip, bone string, axis anim.Vec3, degrees func(frame int) float64,
) *anim.Clip {
	node, _ := c.Skeleton.Lookup(bone)
	start, end := clip.Span()
	track := anim.Track{Node: node, Path: anim.Rotation, Times: clipedit.FrameTimes(start, end, 30)}
	pose := c.Skeleton.RestPose()
	for frame, time := range track.Times {
		clip.Sample(c.Skeleton, float64(time), pose, nil)
		track.Append(pose.Local[node].Rotation.Mul(anim.AxisAngle(axis, degrees(frame)*degree)))
	}
	out := clipedit.Overlay(clip, track)
	out.Name = "Attack"
	return out
}

// from plays some angles from frame 10, and holds the last.
func from(degrees ...float64) func(int) float64 {
	return func(frame int) float64 {
		if frame < 10 {
			return 0
		}
		return degrees[min(frame-10, len(degrees)-1)]
	}
}

func TestGoodAnimationHasNoFaults(t *testing.T) {
	c, clips := open(t, assets.DemoPath)
	x, y, idle := anim.Vec3{X: 1}, anim.Vec3{Y: 1}, clips[0]
	good := map[string]*anim.Clip{
		"a punch":  turning(c, idle, "upper_arm.L", x, from(-5, -15, -20, 20, 85, 95, 90, 80, 60, 35, 15, 5, 0)),
		"a spin":   turning(c, idle, "hips", y, from(90, 180, 270, 360)),
		"a snap":   turning(c, turning(c, idle, "upper_arm.L", x, from(70)), "upper_arm.R", x, from(60)),
		"a shiver": turning(c, idle, "head", x, func(frame int) float64 { return 3 * math.Sin(2.5*float64(frame)) }),
	}
	for _, every := range []int{2, 4} {
		good[fmt.Sprint("keys held for ", every)] = clipedit.MapTracks(clips[2], func(t *anim.Track) anim.Track {
			start, end := clips[2].Span()
			held := clipedit.Resample(t, clipedit.FrameTimes(start, end, 30/float64(every)))
			held.Interpolation = anim.Step
			return clipedit.Resample(&held, clipedit.FrameTimes(start, end, 30))
		})
	}
	for _, clip := range clips {
		good[clip.Name] = clip
	}
	for name, clip := range good {
		if faults := find(c, clip); len(faults) > 0 {
			t.Errorf("%s has %+v", name, faults)
		}
	}
}

func TestARepairTouchesOnlyItsBonesAndFrames(t *testing.T) {
	c, clips := open(t, assets.DemoPath)
	walk := turning(c, clips[1], "thigh.L", anim.Vec3{Y: 1}, from(60, 60, 60, 0))
	leg := c.Body.Legs[0]
	for _, kind := range []rig.RepairType{rig.Fill, rig.RemoveSteps, rig.Smooth, rig.Unroll, rig.Unflip, rig.LockFoot} {
		repair := rig.NewRepair(kind, 8.0/30, 14.0/30)
		repair.Bones, repair.Blend = []string{"thigh.L"}, 0
		mended, changes := c.Apply(walk, play(c, walk), []rig.Repair{repair})
		if changes[0].Node < 0 || math.Abs(changes[0].Angle-cleanup.LargestAngle(c, walk, mended)) > 1e-3 {
			t.Errorf("%s reports %+v", kind, changes[0])
		}
		before, after := c.Skeleton.RestPose(), c.Skeleton.RestPose()
		for frame := 0.0; frame < 30; frame += 0.5 {
			walk.Sample(c.Skeleton, frame/30, before, nil)
			mended.Sample(c.Skeleton, frame/30, after, nil)
			for node, was := range before.Local {
				now := after.Local[node]
				mayMove := frame > 7 && frame < 15 && (node == leg.End || slices.Contains(leg.Segments(), node))
				if !mayMove && was.Rotation.Angle(now.Rotation)+was.Translation.Dist(now.Translation) > 1e-3 {
					t.Fatalf("%s moves %s on frame %g", kind, c.Skeleton.Label(node), frame)
				}
			}
		}
		repair.Enabled = false
		if same, _ := c.Apply(walk, play(c, walk), []rig.Repair{repair}); same != walk {
			t.Errorf("a muted %s changes the clip", kind)
		}
	}
}

func TestAnyRepairOfAnyRangeGivesFiniteKeys(t *testing.T) {
	c, clips := open(t, assets.DemoPath)
	for _, kind := range []rig.RepairType{
		rig.Fill, rig.RemoveSteps, rig.Smooth, rig.Unroll, rig.Unflip, rig.LockFoot, rig.LiftFoot, rig.MatchTravel,
		rig.CloseSeam,
	} {
		for _, clip := range []*anim.Clip{clips[2], {Name: "Empty"}} {
			_, end := clip.Span()
			ranges := [][2]float64{{0, 0}, {end, end}, {0, 0.2}, {min(0.2, end), end}, {-1e30, 1e30}, {9, 10}, {-2, -1}}
			for _, times := range ranges {
				repair := rig.NewRepair(kind, times[0], times[1])
				repair.Bones = []string{"hips", "foot.L", "hand.R", "tail_8"}
				mended, _ := c.Apply(clip, play(c, clip), []rig.Repair{repair})
				for _, track := range mended.Tracks {
					if slices.ContainsFunc(track.Values, func(v float32) bool { return !(v*v < 1e6) }) {
						t.Fatalf("%+v spoils %s", repair, c.Skeleton.Label(track.Node))
					}
				}
			}
		}
	}
}

func TestSmoothingKeepsAnImpact(t *testing.T) {
	c, clips := open(t, assets.DemoPath)
	hit := from(20, 40, 60)
	sound := turning(c, clips[0], "head", anim.Vec3{X: 1}, hit)
	noise := func(frame int) float64 { return 3 * (anim.Scatter(frame)[0] - 0.3) }
	noisy := turning(c, sound, "head", anim.Vec3{Z: 1}, noise)
	repair := rig.NewRepair(rig.Smooth, 0, 10)
	repair.Bones = []string{"head"}
	mended, changes := c.Apply(noisy, play(c, noisy), []rig.Repair{repair})
	if miss := cleanup.LargestAngle(c, sound, mended); miss > 3*degree || changes[0].Node < 0 {
		t.Errorf("the impact is %.1f° off", miss/degree)
	}
}

func TestASeamIsClosedInVelocityToo(t *testing.T) {
	c, clips := open(t, assets.DemoPath)
	_, end := clips[1].Span()
	last := math.Round(30 * end)
	kinked := turning(c, clips[1], "head", anim.Vec3{X: 1}, func(frame int) float64 {
		return 5 * float64(frame) * (last - float64(frame)) / last
	})
	kinked.Name = "Nod_loop"
	faults := find(c, kinked)
	if len(faults) != 1 || faults[0].Cause != cleanup.VelocitySeam {
		t.Fatalf("got %+v", faults)
	}
	mended, _ := c.Apply(kinked, play(c, kinked), faults[0].Repairs)
	head := mended.ByProperty().Find(anim.Property{Node: faults[0].Node, Path: anim.Rotation})
	step := func(time float64) anim.Vec3 { return head.At(time + 1.0/30).Mul(head.At(time).Inverse()).Log() }
	if kink, gap := step(0).Dist(step(end-1.0/30)), head.At(0).Angle(head.At(end)); kink+gap > 0.1*degree {
		t.Errorf("a kink of %g° and a gap of %g° are left", kink/degree, gap/degree)
	}
}
