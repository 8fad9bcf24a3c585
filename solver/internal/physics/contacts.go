package physics

import (
	"math"

	"sinew/solver/anim"
)

// Pair is a bone and a shape that it must keep out of.
type Pair struct {
	Bone, Shape int
	// Fixed is the nearest ancestor that also carries the shape, which no push should turn; or -1.
	Fixed int
	// Rest is set if the bone may stay as deep in the shape as it is at rest.
	Rest RestGap
}

// Link keeps the tails of two bones as far apart as their goals are.
type Link struct {
	A, B      int
	Stiffness float64
}

// rod is a bone's place in the world.
type rod struct {
	head, tail anim.Vec3
	length     float64
	// offset is from its parent's tail to its head in the unsprung pose, and gap is that once turned.
	offset, gap anim.Vec3
	// start and free are its direction at the last tick, and where the spring alone would take it.
	start, free anim.Vec3
	// above is the length of chain between the root and its head.
	above float64
}

// contacts keeps a group's bones out of shapes and linked together. It corrects directions and
// not positions, so that lengths stay exact, and shares each push among a bone's ancestors, so
// that a chain drapes rather than kinks.
type contacts struct {
	*springs
	// lastRods, lastShapes and lastInput are the last tick's: as solved, and the shapes as given.
	rods, lastRods                []rod
	shapes, lastShapes, lastInput []Shape
	near                          []Pair
	in                            *Input
	// progress is how far through the tick the shapes and roots have been moved.
	progress float64
	// steered is set while bones are led rather than simulated. Links and friction then let them be.
	steered bool
}

func newContacts(s *springs) *contacts {
	bones, shapes := len(s.group.Bones), len(s.group.Carriers)
	return &contacts{
		springs: s, rods: make([]rod, bones), lastRods: make([]rod, bones), near: make([]Pair, 0, len(s.group.Pairs)),
		shapes: make([]Shape, shapes), lastShapes: make([]Shape, shapes), lastInput: make([]Shape, shapes),
	}
}

func (c *contacts) set(from *contacts) {
	copy(c.lastRods, from.lastRods)
	copy(c.lastShapes, from.lastShapes)
	copy(c.lastInput, from.lastInput)
}

// rest takes the present state as the last tick's.
func (c *contacts) rest(in *Input) {
	c.begin(in)
	c.remember()
}

func (c *contacts) remember() {
	for i := range c.rods {
		c.rods[i].start = c.masses[i].direction
	}
	copy(c.lastRods, c.rods)
	copy(c.lastShapes, c.shapes)
	copy(c.lastInput, c.in.Shapes)
}

// begin lays out the bones and shapes where the tick would end without contact.
func (c *contacts) begin(in *Input) {
	c.in = in
	for i := range c.rods {
		r, goal := &c.rods[i], &in.Goals[i]
		r.start, r.free = c.lastRods[i].start, c.masses[i].direction
		if p := c.group.Bones[i].Parent; p >= 0 {
			parent := &in.Goals[p]
			r.offset = goal.Head.Sub(parent.Head.AddScaled(parent.Along, parent.Length))
			r.gap = c.masses[p].turn.Rotate(r.offset)
		}
	}
	c.moveTo(1)
}

// moveTo puts the shapes and the chains' roots part of the way through the tick.
func (c *contacts) moveTo(progress float64) {
	c.progress = progress
	c.placeBones(0, len(c.rods))
	for i := range c.shapes {
		c.placeShape(i)
	}
}

func (c *contacts) placeBones(first, end int) {
	for i := first; i < end; i++ {
		r, goal, direction := &c.rods[i], &c.in.Goals[i], c.masses[i].direction
		c.unskew(i, goal)
		r.length = goal.Length
		if c.skews[i].active {
			r.length *= c.skews[i].stretch
		}
		slide := direction.Scale(c.deflections[i].AxialOffset * r.length)
		if p := c.group.Bones[i].Parent; p >= 0 {
			if c.skews[p].active {
				r.gap = c.skews[p].warp.Vector(r.offset)
			}
			r.head, r.above = c.rods[p].tail.Add(r.gap).Add(slide), c.rods[p].above+c.rods[p].length
		} else {
			r.head = goal.Head.Add(slide).Lerp(c.lastRods[i].head, 1-c.progress)
		}
		r.tail = r.head.AddScaled(direction, r.length)
	}
}

func (c *contacts) placeShape(i int) {
	shape, carrier := &c.shapes[i], c.group.Carriers[i]
	*shape = c.in.Shapes[i]
	if carrier < 0 {
		if c.progress < 1 {
			shape.A, shape.B = c.lastInput[i].A.Lerp(shape.A, c.progress), c.lastInput[i].B.Lerp(shape.B, c.progress)
		}
		return
	}
	m, goal, warp := &c.masses[carrier], &c.in.Goals[carrier], c.skews[carrier].warp
	if !c.skews[carrier].active {
		warp = anim.IdentityAffine().Turned(anim.Between(m.turn.Rotate(goal.Along), m.direction).Mul(m.turn))
	}
	warp.T = c.rods[carrier].head.Sub(warp.Vector(goal.Head))
	shape.Transform(&warp)
}

// resolve corrects the tick that the springs have just taken, and reports whether it changed anything.
func (c *contacts) resolve(in *Input) bool {
	c.begin(in)
	cut := false
	for i := range c.masses {
		cut = cut || c.masses[i].cut
	}
	if cut {
		c.remember()
	}
	pushed := false
	if steps := c.findNear(); steps == 1 {
		pushed = c.relax()
	} else {
		pushed = c.sweep(steps)
	}
	if pushed && !cut {
		for i := range c.masses {
			m := &c.masses[i]
			m.velocity = m.velocity.AddScaled(m.direction.Sub(c.rods[i].free), 1/c.clock.Tick).Reject(m.direction)
		}
	}
	c.remember()
	return pushed
}

