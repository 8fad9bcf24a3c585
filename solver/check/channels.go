package check

import "sinew/solver/rig"

// channels is a set of the parts of a bone's transform.
type channels uint8

const (
	location channels = 1 << iota
	// swing is where the bone points, and roll its turn about that.
	swing
	roll
	scale

	rotation   = swing | roll
	everything = location | rotation | scale
)

// changes returns what a constraint may change of its own bone.
func changes(c rig.Constraint) channels {
	switch c := c.(type) {
	case *rig.CopyLocation, *rig.LimitLocation, *rig.LimitDistance, *rig.Floor:
		return location
	case *rig.CopyScale, *rig.LimitScale, *rig.MaintainVolume:
		return scale
	case *rig.CopyRotation, *rig.LimitRotation, *rig.TrackTo, *rig.LockedTrack, *rig.Aim,
		*rig.Hinge, *rig.Ball, *rig.Delay, *rig.Cloth, *rig.IK:
		return rotation
	case *rig.Twist:
		return roll
	case *rig.StretchTo:
		return swing | scale
	case *rig.DampedTrack:
		if c.TrackAxis == "bone" {
			return swing
		}
		return rotation
	case *rig.Spring, *rig.VRMSpring:
		return swing // its roll and its stretch are slight beside that
	}
	return everything
}

// replaces returns what a constraint at full influence sets with no regard to what was there.
func replaces(c rig.Constraint) channels {
	only := func(set channels, whole bool) channels {
		if whole {
			return set
		}
		return 0
	}
	switch c := c.(type) {
	case *rig.CopyRotation:
		return only(rotation, c.MixMode == "replace" && c.UseX && c.UseY && c.UseZ)
	case *rig.CopyLocation:
		return only(location, !c.UseOffset && c.UseX && c.UseY && c.UseZ)
	case *rig.CopyScale:
		return only(scale, !c.UseOffset && c.UseX && c.UseY && c.UseZ)
	case *rig.CopyTransforms:
		return only(everything, c.MixMode == "replace")
	case *rig.TrackTo:
		return rotation
	case *rig.DampedTrack:
		return only(swing, c.TrackAxis == "bone")
	case *rig.StretchTo:
		return swing
	}
	return 0
}

func isIK(c rig.Constraint) bool {
	_, is := c.(*rig.IK)
	return is
}
