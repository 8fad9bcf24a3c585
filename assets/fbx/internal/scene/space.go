package scene

import (
	"math"
	"strconv"

	"sinew/assets/fbx/internal/graph"
	"sinew/solver/anim"
)

// Space is how a file's axes and unit became Y up, right-handed and metres. No node is added or scaled for it,
// so every bone keeps its axes: lengths are multiplied, and only the top nodes are turned.
type Space struct {
	MetersPerUnit float64
	// Right, Up and Front are the file's axes that became +X, +Y and +Z.
	Right, Up, Front anim.Vec3
	// Mirrored is set for left-handed axes. Then X is negated in every node's space, before the turn.
	Mirrored bool
	// Turn is what the top nodes were turned by.
	Turn anim.Quat
}

func readSpace(g *graph.Graph) Space {
	const centimeter, extreme = 0.01, 1e9
	axis := func(name string, usual int64) anim.Vec3 {
		var direction [3]float64
		index := g.Settings.Int(name, usual)
		if index >= 0 && index < 3 {
			direction[index] = math.Copysign(1, g.Settings.Number(name+"Sign", 1))
		}
		return anim.VecOf(direction)
	}
	s := Space{
		MetersPerUnit: g.Settings.Number("UnitScaleFactor", 1) * centimeter,
		Right:         axis("CoordAxis", 0), Up: axis("UpAxis", 1), Front: axis("FrontAxis", 2),
	}
	if s.MetersPerUnit < 1/extreme || s.MetersPerUnit > extreme {
		g.Warn("The file's unit, %g m, makes no sense, so it is taken to be a centimetre.", s.MetersPerUnit)
		s.MetersPerUnit = centimeter
	}
	handedness := s.Right.Dot(s.Up.Cross(s.Front))
	if handedness == 0 {
		g.Warn("The file's axes make no sense, so Y is taken to be up.")
		s.Right, s.Up, s.Front = anim.Vec3{X: 1}, anim.Vec3{Y: 1}, anim.Vec3{Z: 1}
	}
	s.Mirrored = handedness < 0
	signs := s.signs()
	s.Turn = anim.FromAxes(s.Right.Mul(signs), s.Up.Mul(signs), s.Front.Mul(signs)).Inverse()
	return s
}

var ones = anim.Vec3{X: 1, Y: 1, Z: 1}

func (s *Space) signs() anim.Vec3 {
	if s.Mirrored {
		return anim.Vec3{X: -1, Y: 1, Z: 1}
	}
	return ones
}

// points returns the matrix that converts a position in any node's space.
func (s *Space) points() anim.Affine {
	return anim.Transform{Rotation: anim.IdentityQuat(), Scale: s.signs().Scale(s.MetersPerUnit)}.Affine()
}

// matrix converts a matrix from one node's space to another's.
func (s *Space) matrix(m anim.Affine) anim.Affine {
	back, _ := s.points().Inverse()
	return s.points().Mul(m).Mul(back)
}

// transform converts a node's transform in its parent.
func (s *Space) transform(t anim.Transform, top bool) anim.Transform {
	t.Translation, t.Rotation = t.Translation.Mul(s.signs()).Scale(s.MetersPerUnit), reflected(t.Rotation, s.signs())
	if top {
		t.Translation, t.Rotation = s.Turn.Rotate(t.Translation), s.Turn.Mul(t.Rotation)
	}
	return t
}

// reflected returns a rotation as it looks with the axes multiplied by some signs.
func reflected(q anim.Quat, signs anim.Vec3) anim.Quat {
	return anim.Quat{X: q.X * signs.Y * signs.Z, Y: q.Y * signs.X * signs.Z, Z: q.Z * signs.X * signs.Y, W: q.W}
}

const ntsc = 1000.0 / 1001

// timeModes has the frame rate of each of FBX's numbered modes, but for the default, milliseconds and custom.
var timeModes = map[int64]float64{
	1: 120, 2: 100, 3: 60, 4: 50, 5: 48, 6: 30, 7: 30, 8: 30 * ntsc, 9: 30 * ntsc, 10: 25, 11: 24, 13: 24 * ntsc,
	15: 96, 16: 72, 17: 60 * ntsc, 18: 120 * ntsc,
}

func frameRate(g *graph.Graph) float64 {
	const customMode, usual, highest = 14, 30, 1000
	mode := g.Settings.Int("TimeMode", 0)
	rate := timeModes[mode]
	if mode == customMode {
		rate = g.Settings.Number("CustomFrameRate", 0)
	}
	if rate == 0 {
		legacy := g.Root.Child("Version5").Child("Settings").Child("FrameRate").Value(0)
		rate, _ = strconv.ParseFloat(legacy.Text(), 64) // 0 if there is none
	}
	if rate >= 1 && rate <= highest {
		return rate
	}
	return usual
}

// ticksPerSecond returns the unit of time. FBX 2019.5 brought in a new one, which a file's header must ask for.
func ticksPerSecond(g *graph.Graph) float64 {
	const classic, recent, keepClassic = 46186158000, 141120000, 127
	definition := g.Root.Child("FBXHeaderExtension").Child("OtherFlags").Child("TCDefinition")
	if definition != nil && definition.Value(0).Int() != keepClassic {
		return recent
	}
	return classic
}
