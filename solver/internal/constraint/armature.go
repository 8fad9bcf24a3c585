package constraint

import (
	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

// skinned is the evaluator of armature.
type skinned struct {
	owner          view
	targets        []deformer
	preserveVolume bool
}

// deformer is a weighted target. It moves the owner as far as it has itself moved from rest, within its armature.
type deformer struct {
	node   int
	weight eval.Number
	armatureRest
}

// armatureRest is a node's rest pose in its armature, which is -1 for the world.
type armatureRest struct {
	armature int
	rest     anim.Affine
}

func (b *binder) armatureRest(node int) armatureRest {
	world := b.Skeleton.RestWorld()
	r := armatureRest{b.Need(armature(b.Skeleton, node)), world[node]}
	if r.armature >= 0 {
		toArmature, _ := world[r.armature].Inverse()
		r.rest = toArmature.Mul(r.rest)
	}
	return r
}

func init() {
	register(func(b *binder, c *rig.Armature) eval.Evaluator {
		e := &skinned{owner: b.ownerInWorld(), preserveVolume: c.UseDeformPreserveVolume}
		for i := range c.Targets {
			target := &c.Targets[i]
			node := b.Graph.Node(target.Target.At(b.Op.Place))
			if node >= 0 {
				e.targets = append(e.targets, deformer{b.ReadWorld(node), b.Number(&target.Weight), b.armatureRest(node)})
			}
		}
		return e
	})
}

func (c *skinned) Apply(f *eval.Frame, influence float64) {
	total := c.totalWeight(f)
	if total <= 0 {
		return
	}
	own := f.World[c.owner.node]
	var linear anim.Affine
	var rigid dualQuat
	for i := range c.targets {
		target := &c.targets[i]
		share := f.Number(target.weight) / total
		if share == 0 {
			continue
		}
		posed, rest := f.World[target.node], f.ParentWorld(target.armature).Mul(target.rest)
		fromRest, _ := rest.Inverse()
		moved := posed.Mul(fromRest).Mul(own)
		if c.preserveVolume { // scale is still blended as matrices, before the rigid motion
			turn := decompose(posed, 1).Rotation.Mul(decompose(rest, 1).Rotation.Inverse())
			motion := anim.Transform{Translation: posed.T.Sub(turn.Rotate(rest.T)), Rotation: turn, Scale: ones()}
			back, _ := motion.Affine().Inverse()
			moved = back.Mul(moved)
			rigid.add(motion, share)
		}
		linear = addScaled(linear, moved, share)
	}
	if c.preserveVolume {
		linear = rigid.affine().Mul(linear)
	}
	c.owner.write(f, c.owner.basisInverse.Mul(linear), influence)
}

func (c *skinned) totalWeight(f *eval.Frame) (total float64) {
	for i := range c.targets {
		total += f.Number(c.targets[i].weight)
	}
	return total
}

// Guide ties the bone to the targets that have weight.
func (c *skinned) Guide(f *eval.Frame, s *eval.Sketch) {
	s.Ghost()
	for i := range c.targets {
		if f.Number(c.targets[i].weight) > 0 {
			s.Link(f.World[c.targets[i].node].T)
		}
	}
}

func addScaled(sum, m anim.Affine, share float64) anim.Affine {
	return anim.Affine{
		X: sum.X.AddScaled(m.X, share), Y: sum.Y.AddScaled(m.Y, share), Z: sum.Z.AddScaled(m.Z, share),
		T: sum.T.AddScaled(m.T, share),
	}
}
