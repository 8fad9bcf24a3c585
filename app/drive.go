package app

import (
	"slices"
	"strings"

	"sinew/solver/inspect"
	"sinew/solver/rig"
)

// Driving reports whether the character is being steered, in place of playing a clip.
func (m *Mode) Driving() bool { return m.controller != nil }

// StartDriving stands the character at its origin, ready to be steered. Playing or choosing a clip ends that.
func (m *Mode) StartDriving() {
	if m.controller == nil {
		m.doc.Playback.playing, m.controller = false, m.doc.Preview.shown.run.Program().NewController()
	}
}

// StopDriving goes back to playing clips. A recording is kept as a take, which is then the one that plays.
func (m *Mode) StopDriving() {
	controller := m.controller
	if controller == nil {
		return
	}
	m.controller, m.doc.Playback.playing = nil, true
	if controller.Recording() {
		take := controller.Finish()
		take.Name = "Take"
		m.doc.addTake(take, func(*rig.Rig) {})
	}
}

// Drive lets some seconds pass with the stick held. A recording that reaches the limit on a take ends.
func (m *Mode) Drive(seconds float64, stick rig.Stick) {
	if m.controller == nil {
		return
	}
	m.controller.Advance(seconds*m.doc.Playback.Speed, stick)
	if length, recording := m.Recording(); recording && length >= rig.LongestTake {
		m.StopDriving()
	}
}

// Record starts driving from the origin, and keeps the inputs until [Mode.StopDriving].
func (m *Mode) Record() {
	m.StartDriving()
	m.controller.Record()
}

// Recording reports whether a drive is being recorded, and how long it is so far.
func (m *Mode) Recording() (seconds float64, recording bool) {
	if m.controller == nil || !m.controller.Recording() {
		return 0, false
	}
	return m.controller.Time(), true
}

// BackToStart puts a driven character back at its origin, unless it is being recorded.
func (m *Mode) BackToStart() {
	if m.controller != nil && !m.controller.Recording() {
		m.controller.Reset()
	}
}

// Steering says what the live drive is doing, or else the take on show. It returns false for any other clip.
func (m *Mode) Steering() (inspect.Steering, bool) {
	if m.controller != nil {
		return m.controller.Steering(), true
	}
	return m.doc.Preview.shown.run.Motion().Steering(m.doc.Playback.Time())
}

// Drivable lists the clips and mixes, which is all that a drive or a mix may use.
func (d *Document) Drivable() []string {
	return slices.DeleteFunc(d.Names(rig.RefersToClip), func(name string) bool { return d.takeNamed(name) >= 0 })
}

func (d *Document) takeNamed(name string) int {
	return slices.IndexFunc(d.Rig().Takes, func(t rig.Take) bool { return t.Name == name })
}

// AddCourse adds a take of a built-in course, driven as the rig says, and plays it. The course
// "stairs" puts stairs on ground that is flat.
func (d *Document) AddCourse(course string) {
	d.Mode.StopDriving()
	take := rig.Default[rig.Take]()
	take.Course, take.Drive = course, rig.Copy(d.Rig().Drive)
	take.Name = strings.ReplaceAll(course, "_", " ") + " course"
	if course == "all" {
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
	d.Playback.Choose(take.Name)
	d.Playback.playing = true
}

// RemoveTake removes a take, with its settings.
func (d *Document) RemoveTake(index int) {
	name := d.Rig().Takes[index].Name
	d.Edit("Remove "+name, func(r *rig.Rig) {
		r.Takes = slices.Delete(r.Takes, index, index+1)
		r.Forget(rig.RefersToClip, name)
	})
}
