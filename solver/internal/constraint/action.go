package constraint

import (
	"fmt"
	"strings"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type action struct {
	owner       view
	tracks      []*anim.Track // the clip's, on the owner
	first, last eval.Number   // frames
	fps         float64
	mix         transformMix

	position eval.Number // used if there is no driver
	driver   *driver     // or nil
}

// driver is the channel of a target that scrubs an action.
type driver struct {
	view
	path      anim.Path
	axis      int
	low, high eval.Number
	// turns holds the angle counted through whole turns, unless it wraps.
	turns eval.Channel
}

func init() {
	register(func(b *binder, c *rig.Action) eval.Evaluator {
		spaces := rig.Spaces{
			TargetSpace: c.TargetSpace, InSpace: rig.InSpace{OwnerSpace: c.OwnerSpace, SpaceObject: c.SpaceObject},
		}
		e := &action{
			owner: b.ownerIn(spaces.InSpace), tracks: b.tracksIn(c.Action), mix: parseTransformMix(c.MixMode),
			first: b.Number(&c.FrameStart), last: b.Number(&c.FrameEnd), fps: c.FPS, position: b.Number(&c.EvalTime),
		}
		if c.UseEvalTime {
			return e
		}
		e.driver = &driver{
			view: b.targetIn(c.Target, spaces), axis: axisOf(c.TransformChannel), low: b.Number(&c.Min),
			high: b.Number(&c.Max), turns: eval.NoChannel,
		}
		if strings.HasPrefix(c.TransformChannel, "rotation") {
			e.driver.path = anim.Rotation
		} else if strings.HasPrefix(c.TransformChannel, "scale") {
			e.driver.path = anim.Scale
		}
		if c.Unwrap && e.driver.path == anim.Rotation {
			b.countTurnsOf(e.driver)
		}
		return e
	})
}

// tracksIn returns a clip's tracks on the owner.
func (b *binder) tracksIn(name string) []*anim.Track {
	clips, index := b.Graph.Character.Clips, b.Graph.MotionIndex(name)
	if index >= len(clips) {
		b.Err = fmt.Errorf("an action cannot play %q, which is not in the model; name one of the model's own clips",
			name)
		return nil
	}
	var tracks []*anim.Track
	for i := range clips[index].Tracks {
		if track := &clips[index].Tracks[i]; track.Node == b.Owner {
			tracks = append(tracks, track)
		}
	}
	return tracks
}

func (c *action) Apply(f *eval.Frame, influence float64) {
	if len(c.tracks) == 0 {
		return
	}
	position, first := f.Number(c.position), f.Number(c.first)
	if c.driver != nil {
		position = c.driver.position(f)
	}
	time, posed := (first+(f.Number(c.last)-first)*position)/c.fps, c.owner.rest
	for _, track := range c.tracks {
		switch track.Path {
		case anim.Translation:
			posed.Translation = track.Vec3At(time)
		case anim.Rotation:
			posed.Rotation = track.QuatAt(time)
		case anim.Scale:
			posed.Scale = track.Vec3At(time)
		case anim.Weights:
		}
	}
	c.mix.apply(f, &c.owner, c.owner.fromRest(posed).Affine(), influence)
}

// position returns how far the driver is through its range, from 0 to 1. An empty range is a switch.
func (d *driver) position(f *eval.Frame) float64 {
	value, low, high := d.value(f), f.Number(d.low), f.Number(d.high)
	switch {
	case low != high:
		return min(max((value-low)/(high-low), 0), 1)
	case value > low:
		return 1
	}
	return 0
}

func (d *driver) value(f *eval.Frame) float64 {
	switch d.path {
	case anim.Translation:
		return d.read(f).T.Array()[d.axis]
	case anim.Scale:
		return d.read(f).Scale().Array()[d.axis]
	default:
		return d.angleNear(f, d.expected(f)) / rig.Degree
	}
}

// angleNear returns the reading of the driver's angle that is nearest to another.
func (d *driver) angleNear(f *eval.Frame, near float64) float64 {
	return anim.XYZ().AnglesNear(d.transform(f).Rotation, anim.UnitAxis(d.axis).Scale(near)).Array()[d.axis]
}

// Guide ties the bone to its driver, and marks on the tie how far through the clip it is.
func (c *action) Guide(f *eval.Frame, s *eval.Sketch) {
	s.Ghost()
	if c.driver == nil {
		return
	}
	target := f.World[c.driver.node].T
	s.Link(target)
	s.Line(inspect.GuideAxis, target, target.Lerp(s.After.T, c.driver.position(f)))
}
