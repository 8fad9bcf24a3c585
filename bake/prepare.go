package bake

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"sinew/assets/neutral"
	"sinew/bake/internal/reduce"
	"sinew/bake/internal/surface"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/parallel"
	"sinew/solver/rig"
)

// prepared is all of a bake that does not depend on the tolerance. It is read-only once made.
type prepared struct {
	source   *neutral.Model
	program  *solver.Program
	settings rig.Export
	profile  *profile
	// holds is set if any motion may hold a pose and then jump.
	holds bool

	// model is the source, less what a level of detail removed. Everything below has its node numbers.
	model   *neutral.Model
	motions []*sampledMotion
	// driven lists the nodes that the rig moves, and written marks those whose tracks go in the file.
	driven  []int
	written []bool
	// saved marks, by the source's numbers, the bones that would be removed had they or one below them not been named.
	saved []bool
	// sockets lists, by the source's numbers, the nodes that no step may remove.
	sockets []int
	// game is nil without a game skeleton.
	game *GameSkeleton
	// renumberings leads from the source's node numbers to the model's, one step of detail at a time.
	renumberings []neutral.NodeMap
	// spare marks the properties that no clip moves from rest.
	spare            map[anim.Property]bool
	live             liveSprings
	losses           []Loss
	body             func() *reduce.Body
	defaultTolerance func() float64
}

// Cache keeps the solved samples of the last bake, so that one which differs only in its tolerance
// or format need not solve again. Its zero value is empty, and goroutines may share it.
type Cache struct {
	mutex sync.Mutex
	rig   *rig.Rig
	last  *prepared
}

