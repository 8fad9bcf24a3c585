package rig

func init() {
	declare[Hinge](Type{
		Name: "hinge", Label: "Hinge", Category: Limiting,
		Help: "Lets the bone turn about one axis only, between two angles, as a knee or an elbow.",
	})
}

// Hinge lets a bone turn about one axis only, between two angles.
type Hinge struct {
	Common
	Axis        string `rig:"axis" default:"x" choices:"bend,x,y,z,negative_x,negative_y,negative_z" help:"The bone's axis that it turns about. Bend is the one about which it is bent from its parent at rest, and X if it is straight."`
	Min         Number `rig:"min" range:"-360,360" slider:"-180,180" unit:"°" help:"The least angle."`
	Max         Number `rig:"max" default:"160" range:"-360,360" slider:"-180,180" unit:"°" help:"The greatest angle."`
	MeasureFrom string `rig:"measure_from" default:"rest" choices:"rest,straight" help:"Where the angle is 0: in the rest pose, or in line with the parent."`
	Soft
}

// suggest allows what the clips do already.
func (c *Hinge) suggest(s Context) {
	axis, low, high := s.widestTurn(s.Bones[0])
	if high-low < 10 {
		axis, low, high = max(0, 1-s.longAxis()), 0, 160
	}
	c.Axis, c.Min, c.Max = axisName(axis), Constant(low), Constant(high)
}
