package ik

import (
	"math"

	"sinew/solver/anim"
)

// Chain is joints that each carry the next. It is read-only, and solves in its root's parent's space.
type Chain struct {
	joints     []Joint
	moving     []int // the joints that can turn
	restricted []bool
	anyLimits  bool
	iterations int
}

// NewChain returns a chain of some joints, root first. For [Chain.Solve] the root must be able to turn.
func NewChain(joints []Joint, iterations int) *Chain {
	c := &Chain{joints: joints, iterations: iterations, restricted: make([]bool, len(joints))}
	for i := range joints {
		if !joints[i].Held() {
			c.moving, c.restricted[i] = append(c.moving, i), joints[i].Restricted()
			c.anyLimits = c.anyLimits || c.restricted[i]
		}
	}
	return c
}

// Moving lists the joints that can turn, root first.
func (c *Chain) Moving() []int { return c.moving }

// Joint returns one of the joints, which must not be changed.
func (c *Chain) Joint(i int) *Joint { return &c.joints[i] }

// Goal is what a chain reaches for.
type Goal struct {
	Target anim.Vec3
	// Side is the direction, in the root's own space, to turn toward Pole, and Bone is the one that
	// the root runs along. A zero Side means no pole.
	Pole, Side, Bone anim.Vec3
	Softness         float64
	Stretch          bool
}

// Pose is a chain's state, and the memory that solving it needs.
type Pose struct {
	Local []anim.Transform
	// Tip is the end of the chain, in the last joint's space.
	Tip    anim.Vec3
	joints []jointState
}

type jointState struct {
	world            anim.Affine
	angles, incoming [3]float64 // of a restricted joint
	// The rest belongs to one iteration.
	axes, motion [3]anim.Vec3
	give         [3]float64
	keptAngles   [3]float64
	kept         anim.Quat
	// These are for solving as Blender does. Growth is the bone's length as a share of what it came in with,
	// and share is that length as a share of the chain's.
	growth, share float64
	columns       [freedoms]column
	change        change
	stops         stops
}

// NewPose makes room for chains of up to some joints.
func NewPose(joints int) Pose {
	return Pose{Local: make([]anim.Transform, joints), joints: make([]jointState, joints)}
}

// Load takes the local transforms of some nodes, and places them.
func (p *Pose) Load(local []anim.Transform, nodes []int, tip anim.Vec3) {
	p.Local, p.Tip = p.Local[:len(nodes)], tip
	for i, node := range nodes {
		p.Local[i] = local[node]
	}
	p.place()
}

// World returns a joint's matrix in the chain's space.
func (p *Pose) World(joint int) anim.Affine { return p.joints[joint].world }

// End returns where the tip is in the chain's space.
func (p *Pose) End() anim.Vec3 { return p.joints[len(p.Local)-1].world.Point(p.Tip) }

func (p *Pose) place() {
	p.joints[0].world = p.Local[0].Affine()
	for i := 1; i < len(p.Local); i++ {
		p.joints[i].world = p.joints[i-1].world.Mul(p.Local[i].Affine())
	}
}

// span returns the step from the root to the tip.
func (p *Pose) span() anim.Vec3 { return p.End().Sub(p.Local[0].Translation) }

// step returns the end of a joint's bone, in its own space.
func (p *Pose) step(joint int) *anim.Vec3 {
	if joint+1 < len(p.Local) {
		return &p.Local[joint+1].Translation
	}
	return &p.Tip
}

func (p *Pose) turn(joint int, by anim.Quat) {
	p.Local[joint].Rotation = by.Mul(p.Local[joint].Rotation).Unit()
}

// Length returns how far the chain would reach if it were straight.
func (c *Chain) Length(p *Pose) float64 {
	if len(c.moving) == 2 { // under uneven scale the lower bone's length changes as it straightens
		if limb, space, ok := c.limb(p); ok {
			upper := limb.Knee.Sub(limb.Root)
			return space.Vector(upper).Len() + space.Vector(upper.Unit()).Len()*limb.Tip.Dist(limb.Knee)
		}
	}
	length, end := 0.0, p.End()
	for i := len(c.moving) - 1; i >= 0; i-- {
		head := p.joints[c.moving[i]].world.T
		length, end = length+end.Dist(head), head
	}
	return length
}

