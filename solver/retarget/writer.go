package retarget

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// writer turns the target's poses into tracks, under its real parents and in its own axes and units.
type writer struct {
	m      *Map
	origin anim.Vec3
	times  []float32
	// nodes lists those that are written and all above them, parents first.
	nodes  []int
	stance []anim.Affine
	world  []anim.Affine
	// keys has the translations, rotations and scales of each node that is written.
	keys []*[3]anim.Track
	last []anim.Quat
}

func newWriter(m *Map, origin anim.Vec3, times []float32) *writer {
	t, count := m.Target, len(m.linked)
	w := &writer{
		m: m, origin: origin, times: times, stance: slices.Clone(t.Stance),
		world: make([]anim.Affine, count), keys: make([]*[3]anim.Track, count), last: make([]anim.Quat, count),
	}
	written, needed := m.driven, make([]bool, count)
	if m.twin == nil && t.Root != None {
		written = append(slices.Clip(written), t.Root)
	}
	for _, node := range written {
		w.keys[node], w.last[node] = &[3]anim.Track{}, t.Skeleton.Nodes[node].Rest.Rotation
		for path := range w.keys[node] {
			w.keys[node][path] = anim.Track{Node: node, Path: anim.Path(path), Times: times}
			w.keys[node][path].Values = make([]float32, 0, 4*len(times))
		}
		if m.twin != nil {
			w.stance[node] = m.twin.stance(node)
		}
		for ; node != None && !needed[node]; node = t.Skeleton.Nodes[node].Parent {
			needed[node] = true
		}
	}
	w.nodes = slices.DeleteFunc(slices.Clone(t.Skeleton.Order()), func(node int) bool { return !needed[node] })
	return w
}

// write adds the next frame. Source is the source's own pose in it.
func (w *writer) write(p pose, root joint, source anim.Pose) {
	t := w.m.Target
	for _, node := range w.nodes {
		n, above := &t.Skeleton.Nodes[node], anim.IdentityAffine()
		if n.Parent != None {
			above = w.world[n.Parent]
		}
		local := n.Rest
		if w.keys[node] != nil {
			local = w.localOf(node, above, w.wanted(node, p, root))
			if w.m.twin != nil {
				local.Scale = w.m.twin.scaleOf(node, source)
			}
			w.add(node, local)
		}
		w.world[node] = above.Mul(local.Affine())
	}
}

// wanted returns a node's matrix in the world.
func (w *writer) wanted(node int, p pose, root joint) anim.Affine {
	t := w.m.Target
	if node == t.Root && w.m.twin == nil {
		world := t.Skeleton.RestWorld()[node].Turned(t.Facing.Mul(root.turn).Mul(t.Facing.Inverse()))
		world.T = world.T.Add(t.Facing.Rotate(root.at))
		return world
	}
	world := w.stance[node].Turned(t.Facing.Mul(p[node].turn))
	world.T = t.Facing.Rotate(p[node].at.Add(w.origin))
	return world
}

func (w *writer) localOf(node int, above, world anim.Affine) anim.Transform {
	rest := w.m.Target.Skeleton.Nodes[node].Rest
	undo, invertible := above.Inverse()
	if !invertible {
		return rest
	}
	local := undo.Mul(world).DecomposeLike(rest.Scale)
	local.Rotation, local.Scale = local.Rotation.Near(w.last[node]), rest.Scale
	w.last[node] = local.Rotation
	return local
}

func (w *writer) add(node int, local anim.Transform) {
	keys, t, q, s := w.keys[node], local.Translation, local.Rotation, local.Scale
	keys[anim.Translation].Values = append(keys[anim.Translation].Values, float32(t.X), float32(t.Y), float32(t.Z))
	keys[anim.Rotation].Values = append(
		keys[anim.Rotation].Values,
		float32(q.X),
		float32(q.Y),
		float32(q.Z),
		float32(q.W),
	)
	keys[anim.Scale].Values = append(keys[anim.Scale].Values, float32(s.X), float32(s.Y), float32(s.Z))
}

// tracks returns those that leave the rest pose. One that holds still has a single key.
func (w *writer) tracks() (tracks []anim.Track) {
	const noise = 2e-5
	s := w.m.Target.Skeleton
	for _, node := range w.nodes {
		if w.keys[node] == nil {
			continue
		}
		above := parentWorld(s, node)
		slacks := [3]float64{
			noise * s.Size() / max(above.Y.Len(), 1e-30),
			noise,
			noise * s.Nodes[node].Rest.Scale.Len(),
		}
		for path, track := range w.keys[node] {
			if clipedit.StaysNear(&track, s.Nodes[node].Rest.Get(track.Path), slacks[path]) {
				continue
			}
			if clipedit.StaysNear(&track, track.Key(0), slacks[path]) {
				track.Times, track.Values = track.Times[:1], slices.Clone(track.Values[:track.Width()])
			}
			tracks = append(tracks, track)
		}
	}
	if !slices.ContainsFunc(tracks, func(t anim.Track) bool { return len(t.Times) == len(w.times) }) &&
		len(w.m.driven) > 0 {
		// A clip lasts as long as its keys.
		whole := w.keys[w.m.driven[0]][anim.Rotation]
		return clipedit.Overlay(&anim.Clip{Tracks: tracks}, whole).Tracks
	}
	return tracks
}

// scaleOf returns a node's scale when its match has the one in a pose. Each axis takes that of the nearest.
func (w *twin) scaleOf(node int, source anim.Pose) anim.Vec3 {
	match, scale := w.sources[node], w.target.Skeleton.Nodes[node].Rest.Scale.Array()
	was, now := w.source.Skeleton.Nodes[match].Rest.Scale, source.Local[match].Scale
	if was == now {
		return anim.VecOf(scale)
	}
	toSource := w.source.Reference[match].Rotation().
		Inverse().
		Mul(w.fits[node]).
		Mul(w.target.Reference[node].Rotation())
	for axis, direction := range []anim.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
		nearest := toSource.Rotate(direction).LongAxis()
		if was.Array()[nearest] != 0 {
			scale[axis] *= now.Array()[nearest] / was.Array()[nearest]
		}
	}
	return anim.VecOf(scale)
}
