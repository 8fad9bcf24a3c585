package loose

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// ErrGone is the error for a recipe whose part is not in the mesh.
var ErrGone = errors.New("its part was not found")

// Plan is the bones and the weights that a recipe makes.
type Plan struct {
	Parent int
	// Chains has the joints of each, from the pin to the last bone's tail.
	Chains [][]anim.Vec3
	// Center is a point that the front of every bone faces away from.
	Center  anim.Vec3
	Weights []Weights
	// PinLine is the segments along which the part is attached.
	PinLine [][2]anim.Vec3
}

// Weights is how much of one vertex the new bones take. What is left of 1 stays with its old bones.
type Weights struct {
	Vertex int32
	// Shares number the bones chain by chain, as [rig.BoneRecipe.BoneNames] lists them.
	Shares [4]Influence
}

// Plan finds a recipe's part, and builds its chains and weights. With [ErrGone] it still returns chains, straight
// from the pin to the tip, so that whatever names the bones goes on working.
func (c *Character) Plan(recipe *rig.BoneRecipe) (Plan, error) {
	parent, err := c.skeleton.Find(recipe.Parent)
	if err != nil {
		return Plan{}, err
	}
	p := c.place(recipe, parent)
	plan := Plan{Parent: parent, Center: c.joint(parent)}
	switch {
	case !slices.Contains(p.inMeshes, true):
		err = fmt.Errorf("%w: the model shows no mesh named %q", ErrGone, recipe.Meshes)
	case recipe.Shape == rig.Strand:
		err = p.planStrand(&plan)
	default:
		err = p.planSheet(&plan)
	}
	if err != nil {
		plan.Weights = nil
		straight := resample([]anim.Vec3{p.pin, p.tip}, recipe.Bones)
		plan.Chains = slices.Repeat([][]anim.Vec3{straight}, recipe.ChainCount())
		return plan, err
	}
	p.addTrim(&plan)
	return plan, nil
}

// placed is a recipe in the world.
type placed struct {
	*Character
	recipe   *rig.BoneRecipe
	parent   int
	pin, tip anim.Vec3
	// inMeshes marks the primitives that the recipe names.
	inMeshes []bool
	// brushed is 1 for a vertex that the brush added, and -1 for one that it erased. It is nil without a brush.
	brushed []int8
}

func (c *Character) place(recipe *rig.BoneRecipe, parent int) *placed {
	world := &c.skeleton.RestWorld()[parent]
	p := &placed{Character: c, recipe: recipe, parent: parent}
	p.pin, p.tip = world.Point(recipe.Pin), world.Point(recipe.Tip)
	for _, primitive := range c.Primitives {
		named := slices.Contains(recipe.Meshes, c.skeleton.Label(primitive.Node)) ||
			slices.Contains(recipe.Meshes, c.skeleton.Nodes[primitive.Node].Name)
		p.inMeshes = append(p.inMeshes, named || len(recipe.Meshes) == 0)
	}
	if len(recipe.Brush) > 0 {
		p.brushed = make([]int8, len(c.Points))
	}
	for _, dab := range recipe.Brush {
		center, radius, mark := world.Point(dab.Center), dab.Radius*world.Y.Len(), int8(1)
		if dab.Erase {
			mark = -1
		}
		for _, v := range c.underDab(center, radius) {
			p.brushed[v] = mark
		}
	}
	return p
}

// underDab lists the vertices in a sphere that are of the island nearest to its center, and not a leg's own skin. So
// a brush takes both faces of a cloth, and not the body under it.
func (c *Character) underDab(center anim.Vec3, radius float64) (vertices []int32) {
	hit, ok := c.tree().Nearest(center, radius, nil)
	if !ok {
		return nil
	}
	for _, v := range c.Islands[c.Island[c.Triangles[hit.Triangle][0]]] {
		if offset := c.Points[v].Sub(center); offset.Dot(offset) <= radius*radius && !c.legFlesh[v] {
			vertices = append(vertices, v)
		}
	}
	return vertices
}

