package plant

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/footing"
	"sinew/solver/internal/motion"
)

// gaitRate is how many times a second feet are looked at.
const gaitRate = 60

// Foot is what gait analysis needs to know of a limb.
type Foot struct {
	Node  int
	sole  footing.Sole
	grips bool
	// Length is the limb's, at rest.
	Length float64
}

// Footfalls is a motion's footfalls, for each of the analyzer's feet.
type Footfalls struct {
	footing.Gait
	timing   anim.Timing
	interval float64 // seconds
}

// At returns a foot's contact, and how far it has to go before it lands.
func (s *Footfalls) At(foot int, time float64) (contact, remaining float64) {
	time, _ = s.timing.Wrap(time)
	return s.Feet[foot].At((time-s.timing.Start)/s.interval, s.timing.Loop != anim.OneShot)
}

func (s *Footfalls) spans(down []bool) []inspect.Interval {
	var intervals []inspect.Interval
	for _, run := range footing.Runs(down, true, s.timing.Loop != anim.OneShot) {
		intervals = append(intervals, s.span(run))
	}
	return intervals
}

func (s *Footfalls) span(run footing.Run) inspect.Interval {
	return inspect.Interval{
		Start: s.timing.Start + float64(run.First)*s.interval, End: s.timing.Start + float64(run.End)*s.interval,
	}
}

// GaitAnalyzer finds when the feet of one compiled rig are down.
type GaitAnalyzer struct {
	// Feet lists the planted limbs in their order, or else the character's legs.
	Feet func() []Foot

	graph    *eval.Graph
	planting *Stage // nil if the rig plants nothing
	cache    *FootfallCache
}

// FootfallCache keeps the footfalls of one character's clips across edits to the rig. The zero value is empty.
type FootfallCache struct {
	entries sync.Map // footfallKey to func() *Footfalls
}

// footfallKey is all that a clip's footfalls depend on.
type footfallKey struct {
	playback *anim.Playback
	feet     string
}

// NewGaitAnalyzer takes a graph's planting, or nil if it has none.
func NewGaitAnalyzer(g *eval.Graph, e *Stage, cache *FootfallCache) *GaitAnalyzer {
	a := &GaitAnalyzer{graph: g, planting: e, cache: cache}
	a.Feet = sync.OnceValue(a.findFeet)
	return a
}

// Gait reports a source's footfalls.
func (a *GaitAnalyzer) Gait(source eval.Source, s *Footfalls) *inspect.Gait {
	gait := &inspect.Gait{Velocity: anim.Vec3{}.Sub(s.Belt)}
	for _, i := range a.feetInUse(source) {
		gait.Feet = append(gait.Feet, inspect.FootContacts{Node: a.Feet()[i].Node, Contacts: s.spans(s.Feet[i].Down)})
	}
	return gait
}

// feetInUse lists the feet, less those whose plant has no influence on this motion.
func (a *GaitAnalyzer) feetInUse(m eval.Source) []int {
	const looks = 16
	timing, sampler := m.Timing(), m.NewSampler()
	var used []int
	f := a.graph.NewFrame()
	for look := range looks + 1 {
		sampler.Sample(timing.Start+timing.Period()*float64(look)/looks, f.Pose, nil)
		for i := range a.Feet() {
			if a.planting == nil || a.planting.legs[i].op.InfluenceIn(f) > 0 {
				used = append(used, i)
			}
		}
	}
	slices.Sort(used)
	return slices.Compact(used)
}

func (a *GaitAnalyzer) findFeet() []Foot {
	var feet []Foot
	if a.planting != nil {
		for _, leg := range a.planting.legs {
			feet = append(feet, leg.Foot)
		}
		return feet
	}
	for _, known := range a.graph.Character.Body().Legs {
		feet = append(feet, footOf(a.graph, limbOf(a.graph, known), false))
	}
	return feet
}

// OfClip is [GaitAnalyzer.Analyze] for a clip, worked out once.
func (a *GaitAnalyzer) OfClip(clip *motion.Clip) *Footfalls {
	analyze := sync.OnceValue(func() *Footfalls { return a.Analyze(clip.NewSampler(), clip.Timing()) })
	once, _ := a.cache.entries.LoadOrStore(footfallKey{clip.Playback(), fmt.Sprint(a.Feet())}, analyze)
	return once.(func() *Footfalls)()
}

// Analyze finds the footfalls in some poses, against a level floor.
func (a *GaitAnalyzer) Analyze(source eval.Sampler, timing anim.Timing) *Footfalls {
	s, feet := a.graph.Skeleton, a.Feet()
	steps := max(1, int(math.Round(timing.Period()*gaitRate)))
	r := footing.Samples{Interval: max(timing.Period(), 1e-6) / float64(steps), Loop: timing.Loop != anim.OneShot}
	hips := a.graph.Character.Body().Hips
	for _, foot := range feet {
		rest := foot.sole.Print(s.RestWorld())
		r.Feet = append(r.Feet, footing.Path{Floor: max(rest[rest.Lowest()].Y, 0), Grips: foot.grips})
		r.Leg += foot.Length / float64(len(feet))
	}
	f := a.graph.NewFrame()
	for i := 0; i <= steps && len(feet) > 0; i++ {
		source.Sample(timing.Start+timing.Period()*float64(i)/float64(steps), f.Pose, nil)
		s.ToWorld(f.World, f.Local)
		r.Body = append(r.Body, f.ParentWorld(hips).T)
		for k := range feet {
			r.Feet[k].Prints = append(r.Feet[k].Prints, feet[k].sole.Print(f.World))
		}
	}
	return &Footfalls{r.Analyze(), timing, r.Interval}
}
