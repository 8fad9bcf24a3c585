package document

import (
	"errors"
	"fmt"
	"sinew/assets/gltf/internal/jsontree"
	"slices"
)

// Component is the type in which an accessor stores its numbers.
type Component int

// The component types.
const (
	signed8 Component = 5120
	Uint8   Component = 5121
	Int16   Component = 5122
	Uint16  Component = 5123
	Uint32  Component = 5125
	Float32 Component = 5126
)

// size is 0 for an unknown type.
func (c Component) size() int {
	switch c {
	case signed8, Uint8:
		return 1
	case Int16, Uint16:
		return 2
	case Uint32, Float32:
		return 4
	}
	return 0
}

// Unsigned reports whether the type can hold indices.
func (c Component) Unsigned() bool { return c == Uint8 || c == Uint16 || c == Uint32 }

// Shape is what one element of an accessor is.
type Shape uint8

// The shapes.
const (
	Scalar Shape = iota
	Vec2
	Vec3
	Vec4
	mat2
	mat3
	Mat4
)

var shapes = [...]struct {
	name          string
	columns, rows int
}{{"SCALAR", 1, 1}, {"VEC2", 1, 2}, {"VEC3", 1, 3}, {"VEC4", 1, 4}, {"MAT2", 2, 2}, {"MAT3", 3, 3}, {"MAT4", 4, 4}}

// String returns glTF's name for the shape.
func (s Shape) String() string { return shapes[s].name }

// Width counts the numbers in one element.
func (s Shape) Width() int { return shapes[s].columns * shapes[s].rows }

// Format is how an accessor's elements are stored.
type Format struct {
	Shape      Shape
	Component  Component
	Normalized bool
}

// columnSize includes the padding that starts each column of a matrix on a multiple of 4.
func (f Format) columnSize() int {
	size := shapes[f.Shape].rows * f.Component.size()
	if f.Shape >= mat2 {
		return alignUp(size, 4)
	}
	return size
}

func (f Format) elementSize() int { return shapes[f.Shape].columns * f.columnSize() }

// Accessor is a typed array. Its data is known to lie within its views.
type Accessor struct {
	Format
	Count int
	JSON  jsontree.Value // as the file has it; an added accessor may have none until it is written

	dense  region
	sparse *sparse
}

// Empty reports whether the accessor stores nothing, and so reads as zeros.
func (a Accessor) Empty() bool { return a.dense.count == 0 && a.sparse == nil }

// region is evenly spaced elements in a view. The zero region holds none.
type region struct{ view, offset, count, size, stride int }

func (r region) end() int { return r.offset + (r.count-1)*r.stride + r.size }

type sparse struct {
	indices, values region
	component       Component
}

// regions lists the accessor's dense data, sparse indices and sparse values.
func (a Accessor) regions() [3]region {
	if a.sparse == nil {
		return [3]region{a.dense}
	}
	return [3]region{a.dense, a.sparse.indices, a.sparse.values}
}

// Accessor returns an accessor's description, which is read-only.
func (d *Document) Accessor(index int) *Accessor { return &d.accessors[index] }

// Accessors counts the accessors.
func (d *Document) Accessors() int { return len(d.accessors) }

func (d *Document) readAccessors() error {
	list := d.Root.Get("accessors").Items()
	d.accessors = make([]Accessor, len(list))
	for i, json := range list {
		a := &d.accessors[i]
		if err := d.readAccessor(a, json); err != nil {
			return fmt.Errorf("accessors[%d]: %w", i, err)
		}
	}
	return nil
}

func (d *Document) readAccessor(a *Accessor, json jsontree.Value) (err error) {
	a.JSON, a.Count = json, size(json.Get("count"), -1)
	if a.Count < 0 {
		return errors.New("its count is not a size; export it again")
	}
	if a.Format, err = readFormat(json); err != nil {
		return err
	}
	if json.Get("bufferView").Exists() {
		if a.dense, err = d.readRegion(json, a.Count, a.elementSize()); err != nil {
			return err
		}
	}
	if json := json.Get("sparse"); json.Exists() {
		if a.sparse, err = d.readSparse(a, json); err != nil {
			return fmt.Errorf("sparse: %w", err)
		}
	}
	return nil
}

func readFormat(json jsontree.Value) (Format, error) {
	f := Format{Component: Component(json.Get("componentType").IntOr(0))}
	if f.Component.size() == 0 {
		return f, fmt.Errorf("%.20s is not a componentType; export it again", json.Get("componentType"))
	}
	f.Normalized = f.Component.size() < 4 && json.Get("normalized").Bool()
	name := json.Get("type").Text()
	for i := range shapes {
		if shapes[i].name == name {
			f.Shape = Shape(i)
			return f, nil
		}
	}
	return f, fmt.Errorf("%.20q is not an accessor type; export it again", name)
}

func (d *Document) readRegion(json jsontree.Value, count, elementSize int) (region, error) {
	r := region{size(json.Get("bufferView"), -1), size(json.Get("byteOffset"), 0), count, elementSize, elementSize}
	if r.view < 0 || r.view >= len(d.views) {
		return r, fmt.Errorf("its bufferView is not one of the file's %d; export it again", len(d.views))
	}
	v := &d.views[r.view]
	if v.stride > 0 {
		r.stride = v.stride
	}
	switch {
	case r.offset < 0:
		return r, errors.New("its byteOffset is not a size; export it again")
	case r.stride < r.size:
		return r, fmt.Errorf("its elements have %d bytes, more than the byteStride of bufferView %d; export it again",
			r.size, r.view)
	case count > 0 && r.end() > v.own.length:
		return r, fmt.Errorf("its %d elements need %d bytes and bufferView %d has %d, so the file is damaged; "+
			"export it again",
			count, r.end(), r.view, v.own.length)
	}
	return r, nil
}

func (d *Document) readSparse(a *Accessor, json jsontree.Value) (s *sparse, err error) {
	count, indices := size(json.Get("count"), -1), json.Get("indices")
	if count < 0 || count > a.Count {
		return nil, fmt.Errorf("its count is not between 0 and the accessor's %d; export it again", a.Count)
	}
	s = &sparse{component: Component(indices.Get("componentType").IntOr(0))}
	if !s.component.Unsigned() {
		return nil, errors.New("its indices are not unsigned integers; export it again")
	}
	if s.indices, err = d.readRegion(indices, count, s.component.size()); err != nil {
		return nil, err
	}
	s.values, err = d.readRegion(json.Get("values"), count, a.elementSize())
	return s, err
}

func (d *Document) checkSparse() error {
	for i, a := range d.accessors {
		if a.sparse == nil || a.sparse.indices.count == 0 {
			continue
		}
		if last := int(slices.Max(d.sparseIndices(a.sparse))); last >= a.Count {
			return fmt.Errorf("accessors[%d]: sparse index %d is past its %d elements, so the file is damaged; "+
				"export it again", i, last, a.Count)
		}
	}
	return nil
}