// sweep takes the tick again in small steps, so that nothing passes through anything.
func (c *contacts) sweep(steps int) bool {
	for i := range c.rods {
		c.masses[i].direction = c.rods[i].start
	}
	for step := range steps {
		from, to := float64(step)/float64(steps), float64(step+1)/float64(steps)
		for i := range c.rods {
			r, m := &c.rods[i], &c.masses[i]
			m.direction = m.direction.Add(r.start.Lerp(r.free, to).Unit()).Sub(r.start.Lerp(r.free, from).Unit()).Unit()
		}
		c.moveTo(to)
		c.relax()
	}
	return true
}

// relax pulls the links together, then pushes bones out of shapes until none is inside.
func (c *contacts) relax() bool {
	const linkRounds, contactRounds = 2, 10
	links := c.group.Links
	if c.steered {
		links = nil
	}
	for range linkRounds {
		for _, link := range links {
			c.tighten(link)
		}
	}
	pushed := len(links) > 0
	for range contactRounds {
		free := true
		for _, pair := range c.near {
			touched, deep := c.separate(pair)
			pushed, free = pushed || touched, free && !deep
		}
		if free {
			break
		}
	}
	return pushed
}

func (c *contacts) radius(bone int) float64 {
	return c.tuned[bone].Radius * c.group.Bones[bone].Chain * c.rods[bone].length
}

// findNear lists the pairs that may touch in this tick, and returns how many steps it takes for
// none of them to move by more than half its thickness.
func (c *contacts) findNear() int {
	const mostSteps = 32
	steps := 1.0
	c.near = c.near[:0]
	for _, pair := range c.group.Pairs {
		r, shape, length := &c.rods[pair.Bone], &c.shapes[pair.Shape], c.rods[pair.Bone].length
		if length == 0 {
			continue
		}
		if shape.Plane || shape.Inside { // it has no far side to pass through to
			c.near = append(c.near, pair)
			continue
		}
		last, was := &c.lastRods[pair.Bone], &c.lastShapes[pair.Shape]
		drift := r.tail.Sub(last.tail)
		a, b, swing := drift.Sub(shape.A.Sub(was.A)), drift.Sub(shape.B.Sub(was.B)), drift.Sub(r.head.Sub(last.head))
		moved := math.Sqrt(max(a.Dot(a), b.Dot(b))) + swing.Len()
		least, most := shape.girth()
		thickness := least + c.radius(pair.Bone)
		middle := r.head.Lerp(r.tail, 0.5)
		// Half a length reaches the bone's ends, and the rest allows for pushes from other contacts.
		reach := most + c.radius(pair.Bone) + moved + 0.8*length
		apart := middle.Sub(shape.A.Lerp(shape.B, nearestOn(shape.A, shape.B, middle)))
		if apart.Dot(apart) > reach*reach {
			continue
		}
		c.near = append(c.near, pair)
		if thickness > 0 {
			steps = max(steps, 2*moved/thickness)
		}
	}
	return int(math.Ceil(min(steps, mostSteps)))
}

// separate pushes a bone out of a shape, with friction. Deep is whether it is worth another round.
func (c *contacts) separate(pair Pair) (touched, deep bool) {
	r := &c.rods[pair.Bone]
	bone := Rod{r.head, r.tail, c.radius(pair.Bone), c.rods[c.group.Bones[pair.Bone].Root].head, r.above}
	t := bone.DeepestBeyond(&c.shapes[pair.Shape], pair.Rest)
	if t.Depth <= 0 {
		return false, false
	}
	at := handle{pair.Bone, t.onBone, pair.Fixed}
	effort := c.shift(at, t.normal, t.Depth)
	if friction := c.tuned[pair.Bone].Friction; friction > 0 && !c.steered {
		slip := c.slip(pair, t).Reject(t.normal)
		if length := slip.Len(); length > 0 {
			// The effort is bounded, not the distance: holding a chain lengthwise would take so much
			// that it buckled into the shape.
			back := slip.Scale(-1 / length)
			c.push(at, back, min(length/c.mobility(at, back), friction*effort))
		}
	}
	return true, t.Depth > 2e-3*c.in.Goals[pair.Bone].Length
}

// slip returns how far the bone has moved over the shape, at their contact, since the last tick.
func (c *contacts) slip(pair Pair, t Touch) anim.Vec3 {
	r, last := &c.rods[pair.Bone], &c.lastRods[pair.Bone]
	shape, was := &c.shapes[pair.Shape], &c.lastShapes[pair.Shape]
	bone := r.head.Sub(last.head).Lerp(r.tail.Sub(last.tail), t.onBone)
	return bone.Sub(shape.A.Sub(was.A).Lerp(shape.B.Sub(was.B), t.onShape))
}

func (c *contacts) tighten(link Link) {
	a, b := &c.in.Goals[link.A], &c.in.Goals[link.B]
	wanted := a.Head.AddScaled(a.Along, a.Length).Dist(b.Head.AddScaled(b.Along, b.Length))
	apart := c.rods[link.B].tail.Sub(c.rods[link.A].tail)
	direction, excess := apart.Unit(), apart.Len()-wanted
	first, second := handle{link.A, 1, -1}, handle{link.B, 1, -1}
	effort := excess * link.Stiffness * link.Stiffness / (c.mobility(first, direction) + c.mobility(second, direction))
	if !math.IsNaN(effort) && !math.IsInf(effort, 0) {
		c.push(first, direction, effort)
		c.push(second, direction, -effort)
	}
}
