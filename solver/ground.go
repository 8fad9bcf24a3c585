package solver

import (
	"cmp"
	"fmt"
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
	"sinew/solver/terrain"
)

// Ground is a rig's terrain, sized for the character. It is read-only, and its queries allocate
// nothing. A recompiled program has the same pointer for as long as its ground is the same.
type Ground struct {
	settings rig.Ground
	mesh     *terrain.Mesh // what the program was given, whether or not the rig uses it
	placed   terrain.Placed
}

// Surface is a place on the ground, with the unit normal out of it.
type Surface struct{ Point, Normal anim.Vec3 }

// Ground returns the terrain.
func (p *Program) Ground() *Ground { return p.ground }

// Settings returns the rig's ground, with the sizes that it leaves to the character filled in.
func (g *Ground) Settings() rig.Ground { return g.settings }

// Flat reports whether the ground is the level plane through the origin.
func (g *Ground) Flat() bool { return g.settings.Flat() }

// Under returns the highest ground at or below a point, or the ground above one that is buried.
// Only a mesh can have several floors; ask it from about the height of the knees.
func (g *Ground) Under(point anim.Vec3) Surface { return Surface(g.placed.Under(point)) }

// Nearest returns the closest place on the ground, walls included, and how far the point is
// outside it. Inside, the distance is negative.
func (g *Ground) Nearest(point anim.Vec3) (Surface, float64) {
	hit := g.placed.Nearest(point)
	return Surface(hit), hit.Clearance(point)
}

// Triangles returns the ground for drawing, counterclockwise as seen from outside. It covers at least
// the square that reaches some way to each side of a center; a mesh comes whole.
func (g *Ground) Triangles(center anim.Vec3, reach float64) [][3]anim.Vec3 {
	return g.placed.Triangles(center, reach)
}

// buildGround keeps the ground of the program before an edit, if it is the same.
func (p *Program) buildGround(before *Ground) error {
	g := &Ground{settings: sized(p.graph.Rig.Ground, p.library.character), mesh: before.mesh}
	s := &g.settings
	g.placed = terrain.Placed{Shape: terrain.Plane{}, Scale: 1, Offset: s.Offset}
	plane := terrain.Plane{Gradient: math.Tan(s.Slope * rig.Degree)}
	switch {
	case s.Shape == "plane":
		g.placed.Shape = plane
	case s.Shape == "stairs":
		g.placed.Shape = terrain.Stairs(s.Distance, s.Height, s.Length, s.Steps)
	case s.Shape == "bumps":
		g.placed.Shape = terrain.Bumps{Plane: plane, Height: s.Height, Width: s.Length, Seed: s.Seed}
	case s.Shape == "wall":
		g.placed.Shape = terrain.Wall(s.Distance, s.Height, s.Lean*rig.Degree)
	case s.File == "":
	case g.mesh != nil:
		g.placed.Shape, g.placed.Scale = g.mesh, s.Scale
	default:
		return p.graph.Rig.ErrorAt("ground.file",
			fmt.Errorf("%q has not been loaded; pick it again, or open the rig again", s.File))
	}
	p.ground = g
	if before.settings == g.settings {
		p.ground = before
	}
	return nil
}

// sized fills in the sizes that a ground leaves to the character. Steps and bumps go by its legs.
func sized(g rig.Ground, c *eval.Character) rig.Ground {
	if g.Shape == "plane" || g.Shape == "mesh" {
		return g
	}
	leg, front, top := c.Stature()
	var distance, height, length float64
	switch g.Shape {
	case "stairs":
		distance, height, length = 0.4*leg, 0.18*leg, max(0.7*leg, 1.3*c.FootLength())
	case "bumps":
		height, length = 0.4*leg, 1.1*leg
	case "wall":
		distance, height = max(front+0.15*leg, 0.65*leg), 1.25*max(top, leg)
	}
	g.Distance, g.Height, g.Length = cmp.Or(g.Distance, distance), cmp.Or(g.Height, height), cmp.Or(g.Length, length)
	return g
}
