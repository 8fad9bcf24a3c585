package cleanup

import (
	"math"

	"sinew/solver/anim"
)

// jump is a few steps that the motion on each side of them does not explain.
type jump struct {
	// steps counts as frames do: step i leads from frame i to the next.
	steps span
	// net is what they add to the usual motion, and peak the furthest that they stray from it.
	net, peak anim.Vec3
	// sudden is the lesser surprise of its first step and its last, and contrast that over the motion's around it.
	sudden, contrast float64
	// speed is the greater of those on each side.
	speed float64
}

const (
	widestJump = 4
	// jumpMargin is how many frames on each side of a jump are looked at.
	jumpMargin    = 4
	leastJump     = 10 * degree
	leastContrast = 2
)

// returns reports whether the motion carries on as if the jump had not been.
func (j *jump) returns() bool { return j.steps.count() > 1 && j.net.Len() < 0.45*j.peak.Len() }

// inside returns the frames between the jump's steps.
func (j *jump) inside() span { return span{j.steps.first + 1, j.steps.last} }

// arrival is the first frame that shows the jump.
func (j *jump) arrival() span { return span{j.steps.first + 1, j.steps.first + 1} }

// undoes reports whether the jump takes back an earlier one.
func (j *jump) undoes(earlier *jump, path anim.Path) bool {
	return wrapped(j.net.Add(earlier.net), path).Len() < 0.5*min(j.net.Len(), earlier.net.Len())
}

// wrapped takes whole turns out of a rotation vector.
func wrapped(v anim.Vec3, path anim.Path) anim.Vec3 {
	if path != anim.Rotation {
		return v
	}
	return v.Unit().Scale(math.Remainder(v.Len(), 2*math.Pi))
}

// findJumps lists the jumps in some steps, in order.
func findJumps(steps []anim.Vec3, path anim.Path) []jump {
	var jumps []jump
	for first := 1; first < len(steps)-1; first++ {
		if steps[first].Dist(steps[first-1]) < leastJump/2 {
			continue
		}
		best := jump{contrast: leastContrast}
		for last := first; last < min(first+widestJump, len(steps)-1); last++ {
			j := measureJump(steps, span{first, last}, path)
			if j.contrast > best.contrast && j.peak.Len() > leastJump {
				best = j
			}
		}
		switch last := len(jumps) - 1; {
		case best.steps.first == 0:
		case last < 0 || jumps[last].steps.last+1 < first:
			jumps = append(jumps, best)
		case best.contrast > jumps[last].contrast:
			jumps[last] = best
		}
	}
	return jumps
}

func measureJump(steps []anim.Vec3, within span, path anim.Path) jump {
	before, after := steps[within.first-1], steps[within.last+1]
	j := jump{steps: within, speed: max(before.Len(), after.Len())}
	calm := max(0.5*degree, before.Dist(after)/2)
	for _, i := range [...]int{within.first - 3, within.first - 2, within.last + 1, within.last + 2} {
		if i >= 0 && i+1 < len(steps) {
			calm = max(calm, steps[i].Dist(steps[i+1]))
		}
	}
	j.sudden = math.Inf(1)
	for i := within.first; i <= within.last; i++ {
		excess := steps[i].Sub(usualStep(steps, within, i))
		j.net = j.net.Add(excess)
		if j.net.Len() > j.peak.Len() {
			j.peak = j.net
		}
		if i == within.first || i == within.last {
			j.sudden = min(j.sudden, excess.Len())
		}
	}
	j.net, j.contrast = wrapped(j.net, path), j.sudden/calm
	return j
}

// usualStep returns what one of a jump's steps would have been without it.
func usualStep(steps []anim.Vec3, within span, i int) anim.Vec3 {
	return steps[within.first-1].Lerp(steps[within.last+1], float64(i-within.first+1)/float64(within.count()+1))
}

// removeSteps takes the jumps out of some frames and keeps the motion between them. What is left over is spread
// across the frames, unless they reach an end of the clip.
func (c *channel) removeSteps(frames span) {
	around, anchors := c.widened(frames, jumpMargin), c.widened(frames, 1)
	steps, found := c.steps(around), false
	for _, j := range findJumps(steps, c.Path) {
		if j.steps.first+around.first < anchors.first || j.steps.last+around.first >= anchors.last {
			continue
		}
		found = true
		for i := j.steps.first; i <= j.steps.last; i++ {
			steps[i] = usualStep(steps, j.steps, i)
		}
	}
	if found {
		c.integrate(frames, steps[anchors.first-around.first:anchors.last-around.first])
	}
}

// integrate sets some frames from the steps that lead into them, through them and out of them.
func (c *channel) integrate(frames span, steps []anim.Vec3) {
	anchors := c.widened(frames, 1)
	values := make([]anim.Value, anchors.count())
	last := len(values) - 1
	values[0], values[last] = c.at(anchors.first), c.at(anchors.last)
	var gap anim.Vec3
	if frames.first == 0 {
		for i := last; i > 0; i-- {
			values[i-1] = c.moved(values[i], steps[i-1].Scale(-1))
		}
	} else {
		for i := range last {
			values[i+1] = c.moved(values[i], steps[i])
		}
		if frames.last < anchors.last {
			gap = c.between(values[last], c.at(anchors.last))
		}
	}
	for frame := frames.first; frame <= frames.last; frame++ {
		i := frame - anchors.first
		c.set(frame, c.moved(values[i], gap.Scale(anim.Smoothstep(float64(i)/float64(last)))))
	}
}
