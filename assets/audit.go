package assets

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sinew/assets/gltf"
	"sinew/assets/internal/jsontree"
	"sinew/solver/anim"
)

// auditor checks, before anything is unpacked, that a file's arrays fit each other and that
// unpacking them stays within the budget. The loader then relies on it.
type auditor struct {
	*loader
	budget, spent int    // in numbers
	counted       []bool // by accessor
	influences    map[string]bool
	largest       map[int]int
	times         map[int]timeRange
}

// audit reads only the data that states a size: key times and indices.
func (l *loader) audit(nodes []anim.Node) error {
	a := &auditor{
		loader: l, budget: l.doc.NumberBudget(), counted: make([]bool, l.doc.Root.Get("accessors").Len()),
		influences: map[string]bool{}, largest: map[int]int{}, times: map[int]timeRange{},
	}
	if err := a.each("skins", a.checkSkin); err != nil {
		return err
	}
	if err := a.eachPrimitive(a.checkPrimitive); err != nil {
		return err
	}
	if err := a.each("animations", func(json jsontree.Value) error { return a.checkClip(json, nodes) }); err != nil {
		return err
	}
	return a.eachPrimitive(a.checkIndices)
}

func (a *auditor) each(array string, check func(jsontree.Value) error) error {
	for i, json := range a.doc.Root.Get(array).Items() {
		if err := check(json); err != nil {
			return fmt.Errorf("%s: %w", describe(a.doc.Root, array, i), err)
		}
	}
	return nil
}

// spend counts numbers that will be unpacked, and those of some accessors if they are new.
func (a *auditor) spend(numbers int, accessors ...jsontree.Value) error {
	for _, reference := range accessors {
		if index, ok := reference.Int(); ok && !a.counted[index] {
			a.counted[index], numbers = true, numbers+a.numbers(reference)
		}
	}
	if a.spent += numbers; a.spent > a.budget {
		return fmt.Errorf("the file unpacks to more than %d numbers, the limit for one of its size; export it with no accessor shared or sparse, or split it", a.budget)
	}
	return nil
}

func (a *auditor) checkSkin(json jsontree.Value) error {
	const numbersPerJoint = 26 // an index and a matrix, in units of float32
	joints, binds := json.Get("joints").Len(), json.Get("inverseBindMatrices")
	if joints > maxSkinJoints {
		return overLimit("joints", joints, maxSkinJoints)
	}
	if index, ok := binds.Int(); ok && a.doc.Accessor(index).Count < joints {
		return fmt.Errorf("it has %d joints and only %d inverse bind matrices; export it again", joints, a.doc.Accessor(index).Count)
	}
	return a.spend(numbersPerJoint*joints, binds)
}

// eachChannel visits the times and values of each channel of an animation that has keys.
func (a *auditor) eachChannel(animation jsontree.Value, nodes []anim.Node, visit func(input, output jsontree.Value) error) error {
	samplers := animation.Get("samplers")
	for i, json := range animation.Get("channels").Items() {
		c, keys, err := a.readChannel(json, samplers, nodes)
		if err == nil && keys > 0 {
			err = visit(c.sampler.Get("input"), c.sampler.Get("output"))
		}
		if err != nil {
			return fmt.Errorf("channel %d: %w", i, err)
		}
	}
	return nil
}

// timeRange describes a sampler's times.
type timeRange struct {
	least, most float32
	unordered   bool
}

