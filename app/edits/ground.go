package edits

import (
	"slices"
	"strings"

	"sinew/app"
	"sinew/solver/rig"
)

// HasLegs reports whether there are feet to plant.
func HasLegs(d *app.Document) bool {
	return len(d.Rig().Body.Legs) > 0 || len(d.RecognizedBody().Legs) > 0
}

// PlantFeet plants every foot that is not planted yet, and reports whether there was one.
func PlantFeet(d *app.Document) (added bool) {
	body, _ := d.Body()
	d.Edit("Plant the feet", func(r *rig.Rig) { added = r.PlantFeet(d.Program().Skeleton(), d.Model().Clips, body) })
	return added
}

// floorPlants lists the plants that stand on the ground.
func floorPlants(r *rig.Rig) (plants []*rig.Plant) {
	for _, stack := range r.Stacks {
		for _, c := range stack.Constraints {
			if plant, ok := c.(*rig.Plant); ok && plant.Surface == "floor" {
				plants = append(plants, plant)
			}
		}
	}
	return plants
}

// HasLooseFeet reports whether the character has legs, and none that is locked to the ground.
func HasLooseFeet(d *app.Document) bool {
	return d.Program().DriveSetup().Feet > 0 &&
		!slices.ContainsFunc(floorPlants(d.Rig()), func(p *rig.Plant) bool { return p.Lock })
}

// LockFeet plants every foot that is not planted yet, and turns locking on.
func LockFeet(d *app.Document) {
	body, _ := d.Body()
	d.Edit("Plant and lock the feet", func(r *rig.Rig) {
		r.PlantFeet(d.Program().Skeleton(), d.Model().Clips, body)
		for _, plant := range floorPlants(r) {
			plant.Lock = true
		}
	})
}

// AddStairs makes the ground a flight of stairs, sized for the character.
func AddStairs(d *app.Document) {
	d.Edit("Add stairs", func(r *rig.Rig) { reshape(&r.Ground, "stairs") })
}

// ClimbsNothing reports whether the clip is named for climbing, and the ground has nothing to climb.
func ClimbsNothing(d *app.Document) bool {
	clip := d.Playback.Clip()
	return clip >= 0 && clip < len(d.Model().Clips) &&
		strings.Contains(strings.ToLower(d.Model().Clips[clip].Name), "climb") &&
		d.Program().Ground().Flat() && HasLegs(d)
}

// ClimbWall makes the ground a wall, and plants the hands and feet on it in the clips that climb.
func ClimbWall(d *app.Document) {
	body, _ := d.Body()
	d.Edit("Climb a wall", func(r *rig.Rig) {
		reshape(&r.Ground, "wall")
		r.PlantFeet(d.Program().Skeleton(), d.Model().Clips, body)
	})
}

// reshape leaves the new shape's sizes to the character.
func reshape(g *rig.Ground, shape string) { g.Shape, g.Distance, g.Height, g.Length = shape, 0, 0, 0 }
