package record

import (
	"bytes"
	"compress/zlib"
	"context"

	"sinew/solver/parallel"
)

// smallestDeflated is the size below which an array gains nothing by compression.
const smallestDeflated = 128

func (v Value) isDeflatable() bool { return isArray(v.kind) && len(v.data) >= smallestDeflated }

// deflatable appends the arrays below a record that are worth compressing, in the file's order.
func (r *Record) deflatable(arrays [][]byte) [][]byte {
	for _, child := range r.Children {
		for _, v := range child.Values {
			if v.isDeflatable() {
				arrays = append(arrays, v.data)
			}
		}
		arrays = child.deflatable(arrays)
	}
	return arrays
}

// deflateAll compresses some arrays on every core. Those that repeat, as curves' times do, are compressed once.
func deflateAll(arrays [][]byte) [][]byte {
	deflated, first, source := make([][]byte, len(arrays)), map[string]int{}, make([]int, len(arrays))
	for i, data := range arrays {
		at, seen := first[string(data)]
		if !seen {
			at, first[string(data)] = i, i
		}
		source[i] = at
	}
	newDeflater := func() *zlib.Writer {
		deflater, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // the level is valid
		return deflater
	}
	_ = parallel.EachWith(context.Background(), min(parallel.Cores(), len(first)), len(arrays), newDeflater,
		func(_ context.Context, deflater *zlib.Writer, i int) error {
			if source[i] == i {
				deflated[i] = deflate(deflater, arrays[i])
			}
			return nil // none fails
		})
	for i, at := range source {
		deflated[i] = deflated[at]
	}
	return deflated
}

func deflate(deflater *zlib.Writer, data []byte) []byte {
	var out bytes.Buffer
	deflater.Reset(&out)
	_, _ = deflater.Write(data) // a buffer never fails
	_ = deflater.Close()
	return out.Bytes()
}
