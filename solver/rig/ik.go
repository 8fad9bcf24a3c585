package rig

import (
	"slices"

	"sinew/solver/internal/ik"
)

func init() {
	declare[IK](Type{
		Name: "ik", Label: "Inverse Kinematics", Category: Tracking,
		Help: "Bends the bone and those above it so that it reaches its target.",
	})
}

// IK bends a chain of bones so that its end reaches a target. Locks, limits and stretch are
// settings of each [Bone].
type IK struct {
	Common
	Target        Target `rig:"target" refers:"node" required:"" help:"The bone or control to reach for."`
	PoleTarget    Target `rig:"pole_target" refers:"node" label:"Pole" help:"The bone or control that the knee or elbow points toward."`
	PoleAngle     Number `rig:"pole_angle" range:"-360,360" slider:"-180,180" unit:"°" when:"pole_target" help:"Which side of the chain's first bone faces the pole: X at 0 and Z at 90, for a bone along Y."`
	ChainCount    int    `rig:"chain_count" range:"0,255" slider:"0,10" label:"Chain length" help:"How many bones bend, twist bones included. 0 is all, up to the root."`
	UseTail       bool   `rig:"use_tail" default:"true" label:"Use tail" help:"Reach with the bone's tail. Off, its head reaches and the chain starts at its parent."`
	UseLocation   bool   `rig:"use_location" default:"true" group:"Match" label:"Position" help:"Reach the target's position."`
	UseRotation   bool   `rig:"use_rotation" group:"Match" label:"Rotation" help:"Give the bone the target's rotation."`
	Weight        Number `rig:"weight" default:"1" range:"0,1" group:"Match" label:"Position weight" when:"use_rotation" help:"How much the position counts, where it and the rotation cannot both be met."`
	OrientWeight  Number `rig:"orient_weight" default:"1" range:"0,1" group:"Match" label:"Rotation weight" when:"use_rotation" help:"How much the rotation counts, where it and the position cannot both be met."`
	Softness      Number `rig:"softness" range:"0,0.5" slider:"0,0.2" label:"Soft reach" help:"The last share of its length, over which the chain eases into being straight instead of popping."`
	Solver        string `rig:"solver" default:"direct" choices:"direct,blender" group:"Solving" help:"Direct bends a limb in its own plane, and stretches it only to reach a far target, by moving its joints apart. Blender iterates to Blender's pose, and stretches by scaling the bones, within reach too."`
	UseStretch    bool   `rig:"use_stretch" default:"true" group:"Solving" label:"Stretch" help:"Let the bones whose IK stretch is above 0 change their length."`
	UseTwistBones bool   `rig:"use_twist_bones" default:"true" group:"Solving" label:"Keep twist bones straight" when:"solver=direct" help:"Find the twist bones in an arm or a leg, and bend only the elbow or knee."`
	Iterations    int    `rig:"iterations" default:"500" range:"0,10000" slider:"1,1000" group:"Solving" help:"The most steps taken for a chain of over two bones, one at its limits, or any with Blender's solver."`
}

func (c *IK) suggest(s Context) {
	last := slices.MaxFunc(s.Bones, func(a, b int) int { return s.Skeleton.Depth(a) - s.Skeleton.Depth(b) })
	anatomy := ik.Anatomy{Skeleton: s.Skeleton, Clips: s.Clips}
	c.ChainCount = anatomy.LimbCount(last, s.Skeleton.Nodes[last].Tail)
	for node := last; slices.Contains(s.Bones, node); node = s.Skeleton.Nodes[node].Parent {
		c.ChainCount = max(c.ChainCount, s.Skeleton.Depth(last)-s.Skeleton.Depth(node)+1)
	}
	s.Bones = anatomy.Chain(last, c.ChainCount)
	world, best := s.Skeleton.RestWorld(), s.nearestToTail(last)
	tail := world[last].Point(s.Skeleton.Nodes[last].Tail)
	node, found := s.Skeleton.Lookup(best.At(Place{}))
	c.Target = s.handle(best, found && world[node].T.Dist(tail) < s.Skeleton.Length(last)/4, tail)
}

// nearestToTail returns the free node that a bone's tail is nearest to, which is the limb's own
// control if the model has one. Nodes that move no skin are preferred.
func (s Context) nearestToTail(bone int) Target {
	world := s.Skeleton.RestWorld()
	tail := world[bone].Point(s.Skeleton.Nodes[bone].Tail)
	var best Target
	least := 0.0
	for i, node := range s.Skeleton.Nodes {
		distance := world[i].T.Dist(tail)
		if node.Skin.Weight > 0 {
			distance = 2*distance + 0.01*s.Skeleton.Length(bone)
		}
		if s.free(i) && !node.Mesh && !s.Skeleton.Below(bone, i) && (best == nil || distance < least) {
			best, least = Target{s.Skeleton.Label(i)}, distance
		}
	}
	return best
}

func (c *IK) incomplete() string {
	if !c.UseLocation && !c.UseRotation {
		return "it matches neither position nor rotation"
	}
	return ""
}
