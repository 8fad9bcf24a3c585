package reparent

import (
	"context"
	"slices"

	"sinew/solver/anim"
)

// mostStretchBones is how many a bone may get. A limb of halved segments needs as many as it has bones.
const mostStretchBones = 6

// Motion is a clip of the source, and its frames.
type Motion struct {
	Clip   *anim.Clip
	Frames []float32
}

// strain is the worst that some motions do to each of the source's nodes.
type strain struct {
	// gap is how far it is off, and skew how far its own matrix is from an even scale.
	gap, skew []float64
}

// AddStretchBones splits as few bones as it takes to keep the skin within some distance, at rest and on the
// frames of some motions.
func (l *Layout) AddStretchBones(ctx context.Context, motions []Motion, slack float64) error {
	motions = append(slices.Clip(motions), Motion{&anim.Clip{}, []float32{0}})
	beyondHelp := make([]bool, len(l.parents))
	for changed := len(l.Refitted()) > 0; changed; {
		worst, err := l.measure(ctx, motions)
		if err != nil {
			return err
		}
		// Mending a bone may mend all below it, so those wait for the next round.
		mended, before := make([]bool, len(l.parents)), slices.Clone(l.choices)
		changed = false
		for _, i := range l.order {
			if i >= len(l.parents) || beyondHelp[i] || worst.gap[i] <= slack || l.anyAbove(i, mended) {
				continue
			}
			cause := l.nearestRefitted(i)
			if cause < 0 || !l.mend(cause, before, worst.skew, slack/l.lever(cause, i)) {
				beyondHelp[i] = true
				continue
			}
			mended[cause], changed = true, true
		}
		l.build()
	}
	return nil
}

func (l *Layout) measure(ctx context.Context, motions []Motion) (strain, error) {
	worst, at := strain{make([]float64, len(l.parents)), make([]float64, len(l.parents))}, l.newPoser()
	for _, m := range motions {
		for _, frame := range m.Frames {
			if err := ctx.Err(); err != nil {
				return worst, err
			}
			at.fitClip(m.Clip, frame)
			for i, kept := range l.kept {
				if !kept {
					continue
				}
				worst.gap[i], worst.skew[i] = max(worst.gap[i], at.gap(i)), max(worst.skew[i], at.world[i].Skew())
				if at.world[i].Det() == 0 {
					worst.skew[i] = 1 // nothing can hang from it and be seen
				}
			}
		}
	}
	return worst, nil
}

// anyAbove reports whether a node, or any that it is to hang from, is marked.
func (l *Layout) anyAbove(i int, marks []bool) bool {
	for i >= 0 && !marks[i] {
		i = l.parents[i]
	}
	return i >= 0
}

// nearestRefitted returns the node, from one upward, whose error it inherits, or -1.
func (l *Layout) nearestRefitted(i int) int {
	for i >= 0 && !l.nodes[i].refitted {
		i = l.parents[i]
	}
	return i
}

// lever is how far from a node the skin of one below it lies, at most.
func (l *Layout) lever(top, i int) float64 {
	world := l.source.RestWorld()
	reach := l.source.Length(i)
	for _, point := range l.source.Nodes[i].Skin.Points {
		reach = max(reach, world[i].Vector(point).Len())
	}
	return reach + world[top].T.Dist(world[i].T)
}

// mend takes the cheapest step that is left against a refitted node's shear, and reports whether there was one.
// Before has the choices that the skews were measured with.
func (l *Layout) mend(i int, before []choice, skews []float64, harmless float64) bool {
	c, parent := &l.choices[i], l.parents[i]
	if c.stretchBones == 0 && parent >= 0 && parent == l.source.Nodes[i].Parent && !c.inheritsStretch {
		c.inheritsStretch = true
		return true
	}
	// A split bone is only as even as those above it.
	for above := parent; above >= 0 && skews[above] > harmless/2; above = l.parents[above] {
		if before[above].stretchBones == 0 && l.splittable(above) {
			l.choices[above].stretchBones = max(l.choices[above].stretchBones, 1)
			return true
		}
	}
	if !l.splittable(i) || c.stretchBones >= min(mostStretchBones, l.source.Depth(i)+1) {
		return false
	}
	c.stretchBones++
	return true
}

func (l *Layout) splittable(i int) bool { return l.source.Nodes[i].Joint && !l.source.Nodes[i].Mesh }
