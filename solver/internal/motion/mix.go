package motion

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

// longestMix is in seconds, and far above real use.
const longestMix = 3600

// Mix is one of the rig's mixes: layers, over a sequence or a blend space.
type Mix struct {
	eval.Source
	// Settings is what the rig says of it, and Strips is when each strip of its sequence plays.
	Settings *rig.Mix
	Strips   []inspect.StripTime
}

// mixer binds the parts of one mix.
type mixer struct {
	graph  *eval.Graph
	mix    *rig.Mix
	find   func(name string) (eval.Source, error)
	strips []inspect.StripTime
}

// NewMix binds a mix to the sources that find gives it.
func NewMix(g *eval.Graph, mix *rig.Mix, mode anim.LoopMode, find func(string) (eval.Source, error)) (*Mix, error) {
	x := &mixer{graph: g, mix: mix, find: find}
	base, err := x.base()
	if err != nil {
		return nil, err
	}
	layers, err := x.layers()
	if err != nil {
		return nil, err
	}
	if base != nil {
		layers = slices.Insert(layers, 0, layer{motion: base, weight: 1, speed: 1})
	}
	m := x.layered(layers, mix.Sync, mix.Length, mode)
	if length := m.Timing().End; length > longestMix {
		return nil, fmt.Errorf("it would be %.0f s long, and the limit is %d s; raise its speeds, or give it a length",
			length, longestMix)
	}
	return &Mix{m, mix, x.strips}, nil
}

// base returns what lies under the layers: the sequence, the blend space, or nil.
func (x *mixer) base() (eval.Source, error) {
	if len(x.mix.Sequence) > 0 {
		return x.sequence()
	}
	space := x.mix.BlendSpace
	points := slices.SortedStableFunc(slices.Values(space.Clips), func(a, b rig.BlendPoint) int {
		return cmp.Compare(a.Speed, b.Speed)
	})
	var layers []layer
	for i, point := range points {
		motion, err := x.find(point.Clip)
		if err != nil {
			return nil, err
		}
		switch {
		case i == 0 || space.Speed >= point.Speed:
			layers = []layer{{motion: motion, weight: 1, speed: 1}}
		case space.Speed > points[i-1].Speed:
			layers = append(layers, layer{
				motion: motion, weight: (space.Speed - points[i-1].Speed) / (point.Speed - points[i-1].Speed), speed: 1,
			})
		}
	}
	if layers == nil {
		return nil, nil
	}
	return x.layered(layers, true, 0, LoopMode(x.graph.Rig, &rig.ClipSettings{})), nil
}

// layered returns a source that plays some layers. A length of 0 is worked out from them.
func (x *mixer) layered(layers []layer, synced bool, length float64, mode anim.LoopMode) eval.Source {
	length = cmp.Or(length, layersLength(layers, synced))
	timing, repeats := anim.Timing{End: length}, length > 0
	for i := range layers {
		l := &layers[i]
		own := l.motion.Timing()
		timing.Rate = max(timing.Rate, own.Rate)
		if own.Period() == 0 || length == 0 {
			continue
		}
		cycles := length * l.speed / own.Period()
		if synced {
			cycles = 1
		} else if x.mix.FitLoops && own.Loop != anim.OneShot {
			cycles = max(1, math.Round(cycles))
		}
		l.speed = cycles * own.Period() / length
		if l.weight > 0 && !covered(layers[i+1:]) {
			repeats = repeats && own.Loop != anim.OneShot && math.Abs(cycles-math.Round(cycles)) < 1e-3
		}
	}
	timing.Rate = cmp.Or(timing.Rate, 30)
	if length > 0 && (mode == anim.ForceLoop || mode == anim.GuessLoop && repeats) {
		timing.Loop = anim.ClosedLoop
	}
	aligned := sync.OnceValue(func() []layer {
		if synced && x.mix.Footfalls {
			return alignFootfalls(x.graph, layers)
		}
		return layers
	})
	return &composite{
		timing: timing,
		build:  func() eval.Sampler { return newLayerSampler(x.graph, aligned(), timing, repeats) },
		events: func(of EventsOf) []anim.Event { return layerEvents(x.graph, aligned(), length, of) },
	}
}

// composite is a source that is made of others.
type composite struct {
	timing anim.Timing
	build  func() eval.Sampler
	events func(EventsOf) []anim.Event
}

func (c *composite) Timing() anim.Timing      { return c.timing }
func (c *composite) NewSampler() eval.Sampler { return c.build() }

// covered reports whether any of some layers hides all that is below it.
func covered(above []layer) bool {
	return slices.ContainsFunc(above, func(l layer) bool { return l.weight == 1 && l.leads() })
}

// layersLength blends the lengths of synced layers, and otherwise takes the longest.
func layersLength(layers []layer, synced bool) float64 {
	length := 0.0
	for _, l := range layers {
		switch own := l.motion.Timing().Period() / l.speed; {
		case own == 0: // a pose has no pace to give
		case length == 0:
			length = own
		case !synced:
			length = max(length, own)
		case l.leads():
			length += (own - length) * l.weight
		}
	}
	return length
}
