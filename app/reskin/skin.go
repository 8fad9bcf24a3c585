package reskin

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// reskin gives new weights to the parts that have a claimed vertex.
func (e *edit) reskin(m *neutral.Model) error {
	for i := range m.Parts {
		welded := e.survey.welded[i]
		if !slices.ContainsFunc(welded, func(v int32) bool { return e.claims[v].weights != nil }) {
			continue
		}
		if m.Parts[i].Skin < 0 {
			e.bindRigid(m, m.Parts[i].Node)
		}
		part := &m.Parts[i]
		geometry := *part.Geometry
		geometry.Joints, geometry.Weights = slices.Clone(geometry.Joints), slices.Clone(geometry.Weights)
		part.Geometry = &geometry
		w := &weigher{edit: e, geometry: &geometry, skin: &m.Skins[part.Skin], slots: map[int]int{}}
		for slot, joint := range w.skin.Joints {
			w.slots[joint], w.palette = slot, append(w.palette, e.world[joint].Mul(w.skin.InverseBind[slot]))
		}
		for v, number := range welded {
			if claimed := e.claims[number]; claimed.weights != nil {
				w.weigh(v, claimed)
			}
		}
		if len(w.skin.Joints) > math.MaxUint16 {
			return fmt.Errorf("the skin of %q %w", e.source.Skeleton.Label(part.Node), errTooManyJoints)
		}
	}
	return nil
}

var errTooManyJoints = errors.New("would have more joints than a file can hold; use fewer chains")

// bindRigid gives all the parts of a rigid mesh a skin, in which they follow the bone that carried them.
func (e *edit) bindRigid(m *neutral.Model, node int) {
	carrier := node
	for !e.nodes[carrier].Joint && e.nodes[carrier].Parent >= 0 && !e.isKeyed(carrier) {
		carrier = e.nodes[carrier].Parent
	}
	skin, toBind := e.sharedSkin(m, carrier, node)
	if skin < 0 {
		toCarrier, _ := e.world[carrier].Inverse()
		skin, m.Skins = len(m.Skins), append(m.Skins, neutral.Skin{
			Joints: []int{carrier}, InverseBind: []anim.Affine{toCarrier.Mul(e.world[node])},
		})
	}
	slot := uint16(slices.Index(m.Skins[skin].Joints, carrier))
	for i := range m.Parts {
		part := &m.Parts[i]
		if part.Node != node {
			continue
		}
		g := *part.Geometry
		g.Influences, g.Joints = 4, slices.Repeat([]uint16{slot, 0, 0, 0}, part.Vertices())
		g.Weights = slices.Repeat([]float32{1, 0, 0, 0}, part.Vertices())
		if toBind != anim.IdentityAffine() {
			ownShape(&g)
			for v := range g.Vertices() {
				moveVertex(&g, v, toBind)
			}
		}
		part.Geometry, part.Skin = &g, skin
	}
}

// sharedSkin returns a skin that a rigid mesh can join, or -1, and the matrix that takes its vertices to that skin's
// bind pose. Blender and FBX give a bone one bind pose, so a second skin would disturb the first. A mesh that would
// have to turn cannot join, since its tangents would be left behind.
func (e *edit) sharedSkin(m *neutral.Model, carrier, node int) (int, anim.Affine) {
	for i, skin := range m.Skins {
		slot := slices.Index(skin.Joints, carrier)
		if slot < 0 {
			continue
		}
		fromRest, ok := e.world[carrier].Mul(skin.InverseBind[slot]).Inverse()
		toBind := fromRest.Mul(e.world[node])
		if ok && toBind.Det() > 0 && toBind.Rotation().Angle(anim.IdentityQuat()) < 2*rig.Degree {
			return i, toBind
		}
	}
	return -1, anim.IdentityAffine()
}

// isKeyed reports whether some clip moves a node from its rest.
func (e *edit) isKeyed(node int) bool {
	rest := &e.nodes[node].Rest
	for _, clip := range e.source.Clips {
		for i := range clip.Tracks {
			track := &clip.Tracks[i]
			if track.Node != node || track.Path == anim.Weights {
				continue
			}
			for key := range track.Times {
				if track.Path.Distance(track.Key(key), rest.Get(track.Path)) > 1e-4 {
					return true
				}
			}
		}
	}
	return false
}

// weigher rewrites the vertices of one part.
type weigher struct {
	*edit
	geometry *neutral.Geometry
	skin     *neutral.Skin
	// slots has each node's place among the skin's joints, and palette each of those's matrix at rest.
	slots   map[int]int
	palette []anim.Affine
	shares  []share
	// reposed is set once the geometry has its own positions, normals and morphs.
	reposed bool
}

