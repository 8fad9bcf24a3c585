package gltf

import (
	"fmt"
	"slices"
	"testing"
)

func TestDataIsReadOnlyWhenNeeded(t *testing.T) {
	const size, first = 10 * pageSize, 5*pageSize - 8 // the accessor straddles two pages
	text := fmt.Sprintf(`{"asset":{"version":"2.0"},"buffers":[{"byteLength":%d}],"bufferViews":[{"buffer":0,"byteLength":%[1]d,"byteStride":4}],
		"accessors":[{"bufferView":0,"byteOffset":%d,"componentType":5121,"count":10000,"type":"SCALAR"}]}`, size, first)
	glb, err := container([]byte(text), size, func(chunk []byte) { chunk[first+4*9000] = 7 })
	if err != nil {
		t.Fatal(err)
	}
	read := 0
	d, err := Open(NewBlob(len(glb), func(dst []byte, offset int) error {
		read += copy(dst, glb[offset:])
		return nil
	}), nil)
	if err != nil || read != len(glb)-size {
		t.Fatalf("opening read %d bytes: %v", read, err)
	}
	if largest, err := d.Largest(0); err != nil || largest != 7 || read != len(glb)-size+2*pageSize {
		t.Errorf("the largest is %d, after reading %d bytes: %v", largest, read, err)
	}
	var scanned []float32
	if err := d.ScanFloats(0, func(run []float32) { scanned = append(scanned, run...) }); err != nil {
		t.Fatal(err)
	}
	if err := d.Load(); err != nil || read != len(glb) || !slices.Equal(d.Floats(0), scanned) {
		t.Errorf("loading read %d of %d bytes, or differs from the scan: %v", read, len(glb), err)
	}
}

func TestALongArrayIsScannedInPlace(t *testing.T) {
	data := make([]byte, 3<<20)
	for i := range data {
		data[i] = byte(i % 251)
	}
	text := fmt.Sprintf(`{"asset":{"version":"2.0"},"buffers":[{"uri":"a"}],"bufferViews":[{"buffer":0,"byteLength":%d}],
		"accessors":[{"bufferView":0,"byteOffset":4,"componentType":5123,"normalized":true,"count":%d,"type":"SCALAR"}]}`, len(data), len(data)/2-2)
	buffer := NewBlob(len(data), func(dst []byte, offset int) error {
		if copy(dst, data[offset:]); offset%3 != 0 {
			t.Errorf("byte %d is asked for, and base64 cannot start there", offset)
		}
		return nil
	})
	d, err := Open(BlobOf([]byte(text)), func(string, int) (*Blob, error) { return buffer, nil })
	if err != nil {
		t.Fatal(err)
	}
	var scanned []float32
	if err := d.ScanFloats(0, func(run []float32) { scanned = append(scanned, run...) }); err != nil || buffer.data != nil {
		t.Fatalf("the scan kept %d bytes: %v", len(buffer.data), err)
	}
	if err := d.Load(); err != nil || !slices.Equal(d.Floats(0), scanned) {
		t.Errorf("the scan differs from what is loaded: %v", err)
	}
}
