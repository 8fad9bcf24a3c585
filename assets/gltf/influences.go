package gltf

import (
	"fmt"
	"math"
	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"slices"
	"strconv"
)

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
	for set := 0; 4*set <= neutral.MaxInfluences; set++ {
		joints, weights := attributes.Get(jointsName(set)), attributes.Get(weightsName(set))
		if !joints.Exists() || !weights.Exists() {
			break
		}
		sets, key = append(sets, [2]jsontree.Value{joints, weights}), key+joints.String()+","+weights.String()+";"
	}
	return sets, key
}

func (r *meshReader) readInfluences(g *neutral.Geometry, attributes jsontree.Value) (err error) {
	sets, key := influenceSets(attributes)
	if len(sets) == 0 {
		return nil
	}
	key += strconv.Itoa(g.Vertices())
	if r.influences[key] == nil {
		if r.influences[key], err = r.interleave(sets, g.Vertices()); err != nil {
			return err
		}
	}
	in := r.influences[key]
	g.Influences, g.Joints, g.Weights = in.perVertex, in.joints, in.weights
	return nil
}

func (r *meshReader) interleave(sets [][2]jsontree.Value, vertices int) (*influences, error) {
	in := &influences{perVertex: 4 * len(sets)}
	if err := r.file.Spend(vertices, 6*in.perVertex); err != nil {
		return nil, err
	}
	in.joints, in.weights = make([]uint16, in.perVertex*vertices), make([]float32, in.perVertex*vertices)
	for set, pair := range sets {
		var arrays [2][]float32
		for i, reference := range pair {
			index, err := r.accessor(reference, document.Vec4)
			if err != nil {
				return nil, err
			}
			if count := r.doc.Accessor(index).Count; count != vertices {
				return nil, fmt.Errorf("%s has %d elements for %d vertices; export it again", reference.Key(), count,
					vertices)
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

// write adds an accessor for each JOINTS_n and WEIGHTS_n.
func (in *influences) write(doc *document.Document) {
	jointFormat := document.Format{Shape: document.Vec4, Component: document.Uint8}
	if slices.Max(in.joints) > math.MaxUint8 {
		jointFormat.Component = document.Uint16
	}
	count := 4 * len(in.joints) / in.perVertex
	joints, weights := make([]uint16, count), make([]float32, count)
	for set := range in.perVertex / 4 {
		for i := range count {
			at := i/4*in.perVertex + 4*set + i%4
			joints[i], weights[i] = in.joints[at], in.weights[at]
			if weights[i] == 0 {
				joints[i] = 0
			}
		}
		in.written = append(in.written,
			jsontree.Int(document.Add(doc, joints, jointFormat, document.Attribute)).As(jointsName(set)),
			jsontree.Int(document.Add(doc, weights, floatFormat(document.Vec4), document.Attribute)).
				As(weightsName(set)))
	}
}

func floatFormat(shape document.Shape) document.Format {
	return document.Format{Shape: shape, Component: document.Float32}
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
