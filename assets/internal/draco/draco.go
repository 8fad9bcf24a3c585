// Package draco decodes the triangle meshes of KHR_draco_mesh_compression: version 2.2 of the Draco bitstream.
// Points and faces come in the order that Google's decoder gives, which uncompressed morph targets rely on.
package draco

import (
	"errors"
	"fmt"

	"sinew/assets/modelfile"
)

// Mesh is a decoded mesh.
type Mesh struct {
	// Points counts the vertices. Indices has three for each triangle, all below it.
	Points     int
	Indices    []uint32
	Attributes []Attribute
}

// Attribute is a value for each point.
type Attribute struct {
	// ID is what the glTF extension's "attributes" refers to.
	ID         int
	Components int
	// Values has Components numbers for each point. Integers are as stored, not normalised, and are exact up to 2²⁴.
	Values []float32
}

// Attribute returns the attribute with an ID, or nil.
func (m *Mesh) Attribute(id int) *Attribute {
	for i := range m.Attributes {
		if m.Attributes[i].ID == id {
			return &m.Attributes[i]
		}
	}
	return nil
}

const (
	magic                               = "DRACO"
	triangleMesh                        = 1
	sequentialMethod, edgebreakerMethod = 0, 1
	hasMetadata                         = 0x8000
)

// Decode decodes a mesh, taking its memory from a budget.
func Decode(data []byte, budget modelfile.Budget) (*Mesh, error) {
	r := &reader{data: data, budget: budget}
	if string(r.take(len(magic))) != magic {
		return nil, errors.New("it is not Draco data; export the file again")
	}
	major, minor, kind, method, flags := r.byte(), r.byte(), r.byte(), r.byte(), r.uint(2)
	if r.err == nil && (major != 2 || minor != 2 || kind != triangleMesh) {
		return nil, fmt.Errorf("it is Draco %d.%d, of geometry type %d, and glTF allows only meshes of 2.2; "+
			"export the file again, or without compression", major, minor, kind)
	}
	if flags&hasMetadata != 0 {
		skipMetadata(r)
	}
	var c *connectivity
	switch method {
	case sequentialMethod:
		c = readSequential(r)
	case edgebreakerMethod:
		c = readEdgebreaker(r)
	default:
		r.fail("its method is unknown")
	}
	if r.err != nil {
		return nil, r.err
	}
	mesh := &Mesh{Points: c.points, Indices: c.indices, Attributes: readAttributes(r, c)}
	if r.err != nil {
		return nil, r.err
	}
	return mesh, nil
}

// connectivity is a mesh's faces.
type connectivity struct {
	points  int
	indices []uint32 // the point at each corner
	// table joins the faces wherever they share positions, and each of seamed only where an attribute is smooth too.
	// A sequential mesh has neither.
	table  *cornerTable
	seamed []*cornerTable
}

func skipMetadata(r *reader) {
	skipTree := func() {
		for pending := 1; pending > 0 && r.err == nil; {
			for entries := r.count(); entries > 0 && r.err == nil; entries-- {
				r.take(r.byte())
				r.take(r.count())
			}
			pending += r.count() - 1
			if pending > 0 {
				r.take(r.byte()) // the next one's name
			}
		}
	}
	for attributes := r.count(); attributes > 0 && r.err == nil; attributes-- {
		r.count()
		skipTree()
	}
	skipTree()
}

// readSequential reads faces that are listed one by one.
func readSequential(r *reader) *connectivity {
	corners, c := 3*r.count(), &connectivity{points: r.count()}
	compressed := r.byte() == 0
	if !r.spend(corners, 4) {
		return nil
	}
	var steps []uint32
	if compressed {
		steps = readSymbols(r, corners, 1)
	}
	c.indices = make([]uint32, corners)
	for i, point := 0, 0; i < corners && r.err == nil; i++ {
		switch {
		case compressed:
			point += int(steps[i]>>1) * (1 - 2*int(steps[i]&1))
		case c.points < 1<<8:
			point = r.byte()
		case c.points < 1<<16:
			point = int(r.uint(2))
		case c.points < 1<<21:
			point = r.count()
		default:
			point = int(r.uint(4))
		}
		if point < 0 || point >= c.points {
			r.fail("a face uses a point that is not there")
		}
		c.indices[i] = uint32(point)
	}
	return c
}
