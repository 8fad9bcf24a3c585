package bake

import (
	"context"
	"slices"

	"sinew/bake/internal/surface"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// untouched is the change, in radians or as a share of the model's size, that is only the solver's rounding.
const untouched = 1e-6

// recorder turns poses into tracks, and keeps those that ever differ from a reference.
type recorder struct {
	tracks  []anim.Track
	slack   []float64
	differs []bool
}

func newRecorder(s *anim.Skeleton, nodes []int, frames []float32) *recorder {
	r := &recorder{differs: make([]bool, 3*len(nodes))}
	for _, node := range nodes {
		unit := 1.0
		if parent := s.Nodes[node].Parent; parent >= 0 {
			unit = max(1e-12, surface.Stretch(&s.RestWorld()[parent]))
		}
		for path, width := range []int{anim.Translation: 3, anim.Rotation: 4, anim.Scale: 3} {
			r.tracks = append(r.tracks, anim.Track{
				Node: node, Path: anim.Path(path), Times: frames, Values: make([]float32, 0, width*len(frames)),
			})
		}
		// Undoing a parent's float32 scale leaves more noise than the other two have.
		r.slack = append(r.slack, untouched*s.Size()/unit, untouched, 10*untouched*s.Nodes[node].Rest.Scale.Len())
	}
	return r
}

func (r *recorder) add(pose, reference anim.Pose) {
	for i := range r.tracks {
		t := &r.tracks[i]
		value := pose.Local[t.Node].Get(t.Path)
		t.Append(value)
		r.differs[i] = r.differs[i] || !(t.Path.Distance(value, reference.Local[t.Node].Get(t.Path)) <= r.slack[i])
	}
}

// keep keeps some nodes' tracks, whatever their reference.
func (r *recorder) keep(nodes []int) {
	for i, t := range r.tracks {
		r.differs[i] = r.differs[i] || slices.Contains(nodes, t.Node)
	}
}

func (r *recorder) kept(at samples) (tracks []anim.Track) {
	for i, t := range r.tracks {
		if r.differs[i] {
			tracks = append(tracks, at.track(&t, r.slack[i]))
		}
	}
	return tracks
}

// recordBase returns the motion without the rig. Only a clip has tracks already.
func (m *sampledMotion) recordBase(s *anim.Skeleton, at samples) *anim.Clip {
	if m.motion.Clip >= 0 {
		return m.own
	}
	bones, rest, sampler := newRecorder(s, s.Order(), at.keys), s.RestPose(), m.motion.NewSampler()
	morphs, morphed := make([][]float32, len(s.Nodes)), make([]bool, len(s.Nodes))
	for _, time := range at.times {
		pose := sampler.At(time)
		bones.add(pose, rest)
		for node := range morphs {
			first, end := s.MorphRange(node)
			morphed[node] = morphed[node] || !slices.Equal(pose.Weights[first:end], rest.Weights[first:end])
			for _, weight := range pose.Weights[first:end] {
				morphs[node] = append(morphs[node], float32(weight))
			}
		}
	}
	clip := &anim.Clip{Tracks: bones.kept(at)}
	for node, values := range morphs {
		if morphed[node] {
			track := anim.Track{Node: node, Path: anim.Weights, Times: at.keys, Values: values}
			clip.Tracks = append(clip.Tracks, at.track(&track, 0))
		}
	}
	return clip
}

// solve fills in a motion's clips, with a track for each property that the rig changes.
func (p *prepared) solve(ctx context.Context, m *sampledMotion) error {
	run, err := m.program.Solve(ctx, m.motion, nil)
	if err != nil {
		return err
	}
	var jumps []jump
	finer := m.withOwnFrames()
	if p.holds && (m.motion.Clip < 0 || len(m.program.Driven()) > 0) {
		jumps, err = findJumps(ctx, run, finer)
		if err != nil {
			return err
		}
	}
	at := m.samplesAt(m.times, jumps)
	solved, err := p.recordRig(ctx, m, run, at)
	if err != nil {
		return err
	}
	for _, track := range solved {
		m.changed = append(m.changed, track.Property())
	}
	m.keys, m.base = at.keys, m.recordBase(p.model.Skeleton, at)
	m.exact = clipedit.Overlay(m.base, solved...)
	m.reference = m.exact
	m.skipsFrames = len(finer) > len(m.times)
	if m.skipsFrames {
		at = m.samplesAt(finer, jumps)
		solved, err = p.recordRig(ctx, m, run, at)
		if err != nil {
			return err
		}
		m.reference = clipedit.Overlay(m.recordBase(p.model.Skeleton, at), solved...)
	}
	return p.closeLoop(ctx, m, run)
}

// recordRig returns a track for each property that the rig changes, and notes the motion's shear.
func (p *prepared) recordRig(ctx context.Context, m *sampledMotion, run *solver.Run, at samples) ([]anim.Track, error) {
	driven := m.program.Driven()
	solved := newRecorder(p.model.Skeleton, driven, at.keys)
	// The incoming pose has these bones' keys already, and the source's tracks do not.
	solved.keep(slices.DeleteFunc(m.motion.KeyedBones(), func(node int) bool { return !m.program.ActsAsControl(node) }))
	player, operations := run.NewTracer(func(_, _, _ int) bool { return false }), m.program.Operations()
	for i := 0; i < len(at.times) && len(driven) > 0; i++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		player.Trace(at.times[i])
		solved.add(player.Pose(), anim.Pose{Local: player.Incoming})
		for op := range player.Effects {
			if distance := player.Effects[op].Shear; distance > m.shear.distance {
				m.shear = shear{distance, m.program.Skeleton().Label(operations[op].Node)}
			}
		}
	}
	return solved.kept(at), nil
}

// shear is how far a bone is off for want of the shear that a file cannot hold.
type shear struct {
	distance float64
	bone     string
}
