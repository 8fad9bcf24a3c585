package rig

import (
	"slices"
	"strings"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
)

func init() {
	declare[Plant](Type{
		Name: "plant", Label: "Plant", Category: Tracking,
		Help: "Adapts the leg above a foot to the ground, or the arm above a hand to a wall. The body moves so that " +
			"they reach.",
	})
}

// Plant puts a foot or a hand on the rig's [Ground].
type Plant struct {
	Common
	Surface       string `rig:"surface" default:"floor" choices:"floor,wall" help:"Keep the foot's authored height above the ground under it, or take hold of the nearest wall or ledge."`
	Lock          bool   `rig:"lock" when:"surface=floor" help:"Hold the foot where it lands until it lifts, however the body turns or changes pace."`
	Tilt          Number `rig:"tilt" default:"1" range:"0,1" group:"Weights" when:"surface=floor" help:"How much the foot turns to lie on the surface."`
	Body          Number `rig:"body" default:"1" range:"0,1" group:"Weights" help:"How much the body moves so that the limb keeps its authored reach."`
	Pitch         Number `rig:"pitch" default:"1" range:"0,1" group:"Weights" when:"surface=floor" help:"How much a body with more than two legs leans with the ground."`
	Spine         Number `rig:"spine" default:"0.5" range:"0,1" group:"Weights" when:"surface=wall" help:"How much of an arm's remaining reach the spine bends to cover."`
	BlendTime     Number `rig:"blend_time" default:"0.15" range:"0.01,2" slider:"0.02,0.6" unit:"s" group:"Limits" when:"surface=floor" help:"How long the foot takes to ease on to a step, or out of a lock."`
	Speed         Number `rig:"speed" default:"2" range:"0.01,100" slider:"0.1,6" unit:"limbs/s" group:"Limits" when:"surface=wall" help:"How fast the hand moves to the wall, in lengths of its limb."`
	MaxCorrection Number `rig:"max_correction" default:"0.75" range:"0,2" slider:"0,1" label:"Largest correction" group:"Limits" help:"How far the foot may move from where the clip has it under the body, as a share of its limb's length."`
	MaxTilt       Number `rig:"max_tilt" default:"45" range:"0,90" unit:"°" label:"Largest tilt" group:"Limits" when:"surface=floor" help:"How far the foot may tilt, and the body lean."`
	ChainCount    int    `rig:"chain_count" range:"0,255" slider:"0,10" label:"Chain length" help:"How many bones above the foot bend, twist bones included. 0 finds the limb."`
}

// PlantFeet adds a stack that plants each foot that is not planted yet. If the model has a clip
// named for climbing, it adds another that puts hands and feet on the wall in that clip instead.
// It reports whether it added anything, which it does not if it finds no legs.
func (r *Rig) PlantFeet(s *anim.Skeleton, clips []*anim.Clip, body *anatomy.Body) bool {
	names := namesOf(clips, func(c *anim.Clip) string { return c.Name })
	floor, wall := Default[Plant](), Default[Plant]()
	wall.Surface, wall.Influence = "wall", Constant(0)
	for i, name := range names {
		if strings.Contains(strings.ToLower(name), "climb") {
			label, off, on := anim.ClipLabel(names, i), Constant(0), Constant(1)
			floor.Clips = append(floor.Clips, ClipInfluence{Clip: label, Influence: &off})
			wall.Clips = append(wall.Clips, ClipInfluence{Clip: label, Influence: &on})
		}
	}
	before := len(r.Stacks)
	r.addPlant("feet", &floor, s, body.Legs)
	if len(wall.Clips) > 0 {
		r.addPlant("climbing", &wall, s, slices.Concat(body.Arms, body.Legs))
	}
	return len(r.Stacks) > before
}

func (r *Rig) addPlant(name string, plant *Plant, s *anim.Skeleton, limbs []anatomy.Limb) {
	stack := Default[Stack]()
	stack.Name, stack.Constraints = name, []Constraint{plant}
	for _, limb := range limbs {
		end := limb.End
		if segments := limb.Segments(); end == anatomy.None {
			end = segments[len(segments)-1]
		}
		if label := s.Label(end); !r.plants(label, plant.Surface) && !slices.Contains(stack.Bones, label) {
			stack.Bones = append(stack.Bones, label)
		}
	}
	if len(stack.Bones) > 0 {
		r.Stacks = append(r.Stacks, stack)
	}
}

func (r *Rig) plants(bone, surface string) bool {
	return slices.ContainsFunc(r.Stacks, func(s Stack) bool {
		return slices.Contains(s.Bones, bone) && slices.ContainsFunc(s.Constraints, func(c Constraint) bool {
			plant, ok := c.(*Plant)
			return ok && plant.Surface == surface
		})
	})
}
