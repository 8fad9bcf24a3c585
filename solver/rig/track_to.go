package rig

func init() {
	declare[TrackTo](Type{
		Name: "track_to", Label: "Track To", Category: Tracking,
		Help: "Points the bone at its target and keeps it upright, as a camera.",
	})
}

// TrackTo points a bone at its target and keeps it upright.
type TrackTo struct {
	Common
	Target Target `rig:"target" refers:"node" required:"" help:"The bone or control to point at."`
	AtPoint
	TrackAxis  string `rig:"track_axis" default:"track_negative_z" choices:"bone,track_x,track_y,track_z,track_negative_x,track_negative_y,track_negative_z" help:"The axis that points. Bone is from its head to its tail, whichever way that runs."`
	UpAxis     string `rig:"up_axis" default:"up_y" choices:"up_x,up_y,up_z" help:"The axis that stays as near as it can to the rig's up."`
	UseTargetZ bool   `rig:"use_target_z" label:"Up from target" help:"Take the target's Z axis as up."`
	Spaces
}

func (c *TrackTo) suggest(s Context) {
	c.Target, c.TrackAxis, c.UpAxis = s.sight(s.Skeleton.Size()/6), "bone", "up_"+axisName(s.upright())
}

func (c *TrackTo) incomplete() string {
	if sameAxis(c.TrackAxis, c.UpAxis) {
		return "its track axis and its up axis are the same"
	}
	return ""
}
