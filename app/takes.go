package app

import (
	"slices"
	"strings"

	"sinew/solver/rig"
)

// Take returns which of the rig's takes is the chosen clip, or -1.
func (d *Document) Take() int { return d.takeNamed(d.playback.clip) }

func (d *Document) takeNamed(name string) int {
	return slices.IndexFunc(d.Rig().Takes, func(t rig.Take) bool { return t.Name == name })
}

// AddCourse adds a take of a built-in course, driven as the rig says, and plays it. The course
// "stairs" puts stairs on ground that is flat.
func (d *Document) AddCourse(course string) {
	d.StopDriving()
	take := rig.Default[rig.Take]()
	take.Course, take.Drive = course, rig.Copy(d.Rig().Drive)
	if take.Name = strings.ReplaceAll(course, "_", " ") + " course"; course == "all" {
		take.Name = "full course"
	}
	take.Name = strings.ToUpper(take.Name[:1]) + take.Name[1:]
	d.addTake(take, func(r *rig.Rig) {
		if course == "stairs" && r.Ground.Flat() {
			r.Ground.Shape = "stairs"
		}
	})
}

func (d *Document) addTake(take rig.Take, also func(*rig.Rig)) {
	take.Name = UnusedName(take.Name, d.Names(rig.RefersToClip))
	d.Edit("Add "+take.Name, func(r *rig.Rig) {
		r.Takes = append(r.Takes, take)
		also(r)
	})
	d.choose(take.Name)
	d.playback.playing = true
}

// RemoveTake removes a take, with its settings.
func (d *Document) RemoveTake(index int) {
	name := d.Rig().Takes[index].Name
	d.Edit("Remove "+name, func(r *rig.Rig) {
		r.Takes = slices.Delete(r.Takes, index, index+1)
		r.Forget(rig.RefersToClip, name)
	})
}