// eligible reports whether a vertex is in the recipe's meshes alone, and has not been erased.
func (p *placed) eligible(v int32) bool {
	around := p.Around(v)
	return len(around) > 0 && (p.brushed == nil || p.brushed[v] >= 0) &&
		!slices.ContainsFunc(around, func(t int32) bool { return !p.inMeshes[p.Primitive[t]] })
}

// isBrushed reports whether the brush added to the part, and did not only erase.
func (p *placed) isBrushed() bool {
	return slices.ContainsFunc(p.recipe.Brush, func(dab rig.Dab) bool { return !dab.Erase })
}

// nearestVertex returns the closest that is wanted, if there is one within some distance.
func (p *placed) nearestVertex(point anim.Vec3, within float64, wanted func(int32) bool) (int32, bool) {
	nearest, least := int32(-1), within*within
	for v := range p.Points {
		if offset := p.Points[v].Sub(point); offset.Dot(offset) < least && wanted(int32(v)) {
			nearest, least = int32(v), offset.Dot(offset)
		}
	}
	return nearest, nearest >= 0
}

// resample returns the joints of some bones of equal length along a path.
func resample(path []anim.Vec3, bones int) []anim.Vec3 {
	total := pathLength(path)
	joints, walked := []anim.Vec3{path[0]}, 0.0
	for i, next := range path[1:] {
		step := path[i].Dist(next)
		for len(joints) < bones && step > 0 && walked+step >= total*float64(len(joints))/float64(bones) {
			joints = append(joints, path[i].Lerp(next, (total*float64(len(joints))/float64(bones)-walked)/step))
		}
		walked += step
	}
	for len(joints) <= bones {
		joints = append(joints, path[len(path)-1])
	}
	return joints
}

func pathLength(path []anim.Vec3) (length float64) {
	for i, next := range path[1:] {
		length += path[i].Dist(next)
	}
	return length
}

// smooth evens out a path between its ends.
func smooth(path []anim.Vec3, passes int) {
	for range passes {
		before := path[0]
		for i := 1; i < len(path)-1; i++ {
			before, path[i] = path[i], path[i].Lerp(before.Lerp(path[i+1], 0.5), 0.5)
		}
	}
}

// mixture sums weights by bone.
type mixture []Influence

func (m mixture) with(bone int, weight float64) mixture {
	if !(weight > 0) {
		return m
	}
	for i := range m {
		if int(m[i].Node) == bone {
			m[i].Weight += float32(weight)
			return m
		}
	}
	return append(m, Influence{int32(bone), float32(weight)})
}

// withChain shares a weight between the two bones of a chain whose middles a place lies between. Down counts bones
// from the pin.
func (m mixture) withChain(chain, bones int, down, weight float64) mixture {
	at := min(max(down-0.5, 0), float64(bones-1))
	upper, lower := math.Modf(at)
	return m.with(chain*bones+int(upper), weight*(1-lower)).with(chain*bones+int(upper)+1, weight*lower)
}

// largest returns four of them, scaled to the sum of all.
func (m mixture) largest() (kept [4]Influence) {
	slices.SortStableFunc(m, func(a, b Influence) int { return cmp.Compare(b.Weight, a.Weight) })
	var all, four float32
	for i, influence := range m {
		all += influence.Weight
		if i < len(kept) {
			four += influence.Weight
		}
	}
	for i := range min(len(m), len(kept)) {
		kept[i] = Influence{m[i].Node, m[i].Weight * all / four}
	}
	return kept
}

// freedom returns, for each vertex of a region, how far it is from those outside, as a share of some distance
// and at most 1. Those for which another rule holds are left out of the outside.
func (p *placed) freedom(region []int32, member []bool, width float64, exempt func(int32) bool) func(int32) float64 {
	var border []int32
	for _, v := range region {
		for other := range p.Neighbors(v) {
			if !member[other] && !exempt(other) {
				border = append(border, other)
			}
		}
	}
	w := p.NewWalker()
	w.Walk(border, width, func(v int32) bool { return member[v] })
	return func(v int32) float64 { return min(w.Distance[v]/width, 1) }
}
