package anim

import "slices"

// Pose is every node's local transform, and every morph weight.
type Pose struct {
	Local   []Transform
	Weights []float64 // see [Skeleton.MorphRange]
	// Channels holds a rig's own values, such as its properties, so that they blend with the pose. Clips key none.
	Channels []float64
}

// RestPose returns a new pose with every node at rest.
func (s *Skeleton) RestPose() Pose {
	pose := Pose{Local: make([]Transform, len(s.Nodes))}
	for i := range s.Nodes {
		pose.Local[i] = s.Nodes[i].Rest
		pose.Weights = append(pose.Weights, s.Nodes[i].Morphs...)
	}
	return pose
}

// ToWorld fills dst with each node's world matrix.
func (s *Skeleton) ToWorld(dst []Affine, local []Transform) { s.UpdateWorld(dst, local, s.order) }

// UpdateWorld is [Skeleton.ToWorld] for some nodes, listed parents first.
func (s *Skeleton) UpdateWorld(dst []Affine, local []Transform, nodes []int) {
	for _, i := range nodes {
		parent, l, out := s.parents[i], &local[i], &dst[i]
		if parent < 0 {
			*out = l.Affine()
			continue
		}
		// Transform.Affine and Affine.Mul, written out because Go inlines neither.
		p, q := &dst[parent], l.Rotation
		xx, yy, zz := 2*q.X*q.X, 2*q.Y*q.Y, 2*q.Z*q.Z
		xy, xz, yz := 2*q.X*q.Y, 2*q.X*q.Z, 2*q.Y*q.Z
		wx, wy, wz := 2*q.W*q.X, 2*q.W*q.Y, 2*q.W*q.Z
		out.X = p.Vector(Vec3{1 - yy - zz, xy + wz, xz - wy}.Scale(l.Scale.X))
		out.Y = p.Vector(Vec3{xy - wz, 1 - xx - zz, yz + wx}.Scale(l.Scale.Y))
		out.Z = p.Vector(Vec3{xz + wy, yz - wx, 1 - xx - yy}.Scale(l.Scale.Z))
		out.T = p.Vector(l.Translation).Add(p.T)
	}
}

// Clone returns a copy that shares nothing with p.
func (p Pose) Clone() Pose {
	return Pose{slices.Clone(p.Local), slices.Clone(p.Weights), slices.Clone(p.Channels)}
}

// Set overwrites p with another pose.
func (p Pose) Set(from Pose) {
	copy(p.Local, from.Local)
	copy(p.Weights, from.Weights)
	copy(p.Channels, from.Channels)
}

// Blend moves p toward another pose by the fraction weight.
func (p Pose) Blend(toward Pose, weight float64) {
	for i := range p.Local {
		a, b := &p.Local[i], &toward.Local[i]
		a.Translation = a.Translation.Lerp(b.Translation, weight)
		if a.Rotation != b.Rotation {
			a.Rotation = a.Rotation.Slerp(b.Rotation, weight)
		}
		a.Scale = a.Scale.Lerp(b.Scale, weight)
	}
	for i := range p.Weights {
		p.Weights[i] += (toward.Weights[i] - p.Weights[i]) * weight
	}
	for i := range p.Channels {
		p.Channels[i] += (toward.Channels[i] - p.Channels[i]) * weight
	}
}
