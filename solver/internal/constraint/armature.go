package constraint

import (
	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

// skinned is the evaluator of armature.
type skinned struct {
	*rig.Armature
	owner   view
	atRest  armatureRest
	targets []deformer
}

// deformer is a weighted target. It moves the owner as far as it has itself moved from rest, within its armature.
type deformer struct {
	node   int
	weight eval.Number
	armatureRest
}

func init() {
	register(func(b *binder, c *rig.Armature) eval.Evaluator {
		e := &skinned{Armature: c, owner: b.ownerInWorld(), atRest: b.armatureRest(b.Owner)}
		for i := range c.Targets {
			target := &c.Targets[i]
			node := b.Graph.Node(target.Target.At(b.Op.Place))
			if node >= 0 {
				weight := b.Number(&target.Weight)
				e.targets = append(e.targets, deformer{b.ReadWorld(node), weight, b.armatureRest(node)})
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
	pivot := own.T
	if !c.UseCurrentLocation {
		pivot = c.atRest.world(f).T
	}
	var linear anim.Affine
	var rigid dualQuat
	for i := range c.targets {
		target := &c.targets[i]
		share := f.Number(target.weight) / total
		if share == 0 {
			continue
		}
		posed, rest := f.World[target.node], target.world(f)
		fromRest, _ := rest.Inverse()
		motion := posed.Mul(fromRest)
		if c.UseDeformPreserveVolume {
			// The rigid part takes the pivot all the way. What is left is scale about it, blended as matrices.
			turn := decompose(posed, 1).Rotation.Mul(decompose(rest, 1).Rotation.Inverse())
			rigid.add(turn, motion.Point(pivot).Sub(turn.Rotate(pivot)), share)
			motion = motion.Turned(turn.Inverse())
			motion.T = pivot.Sub(motion.Vector(pivot))
		}
		linear = addScaled(linear, motion, share)
	}
	if c.UseDeformPreserveVolume {
		linear = rigid.affine().Mul(linear)
	}
	c.owner.write(f, c.owner.basisInverse.Mul(linear).Mul(own), influence)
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