type share struct {
	slot   int
	weight float32
}

func (w *weigher) weigh(vertex int, claimed claim) {
	n := w.geometry.Influences
	joints, weights := w.geometry.Joints[vertex*n:][:n], w.geometry.Weights[vertex*n:][:n]
	before := w.blend(joints, weights)
	w.bind(claimed.by, before)
	left := float32(1)
	w.shares = w.shares[:0]
	for _, s := range claimed.weights.Shares {
		w.shares, left = append(w.shares, share{w.slots[claimed.by.FirstBone+int(s.Node)], s.Weight}), left-s.Weight
	}
	for i, weight := range weights {
		w.shares = append(w.shares, share{int(joints[i]), weight * left})
	}
	slices.SortStableFunc(w.shares, func(a, b share) int { return cmp.Compare(b.weight, a.weight) })
	clear(joints)
	clear(weights)
	const negligible = 1e-3
	sum := 0.0
	for i, s := range w.shares[:4] {
		if s.weight > negligible {
			joints[i], weights[i], sum = uint16(s.slot), s.weight, sum+float64(s.weight)
		}
	}
	neutral.Normalize(weights, sum)
	w.keepAtRest(vertex, before, w.blend(joints, weights))
}

// blend returns the matrix that puts a vertex in the rest pose.
func (w *weigher) blend(joints []uint16, weights []float32) (sum anim.Affine) {
	for i, weight := range weights {
		m, share := &w.palette[joints[i]], float64(weight)
		sum = anim.Affine{
			X: sum.X.AddScaled(m.X, share), Y: sum.Y.AddScaled(m.Y, share), Z: sum.Z.AddScaled(m.Z, share),
			T: sum.T.AddScaled(m.T, share),
		}
	}
	return sum
}

// bind adds a recipe's bones to the skin, unless it has them. They are bound as their parent is, so that the skin
// has one bind pose; if it lacks the parent, as some vertex of the part is.
func (w *weigher) bind(recipe *Applied, otherwise anim.Affine) {
	if _, bound := w.slots[recipe.FirstBone]; bound {
		return
	}
	atRest := otherwise
	if slot, ok := w.slots[recipe.Parent]; ok {
		atRest = w.palette[slot]
	}
	for i := range len(recipe.Chains) * (len(recipe.Chains[0]) - 1) {
		bone := recipe.FirstBone + i
		toBone, _ := w.world[bone].Inverse()
		w.slots[bone], w.palette = len(w.skin.Joints), append(w.palette, atRest)
		w.skin.Joints = append(slices.Clip(w.skin.Joints), bone)
		w.skin.InverseBind = append(slices.Clip(w.skin.InverseBind), toBone.Mul(atRest))
	}
}

// keepAtRest moves a vertex in the bind pose so that it stays put in the rest pose. That is needed only where the two
// differ, as for a skirt that followed a thigh which is bent at rest.
func (w *weigher) keepAtRest(vertex int, before, after anim.Affine) {
	const unseen = 1e-5 // of the character's size
	g := w.geometry
	position := neutral.Vec3At(g.Positions, vertex)
	undo, ok := after.Inverse()
	if !ok || before.Point(position).Dist(after.Point(position)) < unseen*w.source.Skeleton.Size() {
		return
	}
	if !w.reposed {
		w.reposed = true
		ownShape(g)
	}
	moveVertex(g, vertex, undo.Mul(before))
}

// ownShape copies the arrays that [moveVertex] changes.
func ownShape(g *neutral.Geometry) {
	g.Positions, g.Normals, g.Morphs = slices.Clone(g.Positions), slices.Clone(g.Normals), slices.Clone(g.Morphs)
	for i := range g.Morphs {
		g.Morphs[i].Positions = slices.Clone(g.Morphs[i].Positions)
	}
}

// moveVertex applies a matrix that is nearly rigid, but for an even scale.
func moveVertex(g *neutral.Geometry, vertex int, by anim.Affine) {
	neutral.PutVec3(g.Positions[3*vertex:], by.Point(neutral.Vec3At(g.Positions, vertex)))
	if g.Normals != nil {
		if normal := by.Vector(neutral.Vec3At(g.Normals, vertex)).Unit(); normal != (anim.Vec3{}) {
			neutral.PutVec3(g.Normals[3*vertex:], normal)
		}
	}
	for _, morph := range g.Morphs {
		if morph.Positions != nil {
			neutral.PutVec3(morph.Positions[3*vertex:], by.Vector(neutral.Vec3At(morph.Positions, vertex)))
		}
	}
}