// Solve turns a loaded pose's joints until its tip is on the target, or as near as it can be.
func (c *Chain) Solve(p *Pose, g Goal) {
	c.enterLimits(p)
	length := c.Length(p)
	if !(length > 1e-30) {
		return
	}
	root := p.Local[0].Translation
	toward, distance := g.Target.Sub(root).Unit(), g.Target.Dist(root)
	reach := Soften(distance, length, g.Softness)
	if g.Stretch && reach < distance && reach > 0 && c.stretch(p, distance/reach-1) {
		length = c.Length(p)
		reach = min(distance, length)
	}
	start, span := p.Local[0].Rotation, p.span()
	first := &p.joints[0].world
	aim := Aim(span, Facing(first.Vector(g.Side), first.Vector(g.Bone), span), toward, g.Pole.Sub(root))
	// The root's rotation follows from the chain's shape: the tip goes back on its line, and that is aimed.
	face := func() {
		p.Local[0].Rotation = start
		p.place()
		if span == (anim.Vec3{}) {
			aim = anim.Between(p.span().Unit(), toward)
		}
		p.turn(0, aim.Mul(anim.Between(p.span().Unit(), span.Unit())))
		p.place()
	}
	closed := len(c.moving) <= 2
	aimed := closed || g.Side != (anim.Vec3{})
	if len(c.moving) == 2 {
		c.fold(p, reach, length)
	} else if !closed {
		c.unlock(p, reach, length)
	}
	if aimed {
		face()
	}
	if broken := c.restrict(p); closed && !broken {
		return
	}
	c.iterate(p, root.AddScaled(toward, reach), length)
	if aimed && !c.restricted[0] {
		face()
	}
}

// stretch lengthens the chain by a share of its length, and reports whether any bone may.
func (c *Chain) stretch(p *Pose, share float64) bool {
	var whole, willing float64
	for i := range p.Local {
		length := p.joints[i].world.Vector(*p.step(i)).Len()
		whole, willing = whole+length, willing+length*c.joints[i].Stretch
	}
	if !(willing > 1e-9*whole) {
		return false
	}
	for i := range p.Local {
		*p.step(i) = p.step(i).Scale(1 + c.joints[i].Stretch*share*whole/willing)
	}
	p.place()
	return true
}

// limb returns a chain of two moving joints in the space of the knee's parent, and that space.
func (c *Chain) limb(p *Pose) (Limb, *anim.Affine, bool) {
	knee := c.moving[1]
	space := &p.joints[knee-1].world
	into, ok := space.Inverse()
	root, tip := into.Point(p.Local[0].Translation), into.Point(p.End())
	return Limb{root, p.Local[knee].Translation, tip, c.joints[knee].Hinge}, space, ok
}

// fold bends the knee until the tip is at a distance from the root.
func (c *Chain) fold(p *Pose, distance, length float64) {
	limb, space, ok := c.limb(p)
	if !ok {
		return
	}
	// Under even scale the first guess is exact. Uneven scale takes a few corrections.
	const corrections = 32
	guess := distance / length * (limb.Knee.Dist(limb.Root) + limb.Tip.Dist(limb.Knee))
	turn := limb.Fold(guess)
	for range corrections {
		folded := limb.folded(turn)
		got := space.Vector(folded).Len()
		next := folded.Len() * distance / got
		if !(math.Abs(next-guess) > 1e-10*guess) || got == 0 {
			break
		}
		guess, turn = next, limb.Fold(next)
	}
	p.turn(c.moving[1], turn)
	p.place()
}

// unlock bows a straight chain that has to shorten, since no small turn of its joints would.
func (c *Chain) unlock(p *Pose, distance, length float64) {
	// An arc through the angle θ spans about 1 - θ²/24 of its length.
	arc := func(span float64) float64 { return math.Sqrt(24 * max(0, 1-span/length)) }
	now := arc(p.span().Len())
	doubt := max(0, 1-now/(2*nearlyStraight))
	added := doubt * doubt * min(arc(distance)-now, math.Pi/2)
	if added <= 0 {
		return
	}
	was := p.span().Unit()
	for _, i := range c.moving[1:] {
		p.turn(i, anim.AxisAngle(c.joints[i].Hinge, added/float64(len(c.moving)-1)))
	}
	p.place()
	p.turn(0, anim.Between(p.span().Unit(), was))
	p.place()
}

// enterLimits notes the angles that locks will hold, and brings the others within their limits.
func (c *Chain) enterLimits(p *Pose) {
	for i, restricted := range c.restricted {
		if restricted {
			p.joints[i].incoming = c.joints[i].Angles(p.Local[i].Rotation)
		}
	}
	c.restrict(p)
}

// restrict enforces the locks and limits, and reports whether any was broken.
func (c *Chain) restrict(p *Pose) (broken bool) {
	if !c.anyLimits {
		return false
	}
	for i, restricted := range c.restricted {
		if !restricted {
			continue
		}
		joint, state := &c.joints[i], &p.joints[i]
		angles := joint.Angles(p.Local[i].Rotation)
		state.angles = joint.allow(angles, state.incoming)
		if anim.VecOf(angles).Dist(anim.VecOf(state.angles)) > 1e-10 {
			p.Local[i].Rotation, broken = joint.rotation(state.angles), true
		}
	}
	if broken {
		p.place()
	}
	return broken
}