// prepare returns the samples for a bake. The cache may be nil.
func (c *Cache) prepare(
	ctx context.Context, model *neutral.Model, r *rig.Rig, settings rig.Export, done func(share float64),
) (*prepared, error) {
	if r == nil {
		r = rig.New()
	}
	// Saved settings that have been overridden must not be held against the model.
	saved := *r
	saved.Export = rig.Default[rig.Export]()
	saved.Export.CloseLoops = settings.CloseLoops // the solver does that
	asked := rig.New()
	asked.Export = rig.Copy(settings)
	if err := asked.Validate(); err != nil {
		return nil, err
	}
	asked.Export.Tolerance = 0
	if c == nil {
		return prepareExport(ctx, model, &saved, asked.Export, done)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.last != nil && c.last.source == model && c.rig.Equal(&saved) && rig.Same(c.last.settings, asked.Export) {
		done(1)
		return c.last, nil
	}
	p, err := prepareExport(ctx, model, &saved, asked.Export, done)
	if err == nil {
		c.rig, c.last = saved.Clone(), p
	}
	return p, err
}

func prepare(
	ctx context.Context, model *neutral.Model, r *rig.Rig, settings rig.Export, done func(share float64),
) (*prepared, error) {
	program, err := solver.CompileOn(model.Terrain, model.Skeleton, model.Clips, r)
	if err != nil {
		return nil, err
	}
	p := &prepared{
		source: model, program: program, settings: settings, profile: profiles[settings.Profile], model: model,
	}
	p.holds = hasHolds(model.Clips, r)
	p.body = sync.OnceValue(func() *reduce.Body { return reduce.NewBody(surface.New(p.model)) })
	p.defaultTolerance = sync.OnceValue(func() float64 { return DefaultTolerance(model) })
	if err := p.chooseSockets(); err != nil {
		return nil, err
	}
	if err := p.chooseBones(); err != nil {
		return nil, err
	}
	if err := p.sampleMotions(ctx, done); err != nil {
		return nil, err
	}
	p.keyBakedEverywhere()
	if err := p.lowerDetail(ctx); err != nil {
		return nil, err
	}
	if err := p.placeRootMotion(ctx); err != nil {
		return nil, err
	}
	p.findSpare()
	p.keyMovedEverywhere()
	return p, nil
}

func (p *prepared) sampleMotions(ctx context.Context, done func(share float64)) error {
	if err := p.chooseMotions(ctx); err != nil {
		return err
	}
	return parallel.Each(ctx, len(p.motions), func(ctx context.Context, i int) error {
		defer done(1 / float64(len(p.motions)))
		return p.sample(ctx, p.motions[i])
	})
}

func (p *prepared) tolerance(asked float64) float64 {
	if asked < 0 {
		return p.defaultTolerance()
	}
	return asked
}

// chooseBones settles whose tracks are written. A name that saves a bone from removal does not limit the others.
func (p *prepared) chooseBones() error {
	s, doomed := p.model.Skeleton, p.removableBones()
	p.written, p.saved = make([]bool, len(s.Nodes)), make([]bool, len(s.Nodes))
	limited := false
	named, err := s.FindAll(p.settings.Bones)
	if err != nil {
		return err
	}
	for _, node := range named {
		p.written[node], limited = true, limited || !doomed[node]
		for ; node >= 0 && doomed[node]; node = s.Nodes[node].Parent {
			p.saved[node] = true
		}
	}
	spreadDown(s, p.written)
	for node := range p.written {
		p.written[node] = p.written[node] || p.saved[node] || !limited
	}
	return nil
}

// spreadDown marks every node below a marked one.
func spreadDown(s *anim.Skeleton, marks []bool) {
	for _, node := range s.Order() {
		if parent := s.Nodes[node].Parent; parent >= 0 && marks[parent] {
			marks[node] = true
		}
	}
}

func (p *prepared) chooseMotions(ctx context.Context) error {
	motions, err := p.program.FindMotions(p.settings.Clips)
	if err != nil {
		return err
	}
	if motions == nil {
		motions = slices.DeleteFunc(slices.Clone(p.program.Motions()), (*solver.Motion).Superseded)
		motions = slices.DeleteFunc(motions, (*solver.Motion).PreviewOnly)
	}
	forClips, err := p.programForClips()
	if err != nil {
		return err
	}
	for _, motion := range motions {
		m := &sampledMotion{program: forClips, unsolved: motion.OnlyFeedsAction()}
		if motion.IsTake() {
			m.program = p.program
		}
		m.motion = m.program.Motions()[slices.Index(p.program.Motions(), motion)]
		p.motions = append(p.motions, m)
	}
	// Finding a clip's loop is real work. Errors wait, so that the first clip's is always the one that is told.
	faults := make([]error, len(motions))
	if err := parallel.Each(ctx, len(motions), func(_ context.Context, i int) error {
		faults[i] = p.schedule(p.motions[i])
		return nil
	}); err != nil {
		return err
	}
	taken := map[string]bool{}
	for i, m := range p.motions {
		if faults[i] != nil {
			return fmt.Errorf("clip %q: %w", m.motion.Label, faults[i])
		}
		m.name = p.profile.clipName(m, slices.Index(m.program.Motions(), m.motion), taken)
	}
	return nil
}

// keyBakedEverywhere gives every clip a track for each property that the rig changes in any.
// Some engines leave an unkeyed bone as the last clip left it.
func (p *prepared) keyBakedEverywhere() {
	var changed []anim.Property
	for _, m := range p.motions {
		changed = append(changed, m.changed...)
	}
	slices.SortFunc(changed, func(a, b anim.Property) int { return 4*(a.Node-b.Node) + int(a.Path) - int(b.Path) })
	changed = slices.Compact(changed)
	for _, property := range changed {
		if !slices.Contains(p.driven, property.Node) {
			p.driven = append(p.driven, property.Node)
		}
	}
	for _, m := range p.motions {
		p.holdUnkeyed(m, changed)
	}
}

// findSpare looks at the clips that are not baked too, which may be exported another time.
func (p *prepared) findSpare() {
	clips := slices.Clone(p.model.Clips)
	for _, m := range p.motions {
		clips = append(clips, m.exact)
	}
	p.spare = map[anim.Property]bool{}
	for _, clip := range clips {
		for i := range clip.Tracks {
			t := &clip.Tracks[i]
			property := t.Property()
			if spare, seen := p.spare[property]; t.Path != anim.Weights && (spare || !seen) {
				p.spare[property] = clipedit.StaysNear(t, p.model.Skeleton.Nodes[t.Node].Rest.Get(t.Path),
					clipedit.Noise)
			}
		}
	}
}

// keyMovedEverywhere holds at rest, in each clip, what only other clips move, if the engine would not.
func (p *prepared) keyMovedEverywhere() {
	if !p.profile.keepsLastPose || p.settings.Additive {
		return
	}
	var moved []anim.Property
	for node := range p.model.Skeleton.Nodes {
		for _, path := range [...]anim.Path{anim.Translation, anim.Rotation, anim.Scale} {
			property := anim.Property{Node: node, Path: path}
			if spare, keyed := p.spare[property]; keyed && !spare {
				moved = append(moved, property)
			}
		}
	}
	for _, m := range p.motions {
		p.holdUnkeyed(m, moved)
	}
}

// holdUnkeyed gives a motion a track at rest for each of some properties that it has none for.
func (p *prepared) holdUnkeyed(m *sampledMotion, properties []anim.Property) {
	var missing []anim.Track
	own := m.exact.ByProperty()
	for _, property := range properties {
		if own.Find(property) == nil && !m.unsolved {
			missing = append(missing, clipedit.RestTrack(p.model.Skeleton, property, m.frames[0]))
		}
	}
	m.exact = clipedit.Overlay(m.exact, missing...)
}
