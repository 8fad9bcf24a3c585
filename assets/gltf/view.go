package gltf

import (
	"errors"
	"fmt"

	"sinew/assets/internal/jsontree"
	"sinew/assets/internal/meshopt"
)

// span is a run of bytes in a buffer.
type span struct{ buffer, offset, length int }

func (s span) end() int { return s.offset + s.length }

// view is a bufferView.
type view struct {
	json   jsontree.Value
	own    span
	stride int
	data   []byte // what accessors read, decompressed if need be
	// codec names the extension that stores the view compressed, in packed.
	codec  string
	packed span
}

// View returns the bytes of a bufferView, which are read-only.
func (d *Document) View(index int) []byte { return d.views[index].data }

// AddView appends a bufferView that holds data, and returns its index.
func (d *Document) AddView(data []byte) int {
	d.views = append(d.views, d.plainView(jsontree.Object(), data))
	return len(d.views) - 1
}

// plainView puts data in a buffer of its own.
func (d *Document) plainView(json jsontree.Value, data []byte) view {
	d.buffers = append(d.buffers, data)
	return view{json: json, own: span{len(d.buffers) - 1, 0, len(data)}, data: data}
}

func (d *Document) findBuffers(chunk *Blob, open opener) (err error) {
	for i, buffer := range d.Root.Get("buffers").Items() {
		var blob *Blob
		length := size(buffer.Get("byteLength"), 0)
		if length < 0 {
			return fmt.Errorf("buffers[%d]: its byteLength is not a size; export it again", i)
		}
		switch uri := buffer.Get("uri"); {
		case isFallback(buffer):
		case uri.Exists():
			if blob, err = open(uri.Text(), length); err != nil {
				return inBuffer(i, err)
			}
		case i == 0:
			blob = chunk
		}
		if blob != nil && length > blob.size {
			return truncated(fmt.Sprintf("buffers[%d]", i), length, blob.size)
		}
		d.blobs = append(d.blobs, blob)
	}
	return nil
}

func isFallback(buffer jsontree.Value) bool {
	_, found := buffer.Find("extensions/*/fallback", jsontree.Value.Bool)
	return found
}

func (d *Document) readViews() error {
	list := d.Root.Get("bufferViews").Items()
	d.views = make([]view, len(list))
	for i, json := range list {
		if err := d.readView(&d.views[i], json); err != nil {
			return fmt.Errorf("bufferViews[%d]: %w", i, err)
		}
	}
	return nil
}

func (d *Document) readView(v *view, json jsontree.Value) (err error) {
	v.json, v.stride = json, size(json.Get("byteStride"), 0)
	if v.stride < 0 || v.stride > 256 {
		return errors.New("its byteStride is not between 0 and 256; export it again")
	}
	if v.own, err = d.readSpan(json); err != nil {
		return err
	}
	for _, extension := range json.Get("extensions").Members() {
		if extension.Get("buffer").Exists() && extension.Get("byteLength").Exists() {
			v.codec = extension.Key()
			if v.packed, err = d.readSpan(extension); err != nil {
				return fmt.Errorf("%s: %w", v.codec, err)
			}
			if d.blobs[v.packed.buffer] == nil {
				return fmt.Errorf("%s: buffer %d has no data; export it again", v.codec, v.packed.buffer)
			}
		}
	}
	switch {
	case d.blobs[v.own.buffer] != nil:
	case v.codec == "":
		return fmt.Errorf("buffer %d has no uri and no binary chunk, so the file is incomplete; export it again", v.own.buffer)
	case !isMeshopt(v.codec):
		return fmt.Errorf("it is compressed with %s, which cannot be read; export it without compression", v.codec)
	}
	return nil
}

