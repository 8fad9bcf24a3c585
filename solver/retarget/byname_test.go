package retarget

import (
	"math"
	"slices"
	"strings"
	"testing"

	"sinew/solver/anim"
)

// stickFigure is an armature, hips and two legs whose lower bones share a name. Unit is the length of a
// bone in the armature's space.
func stickFigure(
	t *testing.T,
	prefix string,
	armature anim.Transform,
	unit float64,
	edit func([]anim.Node),
) *anim.Skeleton {
	t.Helper()
	bone := func(name string, parent int, x, y float64) anim.Node {
		node := anim.Node{Name: prefix + name, Parent: parent, Joint: true, Rest: anim.IdentityTransform()}
		node.Rest.Translation = anim.Vec3{X: x, Y: y}.Scale(unit)
		return node
	}
	nodes := []anim.Node{
		{Name: "Armature", Parent: -1, Rest: armature}, bone("Hips", 0, 0, 2),
		bone("Left", 1, 1, 0), bone("Shin", 2, 0, -1), bone("Right", 1, -1, 0), bone("Shin", 4, 0, -1),
	}
	back := armature.Rotation.Inverse()
	nodes[1].Rest.Rotation, nodes[1].Rest.Translation = back, back.Rotate(nodes[1].Rest.Translation)
	if edit != nil {
		edit(nodes)
	}
	s, err := anim.NewSkeleton(nodes)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// stride moves the hips, and turns them and the first shin.
func stride(s *anim.Skeleton) *anim.Clip {
	clip, times := &anim.Clip{}, []float32{0, 1}
	for _, node := range []int{1, 3} {
		track := anim.Track{Node: node, Path: anim.Rotation, Times: times}
		for _, angle := range times {
			q := s.Nodes[node].Rest.Rotation.Mul(anim.AxisAngle(anim.Vec3{Z: 1}, float64(angle)))
			track.Values = append(track.Values, float32(q.X), float32(q.Y), float32(q.Z), float32(q.W))
		}
		clip.Tracks = append(clip.Tracks, track)
	}
	p := s.Nodes[1].Rest.Translation
	x, y, z := float32(p.X), float32(p.Y), float32(p.Z)
	clip.Tracks = append(clip.Tracks, anim.Track{Node: 1, Path: anim.Translation, Times: times,
		Values: []float32{x, y, z, y + z, y, z}})
	return clip
}

func worldAt(s *anim.Skeleton, clip *anim.Clip, time float64) []anim.Affine {
	pose, world := s.RestPose(), make([]anim.Affine, len(s.Nodes))
	clip.Sample(s, time, pose, nil)
	s.ToWorld(world, pose.Local)
	return world
}

func TestAClipLooksAsInItsOwnFile(t *testing.T) {
	plain := anim.IdentityTransform()
	mixamo := anim.Transform{
		Rotation: anim.AxisAngle(anim.Vec3{X: 1}, math.Pi/2), Scale: anim.Vec3{X: 0.01, Y: 0.01, Z: 0.01},
	}
	posed := func(nodes []anim.Node) { nodes[4].Rest.Rotation = anim.AxisAngle(anim.Vec3{X: 1}, 1) }
	for name, c := range map[string]struct {
		from, to *anim.Skeleton
		size     float64
	}{
		"the same": {stickFigure(t, "", plain, 1, nil), stickFigure(t, "", plain, 1, nil), 1},
		"transforms applied": {
			stickFigure(t, "mixamorig:", mixamo, 100, nil), stickFigure(t, "mixamorig1", plain, 1, nil), 1,
		},
		"not applied":       {stickFigure(t, "", plain, 1, nil), stickFigure(t, "", mixamo, 100, nil), 1},
		"centimetres":       {stickFigure(t, "", plain, 100, nil), stickFigure(t, "", plain, 1, nil), 0.01},
		"resting in a pose": {stickFigure(t, "", plain, 1, posed), stickFigure(t, "", plain, 1, nil), 1},
	} {
		clip := stride(c.from)
		fitted, unmatched, err := Clips([]*anim.Clip{clip}, c.from, c.to)
		if err != nil || len(unmatched) > 0 {
			t.Fatalf("%s: %v, %v", name, unmatched, err)
		}
		want, got := worldAt(c.from, clip, 0.7), worldAt(c.to, fitted[0], 0.7)
		for node := 1; node < len(want); node++ {
			if got[node].T.Dist(want[node].T.Scale(c.size)) > 1e-5 ||
				got[node].Rotation().Angle(want[node].Rotation()) > 1e-5 {
				t.Errorf("%s: node %d is at %v, want %v", name, node, got[node], want[node])
			}
		}
	}
}

func TestRepeatedNamesFollowTheirParents(t *testing.T) {
	from := stickFigure(t, "", anim.IdentityTransform(), 1, nil)
	to := stickFigure(t, "", anim.IdentityTransform(), 1, func(nodes []anim.Node) {
		nodes[2], nodes[4] = nodes[4], nodes[2]
	})
	if got := match(from, to); !slices.Equal(got, []int{0, 1, 4, 5, 2, 3}) {
		t.Errorf("matched %v", got)
	}
}

func TestWhatDoesNotFitIsNamed(t *testing.T) {
	plain := anim.IdentityTransform()
	from := stickFigure(t, "", plain, 1, func(nodes []anim.Node) { nodes[3].Name = "Hoof" })
	clips := []*anim.Clip{stride(from)}
	if _, unmatched, err := Clips(clips, from, stickFigure(t, "", plain, 1, nil)); err != nil ||
		!slices.Equal(unmatched, []string{"Hoof"}) {
		t.Errorf("unmatched %v, %v", unmatched, err)
	}
	for says, to := range map[string]*anim.Skeleton{
		"another skeleton": stickFigure(t, "wolf", plain, 1, nil),
		"other axes":       stickFigure(t, "", plain, -1, nil),
	} {
		if _, _, err := Clips(clips, from, to); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}
