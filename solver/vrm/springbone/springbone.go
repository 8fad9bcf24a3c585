// Package springbone is the spring runtime of VRMC_springBone 1.0, as its specification describes it. VRM 0.x steps
// in the same way.
//
// It is fed the pose as it would be with no springs, frame by frame, and answers with where each joint points.
package springbone

import "sinew/solver/anim"

// FrameRate is the rate that a spring's numbers are taken to be for. Drag is per frame, so other rates move otherwise.
const FrameRate = 60

// Settings is a joint's numbers. Lengths are the world's.
type Settings struct {
	// Stiffness is the speed at which the tail is drawn along the bone's rest direction.
	Stiffness float64
	// Drag is the share of its velocity that the tail loses in a frame.
	Drag float64
	// Gravity is the direction times the power, and is a speed too.
	Gravity   anim.Vec3
	HitRadius float64
}

// Joint is a bone that swings.
type Joint struct {
	Settings
	// Parent is the nearest joint above it, which has a lower number, or -1.
	Parent int
	// Spring numbers the joints that share their colliders and their center.
	Spring int
}

// Bone is where a joint would lie in the world if no joint swung.
type Bone struct {
	Head, Axis anim.Vec3
	Length     float64
}

// Frame is one moment's input.
type Frame struct {
	Bones  []Bone // by joint
	Shapes []Shape
	// Colliders has, by spring, the numbers of the shapes that push it, in the order that they do.
	Colliders [][]int
}

// Pose is where a joint lies once it has swung.
type Pose struct {
	Head, Tail anim.Vec3
	// Turn takes it there from its [Bone], about the world's axes. It includes the turns above it.
	Turn anim.Quat
}

// Runtime is some joints and their state.
type Runtime struct {
	Joints []Joint
	// Poses has the result of the last call, by joint.
	Poses []Pose
	// active lists the joints that are stepped, parents first.
	active []int
	tails  []tail
}

// tail is a Verlet particle.
type tail struct{ now, before anim.Vec3 }

// New returns a runtime of some joints. It has no state until it settles or is placed.
func New(joints []Joint) *Runtime {
	r := &Runtime{Joints: joints, Poses: make([]Pose, len(joints)), tails: make([]tail, len(joints))}
	for i := range joints {
		r.active = append(r.active, i)
	}
	return r
}

// Only leaves all but some joints out of every later call. They must include their parents, and come after them.
func (r *Runtime) Only(joints []int) { r.active = joints }

// Set copies the state of a runtime of the same joints.
func (r *Runtime) Set(from *Runtime) {
	copy(r.Poses, from.Poses)
	copy(r.tails, from.tails)
}

// Step advances one frame of some seconds.
func (r *Runtime) Step(f *Frame, seconds float64) {
	r.Peek(f, seconds, 1)
	for _, i := range r.active {
		r.tails[i] = tail{r.Poses[i].Tail, r.tails[i].now}
	}
}

// Peek poses the joints a share of the way through the next step, and keeps their state.
func (r *Runtime) Peek(f *Frame, seconds, share float64) {
	for _, i := range r.active {
		joint, t, length := &r.Joints[i], &r.tails[i], f.Bones[i].Length
		head, axis, above := r.carried(f, i)
		step := t.now.Sub(t.before).Scale(1-joint.Drag).
			AddScaled(axis, joint.Stiffness*seconds).AddScaled(joint.Gravity, seconds)
		direction := toward(head, t.now.AddScaled(step, share), axis)
		for _, shape := range f.Colliders[joint.Spring] {
			pushed, touches := f.Shapes[shape].push(head.AddScaled(direction, length), joint.HitRadius)
			if touches {
				direction = toward(head, pushed, direction)
			}
		}
		r.Poses[i] = Pose{head, head.AddScaled(direction, length), anim.Between(axis, direction).Mul(above)}
	}
}

// Keep makes the state of what [Runtime.Peek] gave at the same share, so that the next frame counts from there.
func (r *Runtime) Keep(share float64) {
	for _, i := range r.active {
		t := &r.tails[i]
		*t = tail{r.Poses[i].Tail, t.before.Lerp(t.now, share)}
	}
}

// carried returns where the joints above put a joint, and their turn.
func (r *Runtime) carried(f *Frame, i int) (head, axis anim.Vec3, above anim.Quat) {
	bone, parent := &f.Bones[i], r.Joints[i].Parent
	if parent < 0 {
		return bone.Head, bone.Axis, anim.IdentityQuat()
	}
	pose := &r.Poses[parent]
	return pose.Head.Add(pose.Turn.Rotate(bone.Head.Sub(f.Bones[parent].Head))), pose.Turn.Rotate(bone.Axis), pose.Turn
}

func toward(from, to, otherwise anim.Vec3) anim.Vec3 {
	direction := to.Sub(from).Unit()
	if direction == (anim.Vec3{}) {
		return otherwise
	}
	return direction
}

// Bend returns how a joint is turned from its [Bone], about the world's axes, apart from the turns above it.
func (r *Runtime) Bend(joint int) anim.Quat {
	if parent := r.Joints[joint].Parent; parent >= 0 {
		return r.Poses[parent].Turn.Inverse().Mul(r.Poses[joint].Turn)
	}
	return r.Poses[joint].Turn
}

// Place stops the joints, each pointing where it would if it alone were bent: the inverse of [Runtime.Bend].
func (r *Runtime) Place(f *Frame, direction func(joint int) anim.Vec3) {
	for _, i := range r.active {
		head, axis, above := r.carried(f, i)
		along := above.Rotate(direction(i))
		end := head.AddScaled(along, f.Bones[i].Length)
		r.Poses[i], r.tails[i] = Pose{head, end, anim.Between(axis, along).Mul(above)}, tail{end, end}
	}
}

// Settle starts the joints unbent, and lets them come to rest on a still pose.
func (r *Runtime) Settle(f *Frame, seconds float64) {
	r.Place(f, func(joint int) anim.Vec3 { return f.Bones[joint].Axis })
	r.ComeToRest(f, seconds)
}

// ComeToRest steps on a still pose until nothing moves, or for two seconds.
func (r *Runtime) ComeToRest(f *Frame, seconds float64) {
	const still = 1e-7 // radians a frame
	for range 2 * FrameRate {
		r.Step(f, seconds)
		moving := false
		for _, i := range r.active {
			moving = moving || r.tails[i].now.Dist(r.tails[i].before) > still*f.Bones[i].Length
		}
		if !moving {
			return
		}
	}
}

// Carry moves a spring's state, which then feels nothing of that motion: its center's, or a teleport.
func (r *Runtime) Carry(spring int, motion *anim.Affine) {
	for _, i := range r.active {
		if r.Joints[i].Spring == spring {
			t, pose := &r.tails[i], &r.Poses[i]
			*t = tail{motion.Point(t.now), motion.Point(t.before)}
			pose.Head, pose.Tail = motion.Point(pose.Head), motion.Point(pose.Tail)
		}
	}
}

// Gap measures how far the state is from another runtime's, in radians of the bones of a frame.
func (r *Runtime) Gap(other *Runtime, f *Frame) (gap float64) {
	for _, i := range r.active {
		if a, b, length := &r.tails[i], &other.tails[i], f.Bones[i].Length; length > 0 {
			gap = max(gap, a.now.Dist(b.now)/length, a.before.Dist(b.before)/length)
		}
	}
	return gap
}
