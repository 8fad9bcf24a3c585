package figure

import (
	"math"

	"sinew/assets/demo/internal/shape"
	"sinew/solver/anim"
)

const beltY = 0.612

// level is a ring around the spine.
func level(y, width, depth float64) shape.Ring { return ring(vec(0, y, 0.004), width, depth) }

// torsoSkin follows the spine, and lets the thighs lift the tunic's skirt.
func (b *builder) torsoSkin(v *shape.Vertex) shape.Skin {
	thighs := shape.Rigid(b.Sides[1].Thigh).Mix(shape.Rigid(b.Sides[0].Thigh), shape.Ease(-0.07, 0.07, v.Pos.X))
	lift := shape.Ease(0.59, 0.46, v.Pos.Y) * shape.Lerp(0.45, 0.85, shape.Ease(-0.1, 0.08, v.Pos.Z))
	return b.limb(0.065, b.Hips, b.Spine, b.Chest)(v).Mix(thighs, lift)
}

func (b *builder) addTunic() {
	tunic := shape.Tube{Across: left, Axis: up, Sides: 24, Steps: 2, Rings: []shape.Ring{
		level(0.51, 0.12, 0.08), level(0.482, 0.158, 0.118), level(0.505, 0.16, 0.12), level(0.56, 0.138, 0.107),
		level(beltY, 0.117, 0.096), level(0.67, 0.123, 0.102), level(0.75, 0.127, 0.104), level(0.82, 0.132, 0.096),
		level(0.872, 0.122, 0.075), level(0.91, 0.05, 0.045),
	}}.Mesh()
	offStrap := func(v *shape.Vertex) float64 { return v.Pos.Sub(vec(0, 0.765, 0)).Dot(vec(0.8, 0.6, 0)) }
	strap := tunic.Clip(func(v *shape.Vertex) float64 { return offStrap(v) - 0.016 }).
		Clip(func(v *shape.Vertex) float64 { return -offStrap(v) - 0.016 }).
		Clip(func(v *shape.Vertex) float64 { return beltY - v.Pos.Y })
	b.hide.Add(strap.Inflate(0.004).Fill(leather).Bind(b.torsoSkin))

	tunic.Fill(linen).Shade(linenShade, func(v *shape.Vertex) float64 {
		return 0.7 * shape.Ease(0.08, 0, math.Abs(v.Pos.Y-beltY))
	})
	tunic.Paint(teal, func(v *shape.Vertex) float64 { return v.V - 0.245 })
	seat := shape.Blob(vec(0, 0.52, 0), vec(0.115, 0.075, 0.08), 1, 10).Fill(navy)
	b.cloth.Add(tunic.Bind(b.torsoSkin), seat.Attach(b.Hips))
}

func (b *builder) addBelt() {
	belt := shape.Tube{Across: left, Axis: up, Sides: 24, Steps: 1, Rings: []shape.Ring{
		level(beltY-0.023, 0.12, 0.096), level(beltY-0.02, 0.131, 0.108), level(beltY+0.02, 0.128, 0.107),
		level(beltY+0.023, 0.114, 0.094),
	}}.Mesh().Fill(darkBrown)
	pouchAt := vec(0.102, 0.584, 0.088)
	turned := func(m *shape.Mesh) *shape.Mesh {
		turn := anim.AxisAngle(up, 0.7).Mul(anim.AxisAngle(left, -0.25))
		return m.Each(func(v *shape.Vertex) {
			v.Pos, v.Normal = pouchAt.Add(turn.Rotate(v.Pos)), turn.Rotate(v.Normal)
		})
	}
	pouch := shape.Blob(anim.Vec3{}, vec(0.038, 0.04, 0.024), 0.6, 12).Fill(leather).
		Add(shape.Blob(vec(0, 0.021, 0.003), vec(0.041, 0.024, 0.026), 0.6, 12).Fill(tan))
	b.hide.Add(belt.Bind(b.torsoSkin), turned(pouch).Attach(b.Hips))

	buckle := shape.Hoop(forward, 0.006, 16, 6, func(angle float64) anim.Vec3 {
		x, y := math.Sincos(angle)
		square := math.Pow(x*x*x*x+y*y*y*y, -0.25)
		return vec(0.027*x*square, beltY+0.023*y*square, 0.113)
	})
	stud := shape.Blob(vec(0, 0.004, 0.029), vec(0.007, 0.007, 0.004), 1, 6)
	b.metal.Add(buckle.Fill(saffron).Bind(b.torsoSkin), turned(stud).Fill(saffron).Attach(b.Hips))
}

// round is a circular ring a fraction t along a bone.
func round(bone *Bone, t, radius float64) shape.Ring { return ring(bone.along(t), radius, radius) }

// sleeve is a tube whose rings all face along one bone.
func sleeve(bone *Bone, sides int, rings ...shape.Ring) *shape.Mesh {
	return shape.Tube{Across: forward, Axis: bone.direction(), Sides: sides, Steps: 2, Rings: rings}.Mesh()
}

