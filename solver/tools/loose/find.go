package loose

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// Part is something loose that has no bones.
type Part struct {
	Recipe rig.BoneRecipe
	// Why says how it was recognized, to follow "because".
	Why string
	// Doubt says why it is only offered, to follow "but". It is empty for a part that is sure.
	Doubt string
}

// candidate is a part as a search sees it, in the world.
type candidate struct {
	name, shape string
	why, doubt  string
	parent      int
	// vertices are those that it would free.
	vertices []int32
	pin, tip anim.Vec3
	// pieces has a vertex of each, for a fan or a ring.
	pieces []int32
	// length is along a strand's middle.
	length float64
	// chains is 0 if their number follows from its width.
	chains int
}

// search is one pass over a character.
type search struct {
	*Character
	// taken marks the vertices of what has been found, or has a recipe already.
	taken []bool
	found []candidate
}

// Find lists the loose parts that neither have bones nor get them from a rig, largest first. Their names are new
// to both.
func (c *Character) Find(r *rig.Rig) []Part {
	if c.body.Hips == none || len(c.Triangles) == 0 {
		return nil
	}
	s := &search{Character: c, taken: c.spokenFor(r)}
	pieces := s.hangingPieces()
	s.findCapes(pieces)
	s.findSkirt()
	s.findStrands()
	s.findPanels(pieces)
	extent := func(p candidate) float64 { return c.Bounds(p.vertices).Diagonal() }
	slices.SortStableFunc(s.found, func(a, b candidate) int { return cmp.Compare(extent(b), extent(a)) })
	recipes := slices.Clone(r.AddBones)
	var parts []Part
	for _, found := range s.found {
		recipe := c.recipeFor(found)
		recipe.Name = c.freeName(recipe.Name, recipes)
		if _, err := c.Plan(&recipe); err == nil {
			recipes, parts = append(recipes, recipe), append(parts, Part{recipe, found.why, found.doubt})
		}
	}
	return parts
}

// spokenFor marks what a rig moves already, by a recipe or by a stack on the mesh's own node.
func (c *Character) spokenFor(r *rig.Rig) []bool {
	taken, stacked := make([]bool, len(c.Points)), make([]bool, len(c.roles))
	for i := range r.AddBones {
		plan, _ := c.Plan(&r.AddBones[i]) // one that is gone takes nothing
		for _, w := range plan.Weights {
			taken[w.Vertex] = true
		}
	}
	for _, stack := range r.Stacks {
		for _, name := range stack.Bones {
			if node, ok := c.skeleton.Lookup(name); ok && !c.structural[node] {
				stacked[node] = true
			}
		}
	}
	for v := range taken {
		taken[v] = taken[v] || stacked[c.Influences[v][0].Node]
	}
	return taken
}

// isFree reports whether nearly all of some vertices are no part of anything else.
func (s *search) isFree(vertices []int32) bool {
	taken := 0
	for _, v := range vertices {
		if s.taken[v] {
			taken++
		}
	}
	return 5*taken < len(vertices)
}

func (s *search) add(found candidate) {
	for _, v := range found.vertices {
		s.taken[v] = true
	}
	s.found = append(s.found, found)
}

// freeName numbers a name if a recipe or a bone has it.
func (c *Character) freeName(wanted string, recipes []rig.BoneRecipe) string {
	trial := rig.BoneRecipe{Name: wanted}
	for number := 2; ; number++ {
		if !slices.ContainsFunc(recipes, func(other rig.BoneRecipe) bool { return other.Name == trial.Name }) &&
			!slices.ContainsFunc(c.skeleton.Nodes, func(n anim.Node) bool { return trial.Makes(n.Name) }) {
			return trial.Name
		}
		trial.Name = fmt.Sprintf("%s%d", wanted, number)
	}
}

func (c *Character) recipeFor(found candidate) rig.BoneRecipe {
	recipe := rig.Default[rig.BoneRecipe]()
	recipe.Name, recipe.Shape, recipe.Parent = found.name, found.shape, c.skeleton.Label(found.parent)
	recipe.Pin, recipe.Tip = c.ToBone(found.parent, found.pin), c.ToBone(found.parent, found.tip)
	recipe.Meshes = c.meshesOf(found.vertices)
	for _, v := range found.pieces {
		recipe.Pieces = append(recipe.Pieces, c.ToBone(found.parent, c.Points[v]))
	}
	if len(recipe.Pieces) > 0 {
		whole := recipe
		whole.Pieces = nil
		if len(c.place(&whole, found.parent).sheetRegion()) == len(c.place(&recipe, found.parent).sheetRegion()) {
			recipe = whole // which goes on working whatever is done to the mesh
		}
	}
	c.chooseCounts(&recipe, found)
	return recipe
}

// meshesOf names the meshes that some vertices are in.
func (c *Character) meshesOf(vertices []int32) (meshes []string) {
	used := make([]bool, len(c.Primitives))
	for _, v := range vertices {
		for _, t := range c.Around(v) {
			used[c.Primitive[t]] = true
		}
	}
	for i, p := range c.Primitives {
		if name := c.skeleton.Label(p.Node); used[i] && !slices.Contains(meshes, name) {
			meshes = append(meshes, name)
		}
	}
	return meshes
}

// ToBone takes a point in the world to a bone's space, with no more figures than matter.
func (c *Character) ToBone(bone int, p anim.Vec3) anim.Vec3 {
	toBone, _ := c.skeleton.RestWorld()[bone].Inverse()
	return rig.RoundVector(toBone.Point(p), rig.Decimals(5, toBone.Vector(up).Len()*c.size))
}

// chooseCounts gives a part bones of about an even length, and no more than its vertices can show.
func (c *Character) chooseCounts(recipe *rig.BoneRecipe, found candidate) {
	const boneLength, chainSpacing = 0.065, 0.065 // in sizes of the character
	length := found.pin.Y - found.tip.Y
	switch box := c.Bounds(found.vertices); recipe.Shape {
	case rig.Strand:
		length = 1.4 * found.length
	case rig.Ring:
		recipe.Chains = 10
	case rig.Fan:
		width := box.Max.Sub(box.Min).Reject(up).Len()
		recipe.Chains = cmp.Or(found.chains, min(max(int(math.Round(width/c.size/chainSpacing)), 2), 5))
	}
	perRow := max(recipe.Chains, 4)
	if recipe.Shape != rig.Strand {
		perRow = max(2*recipe.Chains, 12)
	}
	recipe.Bones = min(max(int(math.Round(length/c.size/boneLength)), 3), 5, max(len(found.vertices)/perRow, 3))
}

// above returns the point at some height over the middle of some vertices.
func (c *Character) above(vertices []int32, height float64) anim.Vec3 {
	p := c.Bounds(vertices).Center()
	p.Y = height
	return p
}

// kindIs reports whether a label is of one of some kinds.
func (l label) kindIs(kinds ...anatomy.Kind) bool { return slices.Contains(kinds, l.kind) }
