package gltf

import (
	"fmt"
	"slices"
)

// ScanFloats visits [Document.Floats] in order, a run at a time, without unpacking them all.
// It may be called before [Document.Load].
func (d *Document) ScanFloats(index int, visit func(run []float32)) error {
	a := &d.accessors[index]
	if a.Normalized {
		return scan(d, a, func(run []float32) { visit(normalised(run, a.Component)) })
	}
	return scan(d, a, visit)
}

// Largest returns the largest of [Document.Uints], or -1 if there are none. It may be called
// before [Document.Load].
func (d *Document) Largest(index int) (int, error) {
	largest := -1
	err := scan(d, &d.accessors[index], keepLargest(&largest))
	return largest, err
}

func keepLargest(largest *int) func([]uint32) {
	return func(run []uint32) { *largest = max(*largest, int(slices.Max(run))) }
}

func scan[N number](d *Document, a *Accessor, visit func([]N)) error {
	if a.sparse == nil || a.Count == 0 {
		r := a.dense
		r.count = a.Count
		return scanRegion(d, r, a.Format, visit)
	}
	for _, r := range a.regions() {
		if r.count == 0 {
			continue
		}
		if err := d.loadView(r.view); err != nil {
			return err
		}
	}
	visit(read[N](d, a))
	return nil
}

// scanRegion gives zeros for a region that has only a count.
func scanRegion[N number](d *Document, r region, f Format, visit func([]N)) error {
	const longestRun = 1 << 16
	buffer := make([]N, min(r.count, longestRun)*f.Shape.Width())
	for first := 0; first < r.count; first += longestRun {
		run := region{r.view, r.offset + first*r.stride, min(r.count-first, longestRun), r.size, r.stride}
		numbers := buffer[:run.count*f.Shape.Width()]
		if r.size > 0 {
			// Filling fresh memory takes longer than reading twice, so a long array is not kept.
			data, err := d.regionBytes(run, r.count <= 16*longestRun)
			if err != nil {
				return err
			}
			readElements(numbers, data, r.stride, f)
		}
		visit(numbers)
	}
	return nil
}

// regionBytes reads no more of a plain view than a region covers.
func (d *Document) regionBytes(r region, keep bool) ([]byte, error) {
	v := &d.views[r.view]
	if v.data == nil && d.blobs[v.own.buffer] != nil {
		s := span{v.own.buffer, v.own.offset + r.offset, r.end() - r.offset}
		if keep {
			return d.readBytes(s)
		}
		data, err := d.blobs[s.buffer].peek(s.offset, s.length)
		return data, inBuffer(s.buffer, err)
	}
	if err := d.loadView(r.view); err != nil {
		return nil, err
	}
	return v.data[r.offset:], nil
}

func (d *Document) checkSparse() error {
	for i := range d.accessors {
		a := &d.accessors[i]
		if a.sparse == nil {
			continue
		}
		last := -1
		if err := scanRegion(d, a.sparse.indices, Format{Component: a.sparse.component}, keepLargest(&last)); err != nil {
			return err
		}
		if last >= a.Count {
			return fmt.Errorf("accessors[%d]: sparse index %d is past its %d elements, so the file is damaged; export it again", i, last, a.Count)
		}
	}
	return nil
}
