// Package footing finds when feet are down, and works out how feet and body must move to stand on
// a terrain. It reads no clock and knows no rig.
package footing

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anim"
)

var up = anim.Vec3{Y: 1}

func level(v anim.Vec3) anim.Vec3 { return anim.Vec3{X: v.X, Z: v.Z} }

// Print is a foot's heel, ball and toe tip, in the world.
type Print [3]anim.Vec3

// Lowest returns the number of the point that bears the weight.
func (p *Print) Lowest() int {
	lowest := 0
	for i := range p {
		if p[i].Y < p[lowest].Y {
			lowest = i
		}
	}
	return lowest
}

// Slip returns how far a foot has moved over ground that has itself moved, since an earlier print.
// It goes by the point that moved least, so that rolling over heel or toe is no slip.
func (p *Print) Slip(before *Print, ground anim.Vec3) anim.Vec3 {
	least := anim.Vec3{X: math.Inf(1)}
	for i := range p {
		if moved := p[i].Sub(before[i]).Sub(ground); moved.Dot(moved) < least.Dot(least) {
			least = moved
		}
	}
	return least
}

// Sole is the points of a [Print], each in the space of the node that carries it.
type Sole [3]SkinPoint

// Print places the sole.
func (s *Sole) Print(world []anim.Affine) (p Print) {
	for i := range s {
		p[i] = world[s[i].Node].Point(s[i].At)
	}
	return p
}

// PointSole is the sole of a limb that ends in a point.
func PointSole(node int, at anim.Vec3) (sole Sole) {
	for i := range sole {
		sole[i].Node, sole[i].At = node, at
	}
	return sole
}

// FindSole measures the underside of the skin on a foot and its toes, at rest.
func FindSole(s *anim.Skeleton, foot int, forward anim.Vec3) Sole {
	rest, skin := s.RestWorld(), SkinOf(s, foot)
	if len(skin) == 0 {
		return PointSole(foot, anim.Vec3{})
	}
	box := anim.EmptyBox().With(rest[foot].T)
	for _, p := range skin {
		box = box.With(rest[p.Node].Point(p.At))
	}
	if lean := level(box.Center().Sub(rest[foot].T)); lean.Len() > 0.15*box.Diagonal() {
		forward = lean.Unit()
	}
	// Distances are along forward, from the ankle.
	heel, tip, toe := math.Inf(1), math.Inf(-1), foot
	for _, p := range skin {
		at := rest[p.Node].Point(p.At)
		if at.Y > box.Min.Y+0.12*box.Diagonal() {
			continue
		}
		along := at.Sub(rest[foot].T).Dot(forward)
		heel = min(heel, along)
		if along > tip {
			tip, toe = along, p.Node
		}
	}
	if heel > tip { // the skin is all above the joint
		return PointSole(foot, anim.Vec3{})
	}
	ball := (heel + tip) / 2
	if toe != foot {
		ball = min(max(rest[toe].T.Sub(rest[foot].T).Dot(forward), heel), tip)
	}
	sole := Sole{{Node: foot}, {Node: toe}, {Node: toe}}
	for i, along := range [...]float64{heel, ball, tip} {
		at := rest[foot].T.AddScaled(forward, along)
		at.Y = box.Min.Y
		into, _ := rest[sole[i].Node].Inverse()
		sole[i].At = into.Point(at)
	}
	return sole
}

// SkinPoint is a vertex, in the space of the node that moves it most.
type SkinPoint struct {
	Node int
	At   anim.Vec3
}

// SkinOf samples the skin on a node and on the joints below it.
func SkinOf(s *anim.Skeleton, node int) []SkinPoint {
	var points []SkinPoint
	for _, at := range s.Nodes[node].Skin.Points {
		points = append(points, SkinPoint{node, at})
	}
	for _, child := range s.Children(node) {
		points = append(points, SkinOf(s, child)...)
	}
	return points
}

// Outermost returns those of some points that lie furthest, at rest, toward a cube's faces, edges and corners.
func Outermost(s *anim.Skeleton, points []SkinPoint) []SkinPoint {
	var found []SkinPoint
	for way := 0; way < 27 && len(points) > 0; way++ {
		toward := anim.Vec3{X: float64(way%3 - 1), Y: float64(way/3%3 - 1), Z: float64(way/9 - 1)}
		along := func(p SkinPoint) float64 { return s.RestWorld()[p.Node].Point(p.At).Dot(toward) }
		best := slices.MaxFunc(points, func(a, b SkinPoint) int { return cmp.Compare(along(a), along(b)) })
		if !slices.Contains(found, best) {
			found = append(found, best)
		}
	}
	return found
}
