package dancertest

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// poser sets one frame of a clip.
type poser struct {
	*Dancer
	local []anim.Transform
}

// pitch turns a bone by some degrees, so that one that points up leans forward.
func (p poser) pitch(bone string, degrees float64) { p.turn(bone, anim.Vec3{X: 1}, degrees) }

func (p poser) turn(bone string, axis anim.Vec3, degrees float64) {
	rotation := &p.local[p.Node(bone)].Rotation
	*rotation = anim.AxisAngle(axis, degrees*rig.Degree).Mul(*rotation)
}

func (p poser) shift(by anim.Vec3) {
	hips := &p.local[p.Node("hips")].Translation
	*hips = hips.Add(by)
}

// eased goes from 0 to 1 between two times.
func eased(time, from, to float64) float64 {
	u := min(max((time-from)/(to-from), 0), 1)
	return u * u * (3 - 2*u)
}

func (d *Dancer) addClips() {
	leg := 0.42 * d.Legs
	d.addClip("Stand", 2, func(float64, poser) {})
	d.addClip("Lean", 4, func(time float64, p poser) {
		p.pitch("spine", -45*eased(time, 0.3, 1.2))
		p.pitch("chest", -35*eased(time, 0.3, 1.2))
	})
	d.addClip("Spin", 4, func(time float64, p poser) { p.turn("hips", anim.Vec3{Y: 1}, 360*time*time/(time+0.5)) })
	d.addClip("Kick", 3, func(time float64, p poser) {
		up := eased(time, 0.4, 0.65) - eased(time, 1.2, 1.6)
		p.pitch("thigh.L", -95*up)
		p.pitch("shin.L", 20*up)
	})
	d.addClip("Crouch", 4, func(time float64, p poser) {
		down := eased(time, 0.4, 1.2)
		thigh, shin := 100*down, 30*down
		for _, side := range []string{".L", ".R"} {
			p.pitch("thigh"+side, -thigh)
			p.pitch("shin"+side, thigh+shin)
			p.pitch("foot"+side, -shin)
		}
		p.pitch("spine", 30*down)
		p.shift(anim.Vec3{Y: leg * (math.Cos(thigh*rig.Degree) + math.Cos(shin*rig.Degree) - 2)})
	})
	d.addClip("Fall", 4, func(time float64, p poser) {
		over := eased(time, 0.3, 1.1)
		p.pitch("hips", 90*over)
		p.shift(anim.Vec3{Y: (0.03 + 0.115*d.Girth - 0.14 - 2*leg) * (1 - math.Cos(over*math.Pi/2)), Z: 0.9 * over})
		p.pitch("foot.L", 60*over)
		p.pitch("foot.R", 60*over)
	})
	d.addClip("Run", 0.7, func(time float64, p poser) {
		for i, side := range []string{".L", ".R"} {
			phase := 2*math.Pi*time/0.7 + math.Pi*float64(i)
			p.pitch("thigh"+side, -12-42*math.Sin(phase))
			p.pitch("shin"+side, 45+38*math.Cos(phase+0.5))
		}
		p.shift(anim.Vec3{Y: 0.03*math.Cos(4*math.Pi*time/0.7) - 0.05})
	})
	// The knee comes up to the chest, which leaves the skirt no way out, and goes down again.
	d.addClip("Pinch", 4, func(time float64, p poser) {
		up := eased(time, 0.3, 0.8) - eased(time, 2, 2.5)
		p.pitch("thigh.L", -155*up)
		p.pitch("shin.L", 150*up)
		p.pitch("spine", 20*up)
	})
}

func (d *Dancer) addClip(name string, seconds float64, pose func(time float64, p poser)) {
	clip := &anim.Clip{Name: name}
	frames := int(math.Round(seconds*30)) + 1
	moving := d.Node("hand.R") + 1
	times := make([]float32, frames)
	turns, shifts := make([][]float32, moving), []float32(nil)
	for frame := range frames {
		p := poser{d, make([]anim.Transform, moving)}
		for node := range p.local {
			p.local[node] = d.nodes[node].Rest
		}
		times[frame] = float32(frame) / 30
		pose(float64(frame)/30, p)
		for node, l := range p.local {
			turns[node] = append(
				turns[node],
				float32(l.Rotation.X),
				float32(l.Rotation.Y),
				float32(l.Rotation.Z),
				float32(l.Rotation.W),
			)
		}
		hips := p.local[d.Node("hips")].Translation
		shifts = append(shifts, float32(hips.X), float32(hips.Y), float32(hips.Z))
	}
	for node, values := range turns {
		clip.Tracks = append(clip.Tracks, anim.Track{Node: node, Path: anim.Rotation, Times: times, Values: values})
	}
	clip.Tracks = append(
		clip.Tracks,
		anim.Track{Node: d.Node("hips"), Path: anim.Translation, Times: times, Values: shifts},
	)
	d.Clips = append(d.Clips, clip)
}
