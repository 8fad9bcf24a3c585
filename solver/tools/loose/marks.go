package loose

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// Marks is what a user has pointed at, to make a part of.
type Marks struct {
	// Meshes are nodes, and Pieces has a vertex of each island.
	Meshes []int
	Pieces []int32
	// Brush is in the world, at rest.
	Brush []rig.Dab
}

// Marked lists the vertices of some marks.
func (c *Character) Marked(marks Marks) (vertices []int32) {
	marked := make([]bool, len(c.Points))
	for t, corners := range c.Triangles {
		if slices.Contains(marks.Meshes, c.Primitives[c.Primitive[t]].Node) {
			marked[corners[0]], marked[corners[1]], marked[corners[2]] = true, true, true
		}
	}
	for _, piece := range marks.Pieces {
		for _, v := range c.Islands[c.Island[piece]] {
			marked[v] = true
		}
	}
	for _, dab := range marks.Brush {
		for _, v := range c.underDab(dab.Center, dab.Radius) {
			marked[v] = !dab.Erase
		}
	}
	for v := range marked {
		if marked[v] {
			vertices = append(vertices, int32(v))
		}
	}
	return vertices
}

// PartAt returns which of some parts moves a vertex, or -1.
func (c *Character) PartAt(parts []Part, vertex int32) int {
	return slices.IndexFunc(parts, func(part Part) bool {
		plan, _ := c.Plan(&part.Recipe) // one that is gone moves nothing
		return slices.ContainsFunc(plan.Weights, func(w Weights) bool { return w.Vertex == vertex })
	})
}

var (
	errTooLittle = errors.New("that is too little to hang; mark more of it, from where it is attached to its end")
	errBody      = errors.New("that takes in the body itself; brush only what hangs loose")
)

// RecipeFor returns a recipe for what was marked, with a name that is new to a rig. Its shape follows from theirs.
func (c *Character) RecipeFor(marks Marks, r *rig.Rig) (rig.BoneRecipe, error) {
	vertices := c.Marked(marks)
	if len(vertices) < 3 {
		return rig.BoneRecipe{}, errTooLittle
	}
	brushed := slices.ContainsFunc(marks.Brush, func(dab rig.Dab) bool { return !dab.Erase })
	if !brushed && slices.ContainsFunc(vertices, func(v int32) bool {
		return c.legFlesh[v] || c.flesh[v] && c.roleOf(v) != trunk && c.roleOf(v) != leg
	}) {
		return rig.BoneRecipe{}, errBody
	}
	found, marked := candidate{vertices: vertices}, make([]bool, len(c.Points))
	for _, v := range vertices {
		marked[v] = true
	}
	if !c.shapeAsRing(&found) && !c.shapeAsStrand(&found, marked) {
		c.shapeAsFan(&found)
	}
	if len(marks.Pieces) > 0 && found.shape != rig.Strand {
		found.pieces = c.lowestOfIslands(vertices)
	}
	found.name = cmp.Or(c.labelOf(c.touching(vertices)).word, found.name)
	recipe := c.recipeFor(found)
	recipe.Name = c.freeName(recipe.Name, r.AddBones)
	for _, dab := range marks.Brush {
		recipe.Brush = append(recipe.Brush, c.DabOn(found.parent, dab))
	}
	if _, err := c.Plan(&recipe); err != nil {
		return rig.BoneRecipe{}, errTooLittle
	}
	return recipe, nil
}

// TouchedUp returns a recipe with some more dabs, which are in the world.
func (c *Character) TouchedUp(recipe rig.BoneRecipe, brush []rig.Dab) rig.BoneRecipe {
	parent, _ := c.skeleton.Lookup(recipe.Parent)
	p := c.place(&recipe, parent)
	if recipe.Shape != rig.Strand && len(recipe.Pieces) == 0 && !p.isBrushed() {
		// It is whole meshes, and a brush alone would be taken for all of it.
		for _, v := range c.lowestOfIslands(p.sheetRegion()) {
			recipe.Pieces = append(recipe.Pieces, c.ToBone(parent, c.Points[v]))
		}
	}
	for _, dab := range brush {
		recipe.Brush = append(recipe.Brush, c.DabOn(parent, dab))
	}
	return recipe
}

