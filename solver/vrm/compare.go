package vrm

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

// Has reports whether one of the avatar's springs starts as a chain does: with the same joints, numbers, center and
// colliders, but for rounding. The chain's colliders index the given list.
func (a *Avatar) Has(chain Chain, colliders []Collider) bool {
	joints := chain.Joints
	if a.Version == 0 { // a tree goes by its root
		joints = joints[:1]
	}
	return slices.ContainsFunc(a.Springs, func(own Chain) bool {
		if len(own.Joints) < len(joints) || !slices.EqualFunc(own.Joints[:len(joints)], joints, sameJoint) {
			return false
		}
		end := own.End
		if len(own.Joints) > len(joints) {
			end = own.Joints[len(joints)].Node
		}
		return (a.Version == 0 || end == chain.End) && own.Center == chain.Center &&
			len(own.Colliders) == len(chain.Colliders) && !slices.ContainsFunc(chain.Colliders, func(i int) bool {
			return !slices.ContainsFunc(own.Colliders, func(j int) bool {
				return sameCollider(a.Colliders[j], colliders[i])
			})
		})
	})
}

func sameJoint(a, b Joint) bool {
	return a.Node == b.Node && near(a.Stiffness, b.Stiffness) && near(a.Drag, b.Drag) &&
		near(a.HitRadius, b.HitRadius) &&
		nearVec(a.GravityDirection.Scale(a.GravityPower), b.GravityDirection.Scale(b.GravityPower))
}

func sameCollider(a, b Collider) bool {
	return a.Node == b.Node && a.Plane == b.Plane && a.Inside == b.Inside && near(a.Radius, b.Radius) &&
		nearVec(a.Offset, b.Offset) && nearVec(a.Tail, b.Tail) && nearVec(a.Normal.Unit(), b.Normal.Unit())
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-5*max(1, math.Abs(a)) }

func nearVec(a, b anim.Vec3) bool { return near(a.X, b.X) && near(a.Y, b.Y) && near(a.Z, b.Z) }
