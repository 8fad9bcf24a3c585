package rig

// RepairType is what a [Repair] does.
type RepairType = string

// The types of repair.
const (
	Fill        RepairType = "fill"
	RemoveSteps RepairType = "remove_steps"
	Smooth      RepairType = "smooth"
	Unroll      RepairType = "unroll"
	Unflip      RepairType = "unflip"
	LockFoot    RepairType = "lock_foot"
	LiftFoot    RepairType = "lift_foot"
	MatchTravel RepairType = "match_travel"
	CloseSeam   RepairType = "close_seam"
)

// Repair is one change to a clip's own keys.
type Repair struct {
	Type    RepairType `rig:"type" required:"" choices:"fill,remove_steps,smooth,unroll,unflip,lock_foot,lift_foot,match_travel,close_seam" help:"What it does to the bones on those frames."`
	Bones   []string   `rig:"bones" refers:"node" help:"The bones to mend. For a limb or a foot, any bone of the limb."`
	Start   float64    `rig:"start" unit:"s" help:"The first frame to mend, on the clip's own clock."`
	End     float64    `rig:"end" required:"" unit:"s" help:"The last frame to mend."`
	Blend   float64    `rig:"blend" default:"0.15" range:"0," slider:"0,0.5" unit:"s" when:"type=lock_foot" help:"How long the foot takes, on each side, to rejoin its own path."`
	Enabled bool       `rig:"enabled" default:"true" help:"Whether it is applied."`
}

// NewRepair returns a repair of no bones between two times.
func NewRepair(kind RepairType, start, end float64) Repair {
	r := Default[Repair]()
	r.Type, r.Start, r.End = kind, Round(start, TimeDecimals), Round(end, TimeDecimals)
	return r
}

func (r *Repair) check() (field, problem string) {
	if r.End < r.Start {
		return "end", "is before its start; swap the two"
	}
	return "", ""
}
