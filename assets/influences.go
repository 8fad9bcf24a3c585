package assets

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"sinew/assets/gltf"
	"sinew/assets/internal/jsontree"
)

// weightSlack is how far a vertex's weights may sum from 1 by rounding alone.
const weightSlack = 2e-6

// influences is the joints and weights of some vertices, with every attribute set side by side.
type influences struct {
	perVertex int
	joints    []uint16
	weights   []float32
	// written holds the attributes that store them, once they differ from the file's.
	written []jsontree.Value
}

func jointsName(set int) string  { return "JOINTS_" + strconv.Itoa(set) }
func weightsName(set int) string { return "WEIGHTS_" + strconv.Itoa(set) }

// influenceSets returns a primitive's JOINTS_n and WEIGHTS_n, and a key that is the same for
// primitives that share them.
func influenceSets(attributes jsontree.Value) (sets [][2]jsontree.Value, key string) {
	for set := 0; 4*set <= maxInfluences; set++ {
		joints, weights := attributes.Get(jointsName(set)), attributes.Get(weightsName(set))
		if !joints.Exists() || !weights.Exists() {
			break
		}
		sets, key = append(sets, [2]jsontree.Value{joints, weights}), key+joints.String()+","+weights.String()+";"
	}
	return sets, key
}

func (r *meshReader) readInfluences(g *Geometry, primitive *jsontree.Value, jointCount int) error {
	sets, key := influenceSets(primitive.Get("attributes"))
	if len(sets) == 0 {
		return nil
	}
	key += fmt.Sprint(jointCount, g.Vertices())
	in := r.influences[key]
	if in == nil {
		var err error
		if in, err = r.interleave(sets, g.Vertices()); err != nil {
			return err
		}
		if faults := in.mend(jointCount); faults != 0 {
			r.warn("The skin weights of %s were mended: %s.", r.place, faults)
			in.write(r.doc)
		}
		r.influences[key] = in
	}
	g.Influences, g.Joints, g.Weights = in.perVertex, in.joints, in.weights
	if in.written != nil && !isDraco(*primitive) {
		*primitive = in.storeIn(*primitive)
	}
	return nil
}

func (r *meshReader) interleave(sets [][2]jsontree.Value, vertices int) (*influences, error) {
	in := &influences{perVertex: 4 * len(sets)}
	in.joints, in.weights = make([]uint16, in.perVertex*vertices), make([]float32, in.perVertex*vertices)
	for set, pair := range sets {
		var arrays [2][]float32
		for i, reference := range pair {
			index, err := r.accessor(reference, gltf.Vec4)
			if err != nil {
				return nil, err
			}
			arrays[i] = r.doc.Floats(index)
		}
		for i, joint := range arrays[0] {
			at := i/4*in.perVertex + 4*set + i%4
			in.joints[at], in.weights[at] = math.MaxUint16, arrays[1][i]
			if joint >= 0 && joint < math.MaxUint16 {
				in.joints[at] = uint16(joint)
			}
		}
	}
	return in, nil
}

// weightFaults is a set of the things that were wrong with some vertices.
type weightFaults uint8

const (
	unnormalised weightFaults = 1 << iota
	unweighted
	badWeight
	missingJoint
	repeatedJoint
)

func (f weightFaults) String() string {
	var found []string
	for bit, text := range [...]string{
		"some did not sum to 1", "vertices with none now follow their first joint", "negative or NaN ones were dropped",
		"joints that the skin lacks were dropped", "joints listed twice were merged",
	} {
		if f&(1<<bit) != 0 {
			found = append(found, text)
		}
	}
	return strings.Join(found, "; ")
}

// mend leaves each vertex with distinct joints below jointCount, and weights that sum to 1.
func (in *influences) mend(jointCount int) (faults weightFaults) {
	for at := 0; at < len(in.joints); at += in.perVertex {
		faults |= mendVertex(in.joints[at:at+in.perVertex], in.weights[at:at+in.perVertex], jointCount)
	}
	for i := 0; faults != 0 && i < len(in.joints); i++ {
		if in.weights[i] == 0 {
			in.joints[i] = 0 // as it will be written
		}
	}
	return faults
}

func mendVertex(joints []uint16, weights []float32, jointCount int) (faults weightFaults) {
	sum := 0.0
	for i, weight := range weights {
		switch {
		case int(joints[i]) >= jointCount:
			joints[i], weights[i], faults = 0, 0, faults|missingJoint
		case !(weight >= 0 && weight <= math.MaxFloat32/maxInfluences):
			weights[i], faults = 0, faults|badWeight
		case weight > 0:
			sum += float64(weight)
			for earlier := range i {
				if joints[earlier] == joints[i] && weights[earlier] > 0 {
					weights[earlier], weights[i], faults = weights[earlier]+weight, 0, faults|repeatedJoint
					break
				}
			}
		}
	}
	switch {
	case sum == 0:
		weights[0], faults = 1, faults|unweighted
	case math.Abs(sum-1) > weightSlack:
		normalise(weights, sum)
		faults |= unnormalised
	}
	return faults
}

func normalise(weights []float32, sum float64) {
	for i := range weights {
		weights[i] = float32(float64(weights[i]) / sum)
	}
}

// write adds an accessor for each JOINTS_n and WEIGHTS_n.
func (in *influences) write(doc *gltf.Document) {
	jointFormat := gltf.Format{Shape: gltf.Vec4, Component: gltf.Uint8}
	if slices.Max(in.joints) > math.MaxUint8 {
		jointFormat.Component = gltf.Uint16
	}
	count := 4 * len(in.joints) / in.perVertex
	joints, weights := make([]uint16, count), make([]float32, count)
	for set := range in.perVertex / 4 {
		for i := range count {
			at := i/4*in.perVertex + 4*set + i%4
			if joints[i], weights[i] = in.joints[at], in.weights[at]; weights[i] == 0 {
				joints[i] = 0
			}
		}
		in.written = append(in.written,
			jsontree.Int(gltf.Add(doc, joints, jointFormat, gltf.Attribute)).As(jointsName(set)),
			jsontree.Int(gltf.Add(doc, weights, floatFormat(gltf.Vec4), gltf.Attribute)).As(weightsName(set)))
	}
}

func floatFormat(shape gltf.Shape) gltf.Format {
	return gltf.Format{Shape: shape, Component: gltf.Float32}
}

// storeIn points a primitive at the written attributes, and at no other sets.
func (in *influences) storeIn(primitive jsontree.Value) jsontree.Value {
	attributes := primitive.Get("attributes")
	sets, _ := influenceSets(attributes)
	for set := in.perVertex / 4; set < len(sets); set++ {
		attributes = attributes.Without(jointsName(set), weightsName(set))
	}
	for _, attribute := range in.written {
		attributes = attributes.With(attribute.Key(), attribute)
	}
	return primitive.With("attributes", attributes)
}
