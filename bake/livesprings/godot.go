package livesprings

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/vrm"
)

// GodotSimulator is the settings and the children of a SpringBoneSimulator3D, as its documentation names them.
type GodotSimulator struct {
	Settings   []GodotSetting   `json:"settings"`
	Collisions []GodotCollision `json:"collisions"`
}

// GodotSetting is one unbranched chain, with individual_config and extend_end_bone on.
type GodotSetting struct {
	RootBoneName string `json:"root_bone_name"`
	EndBoneName  string `json:"end_bone_name"`
	// EndBoneDirection is "+X", "-Y" and so on, or "FromParent".
	EndBoneDirection string  `json:"end_bone_direction"`
	EndBoneLength    float64 `json:"end_bone_length"`
	// CenterFrom is "WorldOrigin" or "Bone".
	CenterFrom     string       `json:"center_from"`
	CenterBoneName string       `json:"center_bone_name,omitempty"`
	Joints         []GodotJoint `json:"joints"`
	// Collisions indexes the simulator's.
	Collisions []int `json:"collisions"`
}

// GodotJoint is one bone's numbers.
type GodotJoint struct {
	BoneName         string     `json:"bone_name"`
	Stiffness        float64    `json:"stiffness"`
	Drag             float64    `json:"drag"`
	Gravity          float64    `json:"gravity"`
	GravityDirection [3]float64 `json:"gravity_direction"`
	Radius           float64    `json:"radius"`
}

// GodotCollision is a SpringBoneCollision3D. A capsule's axis and a plane's normal are its Y.
type GodotCollision struct {
	Class string `json:"class"`
	// BoneName is empty for one that stays with the model's origin.
	BoneName       string     `json:"bone_name"`
	PositionOffset [3]float64 `json:"position_offset"`
	RotationOffset [4]float64 `json:"rotation_offset"`
	Radius         float64    `json:"radius,omitempty"`
	Height         float64    `json:"height,omitempty"`
	Inside         bool       `json:"inside,omitempty"`
}

func (l *layout) godotSimulator(e *Export) GodotSimulator {
	simulator := GodotSimulator{Settings: []GodotSetting{}, Collisions: []GodotCollision{}}
	for _, spring := range e.Avatar.Springs {
		// A tree of VRM 0.x is cut wherever a joint is not the child of the one before.
		for first, i := 0, 1; i <= len(spring.Joints); i++ {
			if i == len(spring.Joints) || e.Skeleton.Nodes[spring.Joints[i].Node].Parent != spring.Joints[i-1].Node {
				simulator.Settings = append(simulator.Settings, l.godotSetting(&spring, spring.Joints[first:i]))
				first = i
			}
		}
	}
	for _, c := range e.Avatar.Colliders {
		simulator.Collisions = append(simulator.Collisions, l.godotCollision(e.Skeleton, c))
	}
	return simulator
}

func (l *layout) godotSetting(spring *vrm.Chain, joints []vrm.Joint) GodotSetting {
	s, last := l.skeleton, joints[len(joints)-1].Node
	end := &l.joints[slices.IndexFunc(l.joints, func(j joint) bool { return j.node == last })]
	setting := GodotSetting{
		RootBoneName: s.Label(joints[0].Node), EndBoneName: s.Label(last), EndBoneDirection: l.godotDirection(end),
		EndBoneLength: end.length, CenterFrom: "WorldOrigin", Collisions: append([]int{}, spring.Colliders...),
	}
	if spring.Center >= 0 {
		setting.CenterFrom, setting.CenterBoneName = "Bone", s.Label(spring.Center)
	}
	for _, j := range joints {
		setting.Joints = append(setting.Joints, GodotJoint{
			BoneName: s.Label(j.Node), Stiffness: j.Stiffness, Drag: j.Drag, Gravity: j.GravityPower,
			GravityDirection: j.GravityDirection.Array(), Radius: j.HitRadius,
		})
	}
	return setting
}

// godotDirection picks whichever of an axis and the line from the parent is nearer to a joint's tail.
func (l *layout) godotDirection(j *joint) string {
	rest, axis := &l.skeleton.Nodes[j.node].Rest, j.tail.LongAxis()
	along, onward := j.tail.Unit().Array()[axis], rest.Rotation.Inverse().Rotate(rest.Translation).Unit()
	switch {
	case !j.keyed && onward.Dot(j.tail.Unit()) > math.Abs(along):
		return "FromParent"
	case along < 0:
		return "-" + "XYZ"[axis:axis+1]
	}
	return "+" + "XYZ"[axis:axis+1]
}

func (l *layout) godotCollision(exported *anim.Skeleton, c vrm.Collider) GodotCollision {
	collision := GodotCollision{
		Class: "SpringBoneCollisionSphere3D", PositionOffset: c.Offset.Lerp(c.Tail, 0.5).Array(), Radius: c.Radius,
		Inside: c.Inside,
	}
	bone, up := c.Node, anim.Vec3{Y: 1}
	if bone >= len(l.skeleton.Nodes) { // a node that was added for it, which Godot does not make a bone of
		bone = exported.Nodes[bone].Parent
	}
	if bone >= 0 {
		collision.BoneName = l.skeleton.Label(bone)
	}
	switch {
	case c.Plane:
		collision.Class, up = "SpringBoneCollisionPlane3D", c.Normal
	case c.Capsule:
		collision.Class, up = "SpringBoneCollisionCapsule3D", c.Tail.Sub(c.Offset).Unit()
		collision.Height = c.Tail.Dist(c.Offset) + 2*c.Radius
	}
	turn := anim.Between(anim.Vec3{Y: 1}, up)
	collision.RotationOffset = [4]float64{turn.X, turn.Y, turn.Z, turn.W}
	return collision
}
