package rig

func init() {
	declare[LockedTrack](Type{
		Name: "locked_track", Label: "Locked Track", Category: Tracking,
		Help: "Turns the bone about one of its axes toward its target, as a compass needle.",
	})
}

// LockedTrack turns a bone about one of its axes toward its target.
type LockedTrack struct {
	Common
	Target Target `rig:"target" refers:"node" required:"" help:"The bone or control to turn toward."`
	AtPoint
	TrackAxis string `rig:"track_axis" default:"bone" choices:"bone,track_x,track_y,track_z,track_negative_x,track_negative_y,track_negative_z" help:"The axis that points. Bone is from its head to its tail, whichever way that runs."`
	LockAxis  string `rig:"lock_axis" default:"lock_z" choices:"lock_x,lock_y,lock_z" label:"Locked axis" help:"The axis that it turns about."`
	Spaces
}

func (c *LockedTrack) suggest(s Context) {
	c.Target, c.LockAxis = s.sight(s.Skeleton.Size()/6), "lock_"+axisName(s.upright())
}

func (c *LockedTrack) incomplete() string {
	if sameAxis(c.TrackAxis, c.LockAxis) {
		return "its track axis and its locked axis are the same"
	}
	return ""
}