// DabOn takes a dab in the world to a bone's space.
func (c *Character) DabOn(bone int, dab rig.Dab) rig.Dab {
	radius := dab.Radius / c.skeleton.RestWorld()[bone].Y.Len()
	dab.Center, dab.Radius = c.ToBone(bone, dab.Center), rig.Round(radius, rig.Decimals(4, radius))
	return dab
}

func (c *Character) lowestOfIslands(vertices []int32) (lowest []int32) {
	seen := make([]bool, len(c.Islands))
	for _, v := range vertices {
		if island := c.Island[v]; !seen[island] {
			seen[island], lowest = true, append(lowest, c.lowest(c.Islands[island]))
		}
	}
	return lowest
}

// shapeAsFan pins a part just under its top, on the bone that moves that.
func (c *Character) shapeAsFan(found *candidate) {
	box := c.Bounds(found.vertices)
	length := box.Max.Y - box.Min.Y
	top := slices.DeleteFunc(slices.Clone(found.vertices), func(v int32) bool {
		return c.heights[v] < box.Max.Y-0.25*length
	})
	found.name, found.shape, found.parent = "cloth", rig.Fan, c.carriageOf(top).carrier
	found.pin, found.tip = c.above(top, box.Max.Y-0.04*length), c.Points[c.lowest(found.vertices)]
}

// shapeAsRing reports whether a part goes round the body. If it is a dress, it is pinned at the waist.
func (c *Character) shapeAsRing(found *candidate) bool {
	c.shapeAsFan(found)
	center := c.joint(found.parent)
	center.Y = (found.pin.Y + 2*found.tip.Y) / 3
	outline := c.Slice(c.touching(found.vertices), c.heights, []float64{center.Y})[0].OutlineFrom(center, up)
	if outline.Coverage() < 0.8 {
		return false
	}
	found.name, found.shape = "skirt", rig.Ring
	if st := c.stance; st != nil && found.tip.Y < st.hip && found.pin.Y > st.hip+waistAboveHip*st.leg {
		found.pin.Y, found.parent = st.hip+waistAboveHip*st.leg, c.body.Hips
	}
	return true
}

// shapeAsStrand reports whether a part is slender. Its root is where it joins the rest of the surface, or else the
// end that is nearer to its bone.
func (c *Character) shapeAsStrand(found *candidate, marked []bool) bool {
	bone, w := c.carriageOf(found.vertices).carrier, c.NewWalker()
	allowed := func(v int32) bool { return marked[v] }
	roots := slices.DeleteFunc(slices.Clone(found.vertices), func(v int32) bool {
		return !slices.ContainsFunc(slices.Collect(c.Neighbors(v)), func(other int32) bool { return !marked[other] })
	})
	if len(roots) == 0 {
		middle := c.joint(bone).Lerp(c.tail(bone), 0.5)
		roots = []int32{most(found.vertices, func(v int32) float64 { return -c.Points[v].Dist(middle) })}
	}
	reached := w.Walk(roots, math.Inf(1), allowed)
	if 10*len(reached) < 9*len(found.vertices) { // it is in several pieces
		return false
	}
	tip := reached[len(reached)-1]
	reached = w.Walk([]int32{tip}, math.Inf(1), allowed)
	sections := c.profileFrom(w, tip, w.Distance[reached[len(reached)-1]], allowed).sections
	if len(sections) < 8 {
		return false
	}
	sections = sections[:len(sections)*9/10]
	widest := most(sections, func(s section) float64 { return s.radius }).radius
	var path []anim.Vec3
	for _, s := range sections {
		path = append(path, s.center)
	}
	if pathLength(path) < 2.5*2*widest {
		return false
	}
	found.name, found.shape, found.parent = "strand", rig.Strand, bone
	found.pin, found.tip, found.length = path[len(path)-1], c.Points[tip], pathLength(path)
	return true
}
