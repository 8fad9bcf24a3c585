package preset

import (
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// Report is what an automatic set-up added to a rig.
type Report struct {
	Stacks []Added
	// Kept names the parts that were left alone, because the rig already drives them.
	Kept []string
	// Baked names those that were left alone, because the clips hold a rig's motion on them.
	Baked     []string
	Colliders int
}

// Added is one new stack.
type Added struct {
	Stack  int    // its index in the rig
	Preset string // empty if its numbers came from the model's file
	Why    string // to follow "because"
	// Firmer is set when the clips swing these bones already. Their spring is then quicker than
	// the preset's, so that it adds to that motion and does not drown it.
	Firmer bool
	// Chosen is the preset, if a [Choice] gave it. That is never made firmer.
	Chosen *Preset
}

// Auto gives every loose part of a character the preset of its kind, and fits the colliders that
// those parts can reach. Chains that the rig drives already, or that are baked, are left alone, so
// that running it again changes nothing.
func Auto(r *rig.Rig, c Character, choices ...Choice) (*rig.Rig, Report, error) {
	edited, report := r.Clone(), Report{}
	var draped []int
	baked := c.bakedThroughout()
	for _, part := range c.Body.Loose(c.Skeleton) {
		bones := c.without(part.Bones, baked)
		if len(bones) == 0 {
			report.Baked = append(report.Baked, part.Name)
			continue
		}
		bones = c.undriven(r, bones)
		if len(bones) == 0 {
			report.Kept = append(report.Kept, part.Name)
			continue
		}
		p, err := Find(c.presetFor(edited, part))
		if err != nil {
			return nil, Report{}, err
		}
		added := Added{Stack: len(edited.Stacks), Why: part.Why, Firmer: c.keyed(bones)}
		if part.Kind == anatomy.Cape || part.Kind == anatomy.Tail && !added.Firmer {
			draped = append(draped, bones...)
		}
		name := part.Name
		if len(chain{c, bones}.separate()) > 1 && (name == "ear" || name == "antenna") {
			name += "s"
		}
		if chosen := chosenFor(choices, part.Name, name, p.Name); chosen != nil {
			p, added.Chosen, added.Firmer = chosen, chosen, false
		}
		added.Preset = p.Name
		report.Stacks = append(report.Stacks, added)
		if err := p.addTo(edited, c, bones, name); err != nil {
			return nil, Report{}, err
		}
		if added.Firmer {
			makeFirmer(edited.Stacks[added.Stack].Constraints[0], len(chain{c, bones}.longest().nodes))
		}
	}
	if len(report.Stacks) > 0 {
		c.addReachableColliders(edited, r, draped)
	}
	report.Colliders = len(edited.Colliders) - len(r.Colliders)
	return edited, report, edited.Validate()
}

// makeFirmer retunes a preset's constraint for a chain of some bones that the clips swing already.
func makeFirmer(constraint rig.Constraint, bones int) {
	switch c := constraint.(type) {
	case *rig.Spring: // lag adds up bone by bone, so a long chain needs more
		scaleNumber(&c.Frequency, rig.Round(min(1.1+0.15*float64(bones), 2.5), 1))
	case *rig.Cloth:
		scaleNumber(&c.Stiffness, 2)
		c.Headwind = rig.Constant(0) // the keys show that already
	}
}

// bakedThroughout lists the baked nodes, unless a moving clip has been added that leaves them still. The solver
// passes over a bone in the clips that have it baked.
func (c Character) bakedThroughout() []int {
	baked := anim.BakedNodes(c.Clips)
	if slices.ContainsFunc(c.Clips, func(clip *anim.Clip) bool {
		return !clip.PreviewOnly && len(clip.Baked) == 0 &&
			!anim.NewPlayback(c.Skeleton, clip, anim.ForbidLoop).IsStill() &&
			!slices.ContainsFunc(clip.Tracks, func(t anim.Track) bool { return slices.Contains(baked, t.Node) })
	}) {
		return nil
	}
	return baked
}

// keyed reports whether some bones swing in most of the clips that move.
func (c Character) keyed(bones []int) bool {
	const swing = 4 * rig.Degree
	balance := 0
	for _, clip := range c.Clips {
		if start, end := clip.Span(); end <= start || len(clip.Baked) > 0 {
			continue
		}
		balance--
		if slices.ContainsFunc(clip.Tracks, func(track anim.Track) bool {
			return track.Path == anim.Rotation && slices.Contains(bones, track.Node) &&
				slices.ContainsFunc(track.Times, func(t float32) bool {
					return track.QuatAt(float64(t)).Angle(track.QuatAt(float64(track.Times[0]))) > swing
				})
		}) {
			balance += 2
		}
	}
	return balance > 0
}

// undriven drops the chains that have a bone in one of the rig's stacks.
func (c Character) undriven(r *rig.Rig, bones []int) []int {
	var driven []int
	for _, stack := range r.Stacks {
		for _, name := range stack.Bones {
			if node, ok := c.Skeleton.Lookup(name); ok {
				driven = append(driven, node)
			}
		}
	}
	return c.without(bones, driven)
}

// without drops the chains that have one of some nodes.
func (c Character) without(bones, taken []int) (free []int) {
	for _, strand := range (chain{c, bones}).separate() {
		if !slices.ContainsFunc(strand.nodes, func(node int) bool { return slices.Contains(taken, node) }) {
			free = append(free, strand.nodes...)
		}
	}
	return free
}

// presetFor names a part's preset. A rigid mesh cannot bend, so it gets a firmer one, and a hat
// a tail that leans back, so that a bob makes it nod.
func (c Character) presetFor(r *rig.Rig, part anatomy.Part) string {
	if part.Kind == anatomy.Cape && !part.Rigid && c.hangsFromTheWaist(part.Bones[0]) {
		return "skirt"
	}
	if !part.Rigid {
		return string(part.Kind)
	}
	node := part.Bones[0]
	along := c.tail(node).Sub(c.head(node))
	if part.Kind == anatomy.Cape && along.Y < 0 && along.Dot(c.Body.Forward) < 0 {
		return "rigid-cape"
	}
	named := func(b rig.Bone) bool { return b.Name == c.Skeleton.Label(node) }
	if part.Name == "hat" && !slices.ContainsFunc(r.Bones, named) {
		toMesh, _ := c.Skeleton.RestWorld()[node].Inverse()
		settings := rig.Default[rig.Bone]()
		up := toMesh.Vector(anim.Vec3{Y: 1}.AddScaled(c.Body.Forward, -0.6).Unit().Scale(along.Len()))
		settings.Name, settings.Tail = c.Skeleton.Label(node), roundVec(up, 10*up.Len())
		r.Bones = append(r.Bones, settings)
	}
	return string(anatomy.Backpack)
}

// hangsFromTheWaist reports whether a bone starts nearer to the hips than to the neck.
func (c Character) hangsFromTheWaist(node int) bool {
	if c.Body.Hips == anatomy.None || c.Body.Head == anatomy.None {
		return false
	}
	hips, up := c.head(c.Body.Hips), c.head(c.Body.Head).Sub(c.head(c.Body.Hips))
	return c.head(node).Sub(hips).Dot(up) < 0.45*up.Dot(up)
}
