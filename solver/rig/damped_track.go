package rig

func init() {
	declare[DampedTrack](Type{
		Name: "damped_track", Label: "Damped Track", Category: Tracking,
		Help: "Points the bone at its target by the shortest turn.",
	})
}

// DampedTrack points a bone at its target by the shortest turn.
type DampedTrack struct {
	Common
	Target Target `rig:"target" refers:"node" required:"" help:"The bone or control to point at."`
	AtPoint
	TrackAxis string `rig:"track_axis" default:"bone" choices:"bone,track_x,track_y,track_z,track_negative_x,track_negative_y,track_negative_z" help:"The axis that points. Bone is from its head to its tail, whichever way that runs."`
	Spaces
}

func (c *DampedTrack) suggest(s Context) {
	c.Target = s.sight(s.Skeleton.Size() / 6)
	if len(s.Bones) > 1 {
		c.Influence = Constant(0.25)
	}
}
