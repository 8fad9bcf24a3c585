package locomotion

import (
	"math"

	"sinew/solver/anim"
)

// Clip is what driving knows of a clip, in the character's own space.
type Clip struct {
	Length float64
	Loop   bool
	// Frames are evenly spaced from its start to its end. There are at least two.
	Frames []Frame
}

// Frame is a clip at one time.
type Frame struct {
	// Velocity and YawRate are the character's travel until the next frame.
	Velocity anim.Vec3
	YawRate  float64
	// Points is where the hips are, and then each foot.
	Points []anim.Vec3
	// Down says which of the points are feet on the ground.
	Down [1 + MostFeet]bool
}

// support returns the middle of the feet that are down, on the ground, or zero if none is.
func (f *Frame) support() (middle anim.Vec3) {
	count := 0.0
	for i, point := range f.Points {
		if f.Down[i] {
			count++
			middle = middle.Lerp(anim.Vec3{X: point.X, Z: point.Z}, 1/count)
		}
	}
	return middle
}

// Gap returns the time between frames.
func (c *Clip) Gap() float64 { return c.Length / float64(len(c.Frames)-1) }

// Wrap returns the time within the clip that stands for another.
func (c *Clip) Wrap(time float64) float64 {
	if c.Loop {
		return time - c.Length*math.Floor(time/c.Length)
	}
	return min(max(time, 0), c.Length)
}

// Locate returns the frame at or before a time, never the last, and how far it is to the next.
func (c *Clip) Locate(time float64) (frame int, fraction float64) {
	position := c.Wrap(time) / c.Gap()
	frame = min(int(position+1e-9), len(c.Frames)-2)
	return frame, position - float64(frame)
}

func (c *Clip) at(time float64) *Frame {
	frame, _ := c.Locate(time)
	return &c.Frames[frame]
}

// Mean returns the clip's average velocity and rate of turn.
func (c *Clip) Mean() (velocity anim.Vec3, yawRate float64) {
	share := 1 / float64(len(c.Frames)-1)
	for _, frame := range c.Frames[:len(c.Frames)-1] {
		velocity, yawRate = velocity.AddScaled(frame.Velocity, share), yawRate+frame.YawRate*share
	}
	return velocity, yawRate
}

// Ahead returns the way that the clip goes from a time, played at a rate. Past a one-shot's end it keeps going.
func (c *Clip) Ahead(time, rate float64) Trajectory {
	return foresee(func(at *Waypoint, dt float64) {
		frame := c.at(time + rate*dt/2)
		at.advance(frame.Velocity, frame.YawRate*rate*dt, rate*dt)
		time += rate * dt
	})
}
