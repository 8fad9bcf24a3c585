package inspect

import (
	"sinew/solver/anim"
	"sinew/solver/internal/locomotion"
	"sinew/solver/rig"
)

// DriveSetup is what some drive settings come to, with all that they leave open worked out.
type DriveSetup struct {
	// Gaits are the loops that give the speeds, each with its own.
	Gaits []rig.BlendPoint
	// Matched lists the labels of the clips that are searched. It is empty in a blend space.
	Matched []string
	// Speed and Sprint are in units a second, and Forward is the way that the rest pose faces.
	Speed, Sprint float64
	Forward       anim.Vec3
	// Feet counts the limbs that it stands on, or that the rig plants.
	Feet int
}

// Steering is what a drive is doing at one time.
type Steering struct {
	// Place is on the ground under the character, and Facing is a level unit vector.
	Place, Facing anim.Vec3
	Speed         float64
	// Wanted is the next second of the way that the stick asks for, and Matched that of the chosen clip.
	Wanted, Matched [Waypoints]Waypoint
	// Matching is false in a blend space, where Matched is empty.
	Matching bool
	// Clip is the label of the clip that is playing, and Frame counts from its start at its own rate.
	Clip  string
	Frame int
	// Other is the clip that is blended over it, by Share, or "".
	Other string
	Share float64
}

// Waypoint is a place on the ground, and a level unit vector.
type Waypoint struct{ Place, Facing anim.Vec3 }

// Waypoints is how many places mark a trajectory, the present one included.
const Waypoints = locomotion.Waypoints + 1
