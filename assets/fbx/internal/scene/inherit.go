package scene

import (
	"math"
	"slices"

	"sinew/assets/fbx/internal/graph"
	"sinew/solver/anim"
)

// inheritance is how a node takes its parent's scale, by the file's number for it.
// In each, that scale moves the node's origin.
type inheritance int64

const (
	// byAxis (RrSs) scales the node's own axes as the parent's are, so that it never shears.
	byAxis inheritance = iota
	// wholeMatrix (RSrs) is what glTF and game engines do.
	wholeMatrix
	// compensated (Rrs) leaves out the parent's own scale. It is Maya's segment scale compensation.
	compensated
)

func inheritanceOf(o *graph.Object) inheritance {
	mode := inheritance(o.Int("InheritType", int64(wholeMatrix)))
	if mode != byAxis && mode != compensated {
		return wholeMatrix
	}
	return mode
}

// scales is a node's scale as its children need it.
type scales struct {
	// taken is the part that came from the parent by axis, and total includes the node's own.
	taken, total anim.Vec3
}

func (s scales) passedTo(mode inheritance) anim.Vec3 {
	return [...]anim.Vec3{byAxis: s.total, wholeMatrix: ones, compensated: s.taken}[mode]
}

// reversible reports whether a child's own scale can undo this one, whichever way the child is turned.
func reversible(scale anim.Vec3) bool {
	// Exporters leave a thousandth of noise in scales. That much shear is dropped, rather than a node added for it.
	const rounding, tiny = 2e-3, 1e-6
	x, y, z := math.Abs(scale.X), math.Abs(scale.Y), math.Abs(scale.Z)
	return min(x, y, z) > max(tiny, (1-rounding)*max(x, y, z))
}

// addScaleHelpers finds the nodes whose scale is ever uneven or zero while a child must escape it. Such a node
// gives its scale, mesh, skin and ordinary children to a new child, so that a chain of bones stays a chain.
func (b *builder) addScaleHelpers(takes []*take) {
	type irreversible struct{ taken, total bool }
	ever := make([]irreversible, len(b.sources))
	for i := range b.sources {
		s := &b.sources[i]
		if s.inherit != wholeMatrix {
			above := ever[s.parent]
			ever[i].taken = s.inherit == byAxis && above.total || above.taken
			if above.total && b.sources[s.parent].helper < 0 {
				b.addScaleHelper(s.parent)
			}
		}
		ever[i].total = ever[i].taken || !reversible(s.chain.links[scaling]) ||
			slices.ContainsFunc(takes, func(t *take) bool { return b.scalesIrreversibly(t, s) })
	}
	for i, s := range b.sources {
		if s.parent >= 0 && s.inherit == wholeMatrix {
			b.Nodes[i].Parent = b.content(s.parent)
		}
	}
}

func (b *builder) addScaleHelper(node int) {
	b.sources[node].helper = len(b.Nodes)
	name := b.Nodes[node].Name + "_scale"
	b.Nodes = append(b.Nodes, Node{Name: name, Role: ScaleHelper, Parent: node, Skin: -1})
	b.Warn("%.80q is scaled in a way that its children do not inherit, so its scale was moved to a new node, %.90q.",
		b.Nodes[node].Name, name)
}

func (b *builder) scalesIrreversibly(t *take, s *source) bool {
	if !b.Spend(1, 1) {
		return false
	}
	motion := t.properties[target{s.Object, linkProperties[scaling]}]
	return motion != nil && slices.ContainsFunc(b.sampleTimes(t, nil, motion), func(time float64) bool {
		return !reversible(motion.at(t.start+time, s.chain.links[scaling], scaling, s.chain.order))
	})
}

// placement is a source at one moment, in the scene's space.
type placement struct {
	node, helper anim.Transform
	scales       scales
}

// place turns a node's chain into a transform that gives the same world matrix when it is inherited whole.
func (b *builder) place(s *source, c *chain, parent scales) placement {
	local, taken := c.transform(), parent.passedTo(s.inherit)
	p := placement{helper: anim.IdentityTransform(), scales: scales{taken, taken.Mul(local.Scale)}}
	local.Scale = p.scales.total
	if s.helper >= 0 {
		local.Scale, p.helper.Scale = ones, local.Scale
	}
	switch above := parent.total; {
	case s.inherit == wholeMatrix:
	case b.sources[s.parent].helper >= 0:
		local.Translation = local.Translation.Mul(above)
	default:
		signs := anim.Vec3{X: math.Copysign(1, above.X), Y: math.Copysign(1, above.Y), Z: math.Copysign(1, above.Z)}
		local.Rotation = reflected(local.Rotation, signs)
		local.Scale = anim.Vec3{X: local.Scale.X / above.X, Y: local.Scale.Y / above.Y, Z: local.Scale.Z / above.Z}
	}
	p.node = b.Space.transform(local, s.parent < 0)
	return p
}

func (b *builder) poseAtRest() {
	for i := range b.sources {
		s, parent := &b.sources[i], scales{}
		if s.parent >= 0 {
			parent = b.sources[s.parent].restScales
		}
		p := b.place(s, &s.chain, parent)
		b.Nodes[i].Rest, s.restScales = p.node, p.scales
		if s.helper >= 0 {
			b.Nodes[s.helper].Rest = p.helper
		}
	}
}
