package cloth

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
)

// scene is all that the cloth feels at one moment.
type scene struct {
	goals   []anim.Affine // by bone
	anchors []anim.Affine
	shapes  []physics.Shape
}

func (p *Part) newScene() scene {
	return scene{
		make([]anim.Affine, len(p.bones)),
		make([]anim.Affine, len(p.Anchors)),
		make([]physics.Shape, len(p.Shapes)),
	}
}

func (s *scene) set(from *scene) {
	copy(s.goals, from.goals)
	copy(s.anchors, from.anchors)
	copy(s.shapes, from.shapes)
}

func (s *scene) equals(other *scene) bool {
	return slices.Equal(s.goals, other.goals) && slices.Equal(s.anchors, other.anchors) &&
		slices.Equal(s.shapes, other.shapes)
}

// blend makes s a scene part of the way between two others.
func (s *scene) blend(from, to *scene, share float64) {
	s.set(to)
	if share == 1 {
		return
	}
	for i := range s.goals {
		blendFrames(&s.goals[i], &from.goals[i], &to.goals[i], share)
	}
	for i := range s.anchors {
		blendFrames(&s.anchors[i], &from.anchors[i], &to.anchors[i], share)
	}
	for i := range s.shapes {
		if shape := &s.shapes[i]; !shape.Plane {
			shape.A, shape.B = from.shapes[i].A.Lerp(shape.A, share), from.shapes[i].B.Lerp(shape.B, share)
		}
	}
}

func blendFrames(dst, a, b *anim.Affine, t float64) {
	dst.X = a.X.Lerp(b.X, t)
	dst.Y = a.Y.Lerp(b.Y, t)
	dst.Z = a.Z.Lerp(b.Z, t)
	dst.T = a.T.Lerp(b.T, t)
}

// transform moves the body, and leaves planes where they are.
func (s *scene) transform(m *anim.Affine) {
	for i := range s.anchors {
		s.anchors[i] = m.Mul(s.anchors[i])
	}
	for i := range s.shapes {
		if !s.shapes[i].Plane {
			s.shapes[i].Transform(m)
		}
	}
}

// joint is how a bone's goal sits among the others, at one tick.
type joint struct {
	// onParent is its frame in its parent's.
	onParent anim.Affine
	// across is the way from its left neighbor to its right, in its own frame and divided by its square.
	across anim.Vec3
}

// load makes an input the scene that the simulator is heading for. That shares the input's memory.
func (s *simulator) load(in *physics.Input) {
	goals := s.next.goals
	s.next.anchors, s.next.shapes = in.Anchors, in.Shapes
	for i := range s.bones {
		setFrame(&goals[i], &in.Goals[s.bones[i].slot], s.bones[i].length)
	}
	middle := func(i int) anim.Vec3 { return goals[i].T.AddScaled(goals[i].X, s.bones[i].length/2) }
	var toParent anim.Affine
	for i := range s.bones {
		b, j := &s.bones[i], &s.joints[i]
		if b.parent >= 0 {
			toParent.SetInverse(&goals[b.parent])
			j.onParent.SetProduct(&toParent, &goals[i])
		}
		if b.left != b.right {
			j.across = inFrame(&goals[i], middle(b.right).Sub(middle(b.left)))
		}
	}
	for i := range s.bones {
		b, j := &s.bones[i], &s.joints[i]
		across := anim.Vec3{Y: j.across.Y, Z: j.across.Z}
		j.across = across.Scale(1 / anim.Clamp(across.Dot(across), 1e-4*b.length*b.length, math.Inf(1)))
	}
	for i, tie := range s.ties {
		s.tieLengths[i] = s.bones[tie.a].tailIn(&goals[tie.a]).Dist(s.bones[tie.b].tailIn(&goals[tie.b]))
	}
}

// inFrame expresses a vector in a frame's axes, which need not be square.
func inFrame(f *anim.Affine, v anim.Vec3) anim.Vec3 {
	yz, xv := f.Y.Cross(f.Z), f.X.Cross(v)
	det := f.X.Dot(yz)
	if det == 0 {
		return anim.Vec3{X: 1}
	}
	return anim.Vec3{X: v.Dot(yz), Y: xv.Dot(f.Z), Z: -xv.Dot(f.Y)}.Scale(1 / det)
}
