package retarget_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/internal/bodytest"
	"sinew/solver/retarget"
	"sinew/solver/retarget/figure"
	"sinew/solver/retarget/testmotion"
)

const degree = math.Pi / 180

var (
	v                 = bodytest.V
	left, up, forward = v(1, 0, 0), v(0, 1, 0), v(0, 0, 1)
)

func find(t *testing.T, s *anim.Skeleton, clips ...*anim.Clip) *figure.Figure {
	t.Helper()
	f, err := figure.Find(figure.Character{Skeleton: s, Clips: clips})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func carry(t *testing.T, from *figure.Figure, clip *anim.Clip, to *anim.Skeleton, o retarget.Options) *anim.Clip {
	t.Helper()
	m, err := retarget.NewMap(from, find(t, to))
	if err != nil {
		t.Fatal(err)
	}
	return m.Clip(clip, o)
}

func testMotion(name string) *anim.Clip {
	return testmotion.Figure().Clips[slices.Index(testmotion.Names(), testmotion.Prefix+name)]
}

// frames returns the world matrices on each of a clip's frames.
func frames(s *anim.Skeleton, clip *anim.Clip) (worlds [][]anim.Affine) {
	start, end := clip.Span()
	for i := range int(math.Round((end-start)*30)) + 1 {
		pose, world := s.RestPose(), make([]anim.Affine, len(s.Nodes))
		clip.Sample(s, start+float64(i)/30, pose, nil)
		s.ToWorld(world, pose.Local)
		worlds = append(worlds, world)
	}
	return worlds
}

func node(s *anim.Skeleton, name string) int {
	found, err := s.Find(name)
	if err != nil {
		panic(err)
	}
	return found
}

func step(s *anim.Skeleton, world []anim.Affine, from, to string) anim.Vec3 {
	return world[node(s, to)].T.Sub(world[node(s, from)].T)
}

// reshaped returns a person with its bones changed.
func reshaped(change func(b *bodytest.Bone)) []bodytest.Bone {
	bones := bodytest.Person()
	for i := range bones {
		change(&bones[i])
	}
	return bones
}

func isAny(b *bodytest.Bone, starts ...string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(b.Name, start) })
}

// armsLowered is a person in an A pose, or with its arms down.
func armsLowered(degrees float64) []bodytest.Bone {
	shoulder, turn := v(0.17, 1.44, 0), anim.AxisAngle(forward, -degrees*degree)
	return reshaped(func(b *bodytest.Bone) {
		if isAny(b, "upper_arm", "forearm", "hand", "index", "thumb") {
			b.Head, b.Tail = shoulder.Add(
				turn.Rotate(b.Head.Sub(shoulder)),
			), shoulder.Add(
				turn.Rotate(b.Tail.Sub(shoulder)),
			)
		}
	})
}

// dwarf has legs of half the length, and wide hips.
func dwarf() []bodytest.Bone {
	return reshaped(func(b *bodytest.Bone) {
		for _, p := range []*anim.Vec3{&b.Head, &b.Tail} {
			p.Y -= 0.5 * min(max(p.Y-0.09, 0), 0.83)
			if isAny(b, "thigh", "shin", "foot", "toe") {
				p.X *= 1.4
			}
		}
	})
}

func anyAxes() func(string, anim.Vec3) anim.Quat {
	random := rand.New(rand.NewPCG(1, 7))
	return func(string, anim.Vec3) anim.Quat {
		return anim.Quat{
			X: random.NormFloat64(),
			Y: random.NormFloat64(),
			Z: random.NormFloat64(),
			W: random.NormFloat64(),
		}.Unit()
	}
}

func numbered() func(string) string {
	count := 0
	return func(string) string {
		count++
		return "joint" + strconv.Itoa(count)
	}
}

// lowestSkin returns the lowest point of some bones' skin.
func lowestSkin(s *anim.Skeleton, world []anim.Affine, bones ...string) float64 {
	low := math.Inf(1)
	for _, bone := range bones {
		for _, p := range s.Nodes[node(s, bone)].Skin.Points {
			low = min(low, world[node(s, bone)].Point(p).Y)
		}
	}
	return low
}

// held returns a clip of a second that holds some bones of a skeleton with no axes of its own turned.
func held(s *anim.Skeleton, turns map[string]anim.Quat) *anim.Clip {
	clip := &anim.Clip{Name: "pose"}
	for name, q := range turns {
		track := anim.Track{Node: node(s, name), Path: anim.Rotation, Times: []float32{0, 1}}
		track.Append(q)
		track.Append(q)
		clip.Tracks = append(clip.Tracks, track)
	}
	return clip
}
