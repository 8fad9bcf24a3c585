package app

import (
	"slices"

	"sinew/solver/rig"
)

// HasLegs reports whether there are feet to plant.
func (d *Document) HasLegs() bool {
	return len(d.Rig().Body.Legs) > 0 || len(d.recognisedBody().Legs) > 0
}

// PlantFeet plants every foot that is not planted yet, and reports whether there was one.
func (d *Document) PlantFeet() (added bool) {
	body, _ := d.Body()
	d.Edit("Plant the feet", func(r *rig.Rig) { added = r.PlantFeet(d.program.Skeleton(), d.model.Clips, body) })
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
func (d *Document) HasLooseFeet() bool {
	return d.program.DriveSetup().Feet > 0 && !slices.ContainsFunc(floorPlants(d.Rig()), func(p *rig.Plant) bool { return p.Lock })
}

// LockFeet plants every foot that is not planted yet, and turns locking on.
func (d *Document) LockFeet() {
	body, _ := d.Body()
	d.Edit("Plant and lock the feet", func(r *rig.Rig) {
		r.PlantFeet(d.program.Skeleton(), d.model.Clips, body)
		for _, plant := range floorPlants(r) {
			plant.Lock = true
		}
	})
}
