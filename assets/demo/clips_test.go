package demo_test

import (
	"math"
	"slices"
	"testing"

	"sinew/assets"
	"sinew/assets/demo/internal/figure"
	"sinew/assets/demo/internal/motion"
	"sinew/solver/anim"
)

const rate = 30

// play returns a clip's world matrices at each frame.
func play(t *testing.T, model *assets.Model, name string) [][]anim.Affine {
	t.Helper()
	i := slices.IndexFunc(model.Clips, func(c *anim.Clip) bool { return c.Name == name })
	if i < 0 {
		t.Fatalf("no clip %s", name)
	}
	_, end := model.Clips[i].Span()
	frames, pose := make([][]anim.Affine, int(math.Round(end*rate))+1), model.Skeleton.RestPose()
	for frame := range frames {
		model.Clips[i].Sample(model.Skeleton, float64(frame)/rate, pose, nil)
		frames[frame] = make([]anim.Affine, len(pose.Local))
		model.Skeleton.ToWorld(frames[frame], pose.Local)
	}
	return frames
}

// follow returns the path of a point that a bone carries, given as an offset from its head at rest.
func follow(t *testing.T, model *assets.Model, frames [][]anim.Affine, name string, offset anim.Vec3) []anim.Vec3 {
	t.Helper()
	bone := find(t, model, name)
	local := model.Skeleton.RestWorld()[bone].Rotation().Inverse().Rotate(offset)
	path := make([]anim.Vec3, len(frames))
	for i, world := range frames {
		path[i] = world[bone].Point(local)
	}
	return path
}

func TestLoopsClose(t *testing.T) {
	model := load(t)
	root := find(t, model, "root")
	for _, name := range []string{"Idle", "Walk", "Run", "Climb"} {
		frames := play(t, model, name)
		first, last := frames[0], frames[len(frames)-1]
		travel := last[root].T.Sub(first[root].T)
		if (travel.Len() > 0) != (name == "Climb") {
			t.Errorf("%s travels %v", name, travel)
		}
		for i, node := range model.Skeleton.Nodes {
			if node.Joint && first[i].T.Add(travel).Dist(last[i].T)+first[i].Rotation().
				Angle(last[i].Rotation()) > 1e-5 {
				t.Errorf("%s: %s does not end as it began", name, node.Name)
			}
		}
	}
}

func TestPlantedFeetStayPut(t *testing.T) {
	model := load(t)
	for _, clip := range []struct {
		name           string
		speed, planted float64 // of the ground, and the least share of frames that a foot is down
	}{{"Idle", 0, 1}, {"Walk", 0.8, 0.6}, {"Run", 2.4, 0.33}, {"Jump", 0, 0.74}, {"Stop", 0, 0.65}} {
		frames := play(t, model, clip.name)
		for _, side := range []string{".L", ".R"} {
			height := func(bone string) float64 { return model.Skeleton.RestWorld()[find(t, model, bone+side)].T.Y }
			heel := follow(t, model, frames, "foot"+side, anim.Vec3{Y: -height("foot"), Z: figure.HeelZ})
			ball := follow(t, model, frames, "toe"+side, anim.Vec3{Y: -height("toe")})
			planted := 0
			for i := 1; i < len(frames); i++ {
				down := false
				for _, path := range [][]anim.Vec3{heel, ball} {
					if max(math.Abs(path[i-1].Y), math.Abs(path[i].Y)) > 1e-5 {
						continue
					}
					down = true
					if slide := path[i-1].Sub(path[i]).Dist(anim.Vec3{Z: clip.speed / rate}); slide > 1e-5 {
						t.Errorf("%s: foot%s slides %.2g m at frame %d", clip.name, side, slide, i)
					}
				}
				if down {
					planted++
				}
			}
			if share := float64(planted) / float64(len(frames)-1); share < clip.planted {
				t.Errorf("%s: foot%s is planted for %.2f of the clip", clip.name, side, share)
			}
		}
	}
}

func TestClimbHoldsTheWall(t *testing.T) {
	model := load(t)
	frames := play(t, model, "Climb")
	for _, bone := range []string{"hand.L", "hand.R", "toe.L", "toe.R"} {
		path, held := follow(t, model, frames, bone, anim.Vec3{}), 0
		for i := 1; i < len(path); i++ {
			if path[i].Dist(path[i-1]) < 1e-5 && motion.WallZ-path[i].Z < 0.1 {
				held++
			}
		}
		if share := float64(held) / float64(len(path)-1); share < 0.66 {
			t.Errorf("%s holds the wall for %.2f of the clip", bone, share)
		}
	}
}

func TestSkinStaysOutOfGroundAndWall(t *testing.T) {
	const give = 0.004
	model := load(t)
	var points []anim.Vec3
	for _, clip := range model.Clips {
		for frame, world := range play(t, model, clip.Name) {
			points = points[:0]
			for i := range model.Parts {
				points = model.Deform(points, &model.Parts[i], world, model.Skeleton.RestPose().Weights)
			}
			box := anim.EmptyBox()
			for _, p := range points {
				box = box.With(p)
			}
			if box.Min.Y < -give || clip.Name == "Climb" && math.Abs(box.Max.Z-motion.WallZ) > give {
				t.Errorf("%s frame %d: the skin reaches y = %.4f and z = %.4f", clip.Name, frame, box.Min.Y, box.Max.Z)
			}
		}
	}
}

func TestLimbsNeverLockStraight(t *testing.T) {
	model := load(t)
	for _, clip := range model.Clips {
		for frame, world := range play(t, model, clip.Name) {
			for _, name := range []string{"shin.L", "shin.R", "forearm.L", "forearm.R"} {
				bone := find(t, model, name)
				if bend := world[bone].Y.Angle(world[model.Skeleton.Nodes[bone].Parent].Y) * 180 / math.Pi; bend < 10 {
					t.Errorf("%s frame %d: %s bends only %.1f°", clip.Name, frame, name, bend)
				}
			}
		}
	}
}