func (b *builder) addArms() {
	side := &b.Sides[0]
	upper, fore := &b.Bones[side.UpperArm], &b.Bones[side.Forearm]
	skin := b.limb(0.04, side.Shoulder, side.UpperArm, side.Forearm)
	arm := shape.Tube{Across: forward, Sides: 10, Steps: 2, Rings: []shape.Ring{
		round(upper, 0.3, 0.036), round(upper, 0.7, 0.034), round(fore, 0, 0.031), round(fore, 0.3, 0.034),
		round(fore, 0.7, 0.03),
	}}.Mesh().Fill(orange)
	b.fur.Add(arm.Bind(skin).Mirror(b.opposite))

	shirt := sleeve(upper, 12,
		round(upper, -0.25, 0), round(upper, -0.16, 0.03), round(upper, 0.07, 0.045),
		round(upper, 0.4, 0.049), round(upper, 0.6, 0.05), round(upper, 0.6, 0.03),
	).Fill(linen).Paint(teal, func(v *shape.Vertex) float64 { return 0.68 - v.V })
	b.cloth.Add(shirt.Bind(skin).Mirror(b.opposite))
}

func (b *builder) addGloves() {
	side := &b.Sides[0]
	fore, hand := &b.Bones[side.Forearm], &b.Bones[side.Hand]
	glove := sleeve(fore, 12,
		round(fore, 0.5, 0.028), round(fore, 0.44, 0.048), round(fore, 0.6, 0.045), round(fore, 0.95, 0.03),
		ring(hand.along(0.4), 0.042, 0.026), ring(hand.along(0.9), 0.045, 0.022), ring(hand.along(1.18), 0, 0),
	).Fill(leather).Paint(tan, func(v *shape.Vertex) float64 { return v.V - 0.3 }).
		Bind(b.limb(0.025, side.Forearm, side.Hand))
	for _, digit := range append([][]int{side.Thumb}, side.Fingers...) {
		base, end := &b.Bones[digit[0]], &b.Bones[digit[1]]
		finger := shape.Tube{Across: base.Rotation.Rotate(left), Sides: 8, Steps: 1, Rings: []shape.Ring{
			round(base, -0.5, 0.014), round(base, 0.1, 0.0165), round(base, 0.6, 0.016), round(end, 0, 0.016),
			round(end, 0.5, 0.016), round(end, 0.85, 0.0115), round(end, 1, 0),
		}}.Mesh().Fill(leather)
		glove.Add(finger.Bind(b.limb(0.014, side.Hand, digit[0], digit[1])))
	}
	b.hide.Add(glove.Mirror(b.opposite))
}

func (b *builder) addLegs() {
	side := &b.Sides[0]
	thigh, shin := &b.Bones[side.Thigh], &b.Bones[side.Shin]
	leg := shape.Tube{Across: left, Sides: 12, Steps: 2, Rings: []shape.Ring{
		round(thigh, -0.16, 0.02), round(thigh, 0.1, 0.058), round(thigh, 0.45, 0.065), round(thigh, 0.78, 0.059),
		round(shin, 0, 0.054), round(shin, 0.2, 0.05), round(shin, 0.42, 0.036),
	}}.Mesh().Fill(navy)
	b.cloth.Add(leg.Bind(b.limb(0.055, b.Hips, side.Thigh, side.Shin)).Mirror(b.opposite))
}

func (b *builder) addBoots() {
	side := &b.Sides[0]
	shin := &b.Bones[side.Shin]
	shaft := sleeve(shin, 14,
		round(shin, 0.32, 0.038), round(shin, 0.27, 0.064), round(shin, 0.47, 0.061), round(shin, 0.5, 0.049),
		round(shin, 0.85, 0.043), round(shin, 1.18, 0.049),
	).Fill(leather).Paint(tan, func(v *shape.Vertex) float64 { return v.V - 0.52 })

	// Each slice is an arch that stands on the ground.
	slice := func(z, width, height float64) shape.Ring {
		return ring(vec(shin.Tail.X, 0.3*height, z), width, 0.7*height)
	}
	foot := shape.Tube{
		Across: left, Axis: forward, Sides: 16, Steps: 2,
		Rings: []shape.Ring{
			ring(vec(shin.Tail.X, 0.018, HeelZ), 0, 0), slice(HeelZ+0.008, 0.034, 0.07), slice(-0.01, 0.051, 0.11),
			slice(0.045, 0.053, 0.098),
			slice(0.095, 0.059, 0.084), slice(0.14, 0.05, 0.076), slice(TipZ-0.005, 0.027, 0.052),
			ring(vec(shin.Tail.X, 0.018, TipZ), 0, 0),
		},
		Section: func(x, z, _ float64) (float64, float64) { return x, min(z, 0.3/0.7) },
	}.Mesh().Each(func(v *shape.Vertex) { v.Pos.Y = max(v.Pos.Y, 0) })
	foot.Fill(leather).Paint(darkBrown, func(v *shape.Vertex) float64 { return v.Pos.Y - 0.02 })
	ball := b.Bones[side.Toe].Head.Z
	boot := shaft.Add(foot).Bind(func(v *shape.Vertex) shape.Skin {
		return shape.Rigid(side.Foot).
			Mix(shape.Rigid(side.Toe), shape.Ease(ball-0.03, ball+0.02, v.Pos.Z)).
			Mix(shape.Rigid(side.Shin), shape.Ease(0.06, 0.14,
				v.Pos.Y-0.5*max(v.Pos.Z-0.03, 0)*shape.Ease(0.2, 0.1, v.Pos.Y)))
	})
	b.hide.Add(boot.Mirror(b.opposite))
}
