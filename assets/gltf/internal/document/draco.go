package document

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/internal/draco"
	"sinew/assets/modelfile"
)

// Draco is the name of the extension that compresses a primitive whole.
const Draco = "KHR_draco_mesh_compression"

// decodedPrimitive has the accessors that were added for a compressed primitive. A file holds only those that are used.
type decodedPrimitive struct {
	attributes []jsontree.Value
	indices    int
}

// dracoKey is the same for primitives that decode alike.
func dracoKey(primitive jsontree.Value) string {
	return primitive.Get("extensions").Get(Draco).String() + primitive.Get("attributes").String()
}

// WithoutDraco returns one of the file's primitives with plain accessors, which can be read and replaced one by one.
func (d *Document) WithoutDraco(primitive jsontree.Value) jsontree.Value {
	extensions := primitive.Get("extensions")
	if !extensions.Get(Draco).Exists() {
		return primitive
	}
	plain := primitive.With("extensions", extensions.Without(Draco).OmitEmpty())
	decoded, ok := d.decoded[dracoKey(primitive)]
	if !ok {
		return plain
	}
	attributes := plain.Get("attributes")
	for _, attribute := range decoded.attributes {
		attributes = attributes.With(attribute.Key(), attribute)
	}
	return plain.With("attributes", attributes).WithInt("indices", decoded.indices).Without("mode")
}

// decodeDraco decodes each compressed primitive that the file does not also hold plainly.
func (d *Document) decodeDraco(budget modelfile.Budget) error {
	d.decoded = map[string]decodedPrimitive{}
	for m, mesh := range d.Root.Get("meshes").Items() {
		for p, primitive := range mesh.Get("primitives").Items() {
			position, placed := primitive.Get("attributes").Get("POSITION").Int()
			if !placed || !primitive.Get("extensions").Get(Draco).Exists() || !d.accessors[position].Empty() {
				continue
			}
			key := dracoKey(primitive)
			if _, done := d.decoded[key]; done {
				continue
			}
			decoded, err := d.decodePrimitive(primitive, budget)
			if err != nil {
				return fmt.Errorf("the Draco data of meshes[%d].primitives[%d]: %w", m, p, err)
			}
			d.decoded[key] = decoded
		}
	}
	return nil
}

func (d *Document) decodePrimitive(primitive jsontree.Value, budget modelfile.Budget) (p decodedPrimitive, err error) {
	extension := primitive.Get("extensions").Get(Draco)
	view, ok := extension.Get("bufferView").Int()
	if !ok {
		return p, errors.New("it names no bufferView; export it again")
	}
	mesh, err := draco.Decode(d.View(view), budget)
	if err != nil {
		return p, err
	}
	if err := budget.Spend(len(mesh.Indices), 4); err != nil {
		return p, err
	}
	p.indices = Add(d, mesh.Indices, Format{Component: Uint32}, Indices)
	for _, id := range extension.Get("attributes").Members() {
		name := id.Key()
		index, used := primitive.Get("attributes").Get(name).Int()
		if !used {
			continue
		}
		attribute, format := mesh.Attribute(id.IntOr(-1)), d.accessors[index].Format
		if attribute == nil || attribute.Components != format.Shape.Width() {
			return p, fmt.Errorf("it lacks the %s that the file says is its %.80s; export it again", format.Shape, name)
		}
		if err := budget.Spend(len(attribute.Values), 8); err != nil {
			return p, err
		}
		p.attributes = append(p.attributes, jsontree.Int(d.addDecoded(name, attribute.Values, format)).As(name))
	}
	return p, nil
}

// addDecoded stores an attribute in a type that needs neither padding nor an extension.
func (d *Document) addDecoded(name string, values []float32, stated Format) int {
	if stated.Normalized {
		values = normalized(slices.Clone(values), stated.Component)
	}
	format, use := Format{Shape: stated.Shape, Component: Float32}, Attribute
	switch {
	case name == "POSITION":
		use = Positions
	case strings.HasPrefix(name, "JOINTS_"):
		format.Component = Uint16
	}
	return Add(d, values, format, use)
}
