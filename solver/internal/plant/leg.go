package plant

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/footing"
	"sinew/solver/internal/ik"
	"sinew/solver/rig"
)

// plantedLimb is the evaluator of plant. A [footing.Stance] decides where the foot goes, influence
// included, and this takes it there.
type plantedLimb struct {
	chain
	Foot
	skeleton *anim.Skeleton
	planting *Stage
	op       *eval.Operation
	index    int // among the planted limbs
	leg      footing.Leg
	limits   *ik.Chain // nil unless the rig limits its joints
	grip     []footing.SkinPoint

	lock                                     bool
	tilt, body, pitch, spineWeight           eval.Number
	blendTime, speed, maxCorrection, maxTilt eval.Number
}

// capture describes the limb as the frame has it.
func (e *plantedLimb) capture(f *eval.Frame, dst *footing.Limb) {
	own := e.planting.graph.Layout.Feet[e.index]
	*dst = footing.Limb{
		Hip: f.World[e.bones[0]].T, Ankle: e.tip(e.skeleton, f.World), Length: e.span(e.skeleton, f.World),
		Rotation: f.World[e.Node].Rotation(), Print: e.sole.Print(f.World), Grip: dst.Grip[:0],
		Down: f.Pose.Channels[own.Contact] >= 0.5, Remaining: max(f.Pose.Channels[own.Remaining], 0),
		Lock: e.lock, Influence: e.op.InfluenceIn(f), Tilt: f.Number(e.tilt), Body: f.Number(e.body),
		Pitch: f.Number(e.pitch), BlendTime: f.Number(e.blendTime), Speed: f.Number(e.speed),
		MaxCorrection: f.Number(e.maxCorrection), MaxTilt: f.Number(e.maxTilt) * rig.Degree,
	}
	if e.planting.body < 0 {
		dst.Body, dst.Pitch = 0, 0
	}
	for _, point := range e.grip {
		dst.Grip = append(dst.Grip, f.World[point.Node].Point(point.At))
	}
}

// Apply moves the body, with the feet that do not hang from it, and bends the spine.
func (e *Stage) Apply(f *eval.Frame, _ float64) {
	if c := f.Corrections[len(e.legs)]; c != (footing.Correction{}) && e.body >= 0 {
		for _, node := range e.loose {
			e.move(f, node, footing.Correction{
				Rotation: c.Rotation, Translation: c.Carry(f.World[e.body].T, f.World[node].T),
			})
		}
		e.move(f, e.body, c)
	}
	if len(e.spine) > 0 {
		e.bendSpine(f)
	}
}

// move turns a node about its head and shifts it, in the world.
func (e *Stage) move(f *eval.Frame, node int, c footing.Correction) {
	parent := f.ParentWorld(e.skeleton.Nodes[node].Parent)
	into, ok := parent.Inverse()
	if !ok {
		return
	}
	local := f.Local[node]
	axis := into.Vector(c.Rotation).Unit().Scale(math.Copysign(c.Rotation.Len(), parent.Det()))
	local.Translation = local.Translation.Add(into.Vector(c.Translation))
	local.Rotation = anim.Exp(axis).Mul(local.Rotation)
	f.Blend(node, local, 1)
}

// bendSpine takes the shoulders part of the way that the hands still have to go.
func (e *Stage) bendSpine(f *eval.Frame) {
	const furthest = 30 * rig.Degree
	clear(f.Drift)
	e.skeleton.UpdateWorld(f.World, f.Local, e.reach)
	var turn anim.Vec3
	var inertia float64
	for i, leg := range e.legs {
		if leg.grips && e.skeleton.Below(leg.bones[0], e.spine[0]) {
			arm := f.World[leg.bones[0]].T.Sub(f.World[e.spine[0]].T)
			turn = turn.AddScaled(arm.Cross(f.Corrections[i].Translation), f.Number(leg.spineWeight))
			inertia += arm.Dot(arm)
		}
	}
	if turn == (anim.Vec3{}) {
		return
	}
	turn = turn.Unit().Scale(min(turn.Len()/inertia, furthest) / float64(len(e.spine)))
	e.addTips(f, -1)
	for _, bone := range e.spine {
		e.move(f, bone, footing.Correction{Rotation: turn})
	}
	e.skeleton.UpdateWorld(f.World, f.Local, e.reach)
	e.addTips(f, 1)
}

func (e *Stage) addTips(f *eval.Frame, sign float64) {
	for i, leg := range e.legs {
		if leg.grips {
			f.Drift[i] = f.Drift[i].AddScaled(leg.tip(e.skeleton, f.World), sign)
		}
	}
}

func (e *plantedLimb) Apply(f *eval.Frame, _ float64) {
	c := f.Corrections[e.index]
	c.Translation = c.Translation.Sub(f.Drift[e.index])
	if c == (footing.Correction{}) {
		return
	}
	above, ankle := f.ParentWorld(e.skeleton.Nodes[e.bones[0]].Parent), e.tip(e.skeleton, f.World)
	intoChain, ok := above.Inverse()
	intoLast, lastOK := f.World[e.last()].Inverse()
	if !ok || !lastOK {
		return
	}
	target := intoChain.Point(ankle.Add(c.Translation))
	e.leg.Reach(f.Local, &f.Limb, f.Knees, intoLast.Point(ankle), target)
	if e.limits != nil {
		e.limits.Solve(&f.Limb, ik.Goal{Target: target})
		for i, bone := range e.bones {
			f.Blend(bone, f.Limb.Local[i], 1)
		}
	}
	if e.end < 0 {
		return
	}
	if e.skeleton.Nodes[e.end].Parent != e.last() {
		c.Translation = above.Point(f.Limb.End()).Sub(ankle)
		e.planting.move(f, e.end, c)
	} else if into, ok := above.Mul(f.Limb.World(len(e.bones) - 1)).Inverse(); ok {
		local := f.Local[e.end]
		local.Rotation = into.Mul(f.World[e.end].Turned(anim.Exp(c.Rotation))).DecomposeLike(local.Scale).Rotation
		f.Blend(e.end, local, 1)
	}
}

// Guide shows the ground that the limb goes by, filled while it is in contact, and its correction.
func (e *plantedLimb) Guide(f *eval.Frame, s *eval.Sketch) {
	if e.op.InfluenceIn(f) == 0 {
		return
	}
	ankle := e.tip(e.skeleton, f.World)
	surface := e.planting.ground.Nearest(ankle)
	if !e.grips {
		surface = e.planting.ground.Under(ankle)
	}
	s.Dashed(inspect.GuideTarget, ankle, surface.Point)
	s.Point(inspect.GuideTarget, surface.Point)
	spoke := surface.Normal.Perpendicular().Scale(e.Length / 6)
	lifted := surface.Point.AddScaled(surface.Normal, e.Length/200)
	if f.Pose.Channels[e.planting.graph.Layout.Feet[e.index].Contact] >= 0.5 {
		s.Fan(inspect.GuidePlane, lifted, surface.Normal, spoke, 0, 2*math.Pi)
	} else {
		s.Arc(inspect.GuidePlane, lifted, surface.Normal, spoke, 0, 2*math.Pi)
	}
	s.Ghost()
}
