package app

import (
	"slices"

	"sinew/solver"
	"sinew/solver/rig"
)

// Driving reports whether the character is being steered, in place of playing a clip.
func (d *Document) Driving() bool { return d.driver != nil }

// StartDriving stands the character at its origin, ready to be steered. Playing or choosing a clip ends that.
func (d *Document) StartDriving() {
	if d.driver == nil {
		d.playback.playing, d.driver = false, d.shown.run.Program().NewDriver()
	}
}

// StopDriving goes back to playing clips. A recording is kept as a take, which is then the one that plays.
func (d *Document) StopDriving() {
	driver := d.driver
	if driver == nil {
		return
	}
	if d.driver, d.playback.playing = nil, true; driver.Recording() {
		take := driver.Finish()
		take.Name = "Take"
		d.addTake(take, func(*rig.Rig) {})
	}
}

// Drive lets some seconds pass with the stick held. A recording that reaches the limit on a take ends.
func (d *Document) Drive(seconds float64, stick rig.Stick) {
	if d.driver == nil {
		return
	}
	d.driver.Advance(seconds*d.Speed, stick)
	if length, recording := d.Recording(); recording && length >= rig.LongestTake {
		d.StopDriving()
	}
}

// Record starts driving from the origin, and keeps the inputs until [Document.StopDriving].
func (d *Document) Record() {
	d.StartDriving()
	d.driver.Record()
}

// Recording reports whether a drive is being recorded, and how long it is so far.
func (d *Document) Recording() (seconds float64, recording bool) {
	if d.driver == nil || !d.driver.Recording() {
		return 0, false
	}
	return d.driver.Time(), true
}

// BackToStart puts a driven character back at its origin, unless it is being recorded.
func (d *Document) BackToStart() {
	if d.driver != nil && !d.driver.Recording() {
		d.driver.Reset()
	}
}

// Steering says what the live drive is doing, or else the take on show. It returns false for any other clip.
func (d *Document) Steering() (solver.Steering, bool) {
	if d.driver != nil {
		return d.driver.Steering(), true
	}
	return d.shown.run.Motion().Steering(d.Time())
}

// Drivable lists the clips and mixes, which is all that a drive or a mix may use.
func (d *Document) Drivable() []string {
	return slices.DeleteFunc(d.Names(rig.RefersToClip), func(name string) bool { return d.takeNamed(name) >= 0 })
}
