package testmotion

import (
	"math"

	"sinew/solver/anim"
)

// The mannequin's nodes. Each side's follow the head, left first.
const (
	root = iota
	hips
	spine
	chest
	upperChest
	neck
	head
	firstLimb
)

const (
	upperLeg = iota
	lowerLeg
	foot
	toes
	shoulder
	upperArm
	lowerArm
	hand
	nodesInSide
)

// Its measures, in metres.
const (
	thighLength, shinLength = 0.43, 0.42
	ankleHeight             = 0.08
	hipWidth                = 0.09
	heelBack, ballAhead     = 0.045, 0.14
	standingHeight          = 0.922
)

const degree = math.Pi / 180

var (
	left    = anim.Vec3{X: 1}
	up      = anim.Vec3{Y: 1}
	forward = anim.Vec3{Z: 1}
)

func sideNode(side, node int) int { return firstLimb + side*nodesInSide + node }

// outward is 1 for the left side and -1 for the right.
func outward(side int) float64 { return float64(1 - 2*side) }

// newMannequin stands in a T, facing +Z, and no bone has a rotation of its own.
func newMannequin() *anim.Skeleton {
	var nodes []anim.Node
	add := func(name string, parent int, x, y, z float64) {
		rest := anim.IdentityTransform()
		rest.Translation = anim.Vec3{X: x, Y: y, Z: z}
		nodes = append(nodes, anim.Node{Name: name, Parent: parent, Rest: rest, Joint: true})
	}
	add("root", -1, 0, 0, 0)
	add("hips", root, 0, ankleHeight+shinLength+thighLength, 0)
	for i, name := range []string{"spine", "chest", "upperChest", "neck"} {
		add(name, hips+i, 0, 0.135, 0)
	}
	add("head", neck, 0, 0.1, 0)
	for side, name := range []string{"left", "right"} {
		out := outward(side)
		add(name+"UpperLeg", hips, out*hipWidth, 0, 0)
		add(name+"LowerLeg", sideNode(side, upperLeg), 0, -thighLength, 0)
		add(name+"Foot", sideNode(side, lowerLeg), 0, -shinLength, 0)
		add(name+"Toes", sideNode(side, foot), 0, -ankleHeight, ballAhead)
		add(name+"Shoulder", upperChest, out*0.03, 0.09, 0)
		add(name+"UpperArm", sideNode(side, shoulder), out*0.15, 0, 0)
		add(name+"LowerArm", sideNode(side, upperArm), out*0.29, 0, 0)
		add(name+"Hand", sideNode(side, lowerArm), out*0.26, 0, 0)
	}
	s, _ := anim.NewSkeleton(nodes) // each parent comes before its child
	return s
}

// posture is a pose in an animator's terms. Angles are in degrees.
type posture struct {
	// travel is the root's place, and pelvis the hips' from there.
	travel, pelvis anim.Vec3
	// heading turns the whole body left. The hips turn from that, and the back and the head each from the one below.
	heading          float64
	hips, back, head turn
	feet             [2]footPose
	arms             [2]armPose
}

// turn leans forward, twists left and tilts right.
type turn struct{ lean, twist, tilt float64 }

func (t turn) quat(share float64) anim.Quat {
	return anim.AxisAngle(up, share*t.twist*degree).Mul(anim.AxisAngle(left, share*t.lean*degree)).
		Mul(anim.AxisAngle(forward, share*t.tilt*degree))
}

// footPose is a foot in the world. It pitches with the heel up.
type footPose struct {
	ankle          anim.Vec3
	heading, pitch float64
}

// planted returns a foot that would be flat on a point, rocked onto its ball or its heel.
func planted(at anim.Vec3, heading, pitch float64) footPose {
	pivot := forward.Scale(ballAhead)
	if pitch < 0 {
		pivot = forward.Scale(-heelBack)
	}
	ankle := pivot.Add(anim.AxisAngle(left, pitch*degree).Rotate(up.Scale(ankleHeight).Sub(pivot)))
	return footPose{at.Add(anim.AxisAngle(up, heading*degree).Rotate(ankle)), heading, pitch}
}

// armPose swings forward from hanging, spreads outward and bends the elbow.
type armPose struct{ swing, spread, elbow float64 }

func (p posture) pose(s *anim.Skeleton) []anim.Transform {
	local := s.RestPose().Local
	pelvis := anim.AxisAngle(up, p.heading*degree).Mul(p.hips.quat(1))
	local[root].Translation = p.travel
	local[hips].Translation, local[hips].Rotation = p.pelvis, pelvis
	for _, node := range []int{spine, chest, upperChest} {
		local[node].Rotation = p.back.quat(1.0 / 3)
	}
	local[neck].Rotation, local[head].Rotation = p.head.quat(0.5), p.head.quat(0.5)
	for side := range 2 {
		out, arm := outward(side), p.arms[side]
		local[sideNode(side, upperArm)].Rotation = anim.AxisAngle(left, -arm.swing*degree).
			Mul(anim.AxisAngle(forward, -out*(90-arm.spread)*degree))
		local[sideNode(side, lowerArm)].Rotation = anim.AxisAngle(up, -out*arm.elbow*degree)
		hip := p.travel.Add(p.pelvis).Add(pelvis.Rotate(left.Scale(out * hipWidth)))
		p.feet[side].poseLeg(local[sideNode(side, upperLeg):], hip, pelvis)
	}
	return local
}

// poseLeg reaches for the foot with the knee over the toes, and never quite straightens.
func (f footPose) poseLeg(leg []anim.Transform, hip anim.Vec3, pelvis anim.Quat) {
	const free, spare = 0.993 * (thighLength + shinLength), 0.006 * (thighLength + shinLength)
	reach, heading := f.ankle.Sub(hip), anim.AxisAngle(up, f.heading*degree)
	distance := reach.Len()
	if distance > free {
		distance = free + spare*math.Tanh((distance-free)/spare)
	}
	corner := func(a, b, opposite float64) float64 { return math.Acos((a*a + b*b - opposite*opposite) / (2 * a * b)) }
	hinge, along := heading.Rotate(left).Reject(reach.Unit()).Unit(), reach.Unit().Scale(-1)
	thigh := anim.FromAxes(hinge, along, hinge.Cross(along)).
		Mul(anim.AxisAngle(left, -corner(thighLength, distance, shinLength)))
	leg[upperLeg].Rotation = pelvis.Inverse().Mul(thigh)
	leg[lowerLeg].Rotation = anim.AxisAngle(left, math.Pi-corner(thighLength, shinLength, distance))
	shin := thigh.Mul(leg[lowerLeg].Rotation)
	leg[foot].Rotation = shin.Inverse().Mul(heading).Mul(anim.AxisAngle(left, f.pitch*degree))
}