// checkClip bounds a clip's keys, its length, and the work of mending it.
func (a *auditor) checkClip(animation jsontree.Value, nodes []anim.Node) error {
	const sortCost = 8 // in numbers a key, so that the budget bounds the time too
	var start, end float32
	sorts, moves := 0, 0
	err := a.eachChannel(animation, nodes, func(input, output jsontree.Value) error {
		if err := a.spend(0, input, output); err != nil {
			return err
		}
		times, err := a.scanTimes(input)
		start, end = min(start, times.least), max(end, times.most)
		cost := sortCost*a.numbers(input) + a.numbers(output)
		if moves += cost; times.unordered {
			sorts += cost
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case end-start > maxClipSeconds:
		return fmt.Errorf("it runs for %g s, and the limit is %d s; check that its times are in seconds", end-start, maxClipSeconds)
	case start < 0: // moving the clip to 0 can round any two times together
		return a.spend(moves)
	}
	return a.spend(sorts)
}

func (a *auditor) scanTimes(input jsontree.Value) (timeRange, error) {
	index := input.IntOr(0)
	times, seen := a.times[index]
	if seen {
		return times, nil
	}
	finite, last := true, float32(math.Inf(-1))
	err := a.doc.ScanFloats(index, func(run []float32) {
		finite = finite && allFinite(run)
		if run[0] > last && risesStrictly(run) {
			times.least, times.most = min(times.least, run[0]), max(times.most, run[len(run)-1])
		} else {
			times = timeRange{min(times.least, slices.Min(run)), max(times.most, slices.Max(run)), true}
		}
		last = run[len(run)-1]
	})
	if err == nil && !finite {
		err = notFinite(input)
	}
	a.times[index] = times
	return times, err
}

// eachPrimitive visits, once each, the primitives that are shown and have vertices to read.
func (a *auditor) eachPrimitive(visit func(primitive jsontree.Value, vertices, joints int) error) error {
	root, joints := a.doc.Root, a.jointCounts()
	seen := make([]bool, root.Get("meshes").Len())
	for _, node := range root.Get("nodes").Items() {
		mesh, ok := node.Get("mesh").Int()
		if !ok || seen[mesh] {
			continue
		}
		seen[mesh] = true
		for i, primitive := range root.Get("meshes").At(mesh).Get("primitives").Items() {
			position := primitive.Get("attributes").Get("POSITION")
			if a.numbers(position) == 0 || isDraco(primitive) && a.doc.Accessor(position.IntOr(0)).Empty() {
				continue
			}
			index, err := a.accessor(position, gltf.Vec3)
			if err == nil {
				err = visit(primitive, a.doc.Accessor(index).Count, joints[mesh])
			}
			if err != nil {
				return fmt.Errorf("%s, primitive %d: %w", describe(root, "meshes", mesh), i, err)
			}
		}
	}
	return nil
}

func (a *auditor) checkPrimitive(json jsontree.Value, vertices, joints int) error {
	attributes, mode, indices := json.Get("attributes"), json.Get("mode").IntOr(modeTriangles), vertices
	if mode < modePoints || mode > modeTriangleFan {
		return fmt.Errorf("%d is not a primitive mode; export it again", mode)
	}
	if json.Get("indices").Exists() {
		indices = a.numbers(json.Get("indices"))
	}
	if err := a.spend(indices*[...]int{1, 1, 3, 3, 1, 4, 4}[mode], attributes.Get("POSITION")); err != nil {
		return err
	}
	if err := a.checkAttributes(attributes, vertices, "NORMAL", "TEXCOORD_0", "TEXCOORD_1", "COLOR_0"); err != nil {
		return err
	}
	for i, target := range json.Get("targets").Items() {
		if err := a.checkAttributes(target, vertices, "POSITION", "NORMAL"); err != nil {
			return fmt.Errorf("morph target %d: %w", i, err)
		}
	}
	if joints == 0 {
		return nil
	}
	return a.checkInfluences(attributes, vertices, joints)
}

func (a *auditor) checkAttributes(attributes jsontree.Value, vertices int, names ...string) error {
	for _, name := range names {
		reference := attributes.Get(name)
		if !reference.Exists() {
			continue
		}
		err := a.checkCount(reference, vertices)
		if err == nil && !a.doc.Accessor(reference.IntOr(0)).Empty() {
			err = a.spend(0, reference)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *auditor) checkCount(attribute jsontree.Value, vertices int) error {
	if count := a.doc.Accessor(attribute.IntOr(0)).Count; count != vertices {
		return fmt.Errorf("%s has %d elements for %d vertices; export it again", attribute.Key(), count, vertices)
	}
	return nil
}

func (a *auditor) checkInfluences(attributes jsontree.Value, vertices, joints int) error {
	sets, key := influenceSets(attributes)
	if 4*len(sets) > maxInfluences {
		return overLimit("influences a vertex or more", 4*len(sets), maxInfluences)
	}
	if key += fmt.Sprint(joints, vertices); a.influences[key] {
		return nil
	}
	a.influences[key] = true
	for _, pair := range sets {
		if err := cmp.Or(a.checkCount(pair[0], vertices), a.checkCount(pair[1], vertices)); err != nil {
			return err
		}
	}
	return a.spend(2 * 4 * len(sets) * vertices)
}

func (a *auditor) checkIndices(primitive jsontree.Value, vertices, _ int) error {
	reference := primitive.Get("indices")
	if !reference.Exists() {
		return nil
	}
	index, err := a.accessor(reference, gltf.Scalar)
	if err != nil {
		return err
	}
	if !a.doc.Accessor(index).Component.Unsigned() {
		return fmt.Errorf("indices (accessor %d) should hold unsigned integers; export it again", index)
	}
	if _, seen := a.largest[index]; !seen {
		if a.largest[index], err = a.doc.Largest(index); err != nil {
			return err
		}
	}
	if a.largest[index] >= vertices {
		return fmt.Errorf("it uses vertex %d and has only %d, so the file is damaged; export it again", a.largest[index], vertices)
	}
	return nil
}