func (d *Document) readSpan(json jsontree.Value) (span, error) {
	s := span{size(json.Get("buffer"), -1), size(json.Get("byteOffset"), 0), size(json.Get("byteLength"), -1)}
	if s.buffer < 0 || s.buffer >= len(d.blobs) {
		return s, fmt.Errorf("its buffer is not one of the file's %d; export it again", len(d.blobs))
	}
	if s.offset < 0 || s.length < 0 {
		return s, errors.New("its byteOffset or byteLength is not a size; export it again")
	}
	if blob := d.blobs[s.buffer]; blob != nil && s.end() > blob.size {
		return s, truncated(fmt.Sprintf("buffer %d", s.buffer), s.end(), blob.size)
	}
	return s, nil
}

func (d *Document) bytes(s span) []byte { return d.buffers[s.buffer][s.offset:s.end():s.end()] }

// compressedOnly reports whether the view has no uncompressed copy in the file.
func (d *Document) compressedOnly(v *view) bool { return d.buffers[v.own.buffer] == nil }

func isMeshopt(name string) bool {
	return name == "EXT_meshopt_compression" || name == "KHR_meshopt_compression"
}

// compression is how a view is compressed.
type compression struct {
	count, stride int
	mode          meshopt.Mode
	filter        meshopt.Filter
}

func (v *view) compression() compression {
	json := v.json.Get("extensions").Get(v.codec)
	return compression{
		size(json.Get("count"), -1), size(json.Get("byteStride"), -1),
		meshopt.Mode(json.Get("mode").Text()), meshopt.Filter(json.Get("filter").Text()),
	}
}

func (d *Document) badCompression(view int, err error) error {
	return fmt.Errorf("bufferViews[%d]: %s: %w; export the file again", view, d.views[view].codec, err)
}

// compressedViews lists the views that have no uncompressed copy, before they are loaded.
func (d *Document) compressedViews() (views []int) {
	for i := range d.views {
		if d.blobs[d.views[i].own.buffer] == nil {
			views = append(views, i)
		}
	}
	return views
}

func (d *Document) checkCompressed() error {
	limit, total := min(spareBytes+bytesPerByte*d.storedBytes(), maxUnpackedBytes), 0
	views := d.compressedViews()
	for _, i := range views {
		v := &d.views[i]
		if total += max(v.own.length, v.packed.length); total > limit {
			return fmt.Errorf("bufferViews[%d]: the compressed data unpacks to more than %d bytes, the limit for a file of this size; export it without compression, or split it", i, limit)
		}
		if p := v.compression(); p.count < 0 || p.stride < 1 || p.stride > 256 || p.count*p.stride != v.own.length {
			return d.badCompression(i, fmt.Errorf("its count and byteStride do not make the view's %d bytes", v.own.length))
		}
	}
	for _, i := range views {
		packed, err := d.readBytes(d.views[i].packed)
		if err != nil {
			return err
		}
		p := d.views[i].compression()
		if err := meshopt.Check(packed, p.count, p.stride, p.mode); err != nil {
			return d.badCompression(i, err)
		}
	}
	return nil
}

// loadView reads a view's data, and decompresses it if need be.
func (d *Document) loadView(index int) (err error) {
	v := &d.views[index]
	if v.data != nil {
		return nil
	}
	if d.blobs[v.own.buffer] != nil {
		v.data, err = d.readBytes(v.own)
		return err
	}
	packed, err := d.readBytes(v.packed)
	if err != nil {
		return err
	}
	p := v.compression()
	if v.data, err = meshopt.Decode(packed, p.count, p.stride, p.mode, p.filter); err != nil {
		return d.badCompression(index, err)
	}
	return nil
}

func (d *Document) readBytes(s span) ([]byte, error) {
	data, err := d.blobs[s.buffer].read(s.offset, s.length)
	return data, inBuffer(s.buffer, err)
}

// inBuffer places an error, if there is one.
func inBuffer(index int, err error) error {
	if err != nil {
		return fmt.Errorf("buffers[%d]: %w", index, err)
	}
	return nil
}
