package document

import (
	"errors"
	"fmt"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/gltf/internal/meshopt"
	"sinew/assets/modelfile"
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

func (d *Document) readBuffers(chunk []byte, file *modelfile.File) (err error) {
	for i, buffer := range d.Root.Get("buffers").Items() {
		var data []byte
		length := size(buffer.Get("byteLength"), 0)
		if length < 0 {
			return fmt.Errorf("buffers[%d]: its byteLength is not a size; export it again", i)
		}
		switch uri := buffer.Get("uri"); {
		case isFallback(buffer):
		case uri.Exists():
			if data, err = file.Open(uri.Text()); err != nil {
				return fmt.Errorf("buffers[%d]: %w", i, err)
			}
		case i == 0:
			data = chunk
		}
		if data != nil && length > len(data) {
			return truncated(fmt.Sprintf("buffers[%d]", i), length, len(data))
		}
		d.buffers = append(d.buffers, data)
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
			if d.buffers[v.packed.buffer] == nil {
				return fmt.Errorf("%s: buffer %d has no data; export it again", v.codec, v.packed.buffer)
			}
		}
	}
	switch {
	case d.buffers[v.own.buffer] != nil:
	case v.codec == "":
		return fmt.Errorf("buffer %d has no uri and no binary chunk, so the file is incomplete; export it again",
			v.own.buffer)
	case !isMeshopt(v.codec):
		return fmt.Errorf("it is compressed with %s, which cannot be read; export it without compression", v.codec)
	}
	return nil
}

func (d *Document) readSpan(json jsontree.Value) (span, error) {
	s := span{size(json.Get("buffer"), -1), size(json.Get("byteOffset"), 0), size(json.Get("byteLength"), -1)}
	if s.buffer < 0 || s.buffer >= len(d.buffers) {
		return s, fmt.Errorf("its buffer is not one of the file's %d; export it again", len(d.buffers))
	}
	if s.offset < 0 || s.length < 0 {
		return s, errors.New("its byteOffset or byteLength is not a size; export it again")
	}
	if data := d.buffers[s.buffer]; data != nil && s.end() > len(data) {
		return s, truncated(fmt.Sprintf("buffer %d", s.buffer), s.end(), len(data))
	}
	return s, nil
}

func (d *Document) bytes(s span) []byte { return d.buffers[s.buffer][s.offset:s.end():s.end()] }

// compressedOnly reports whether the view has no uncompressed copy in the file.
func (d *Document) compressedOnly(v *view) bool { return d.buffers[v.own.buffer] == nil }

func isMeshopt(name string) bool {
	return name == "EXT_meshopt_compression" || name == "KHR_meshopt_compression"
}

// decompress gives each view its data, unpacking those that have no uncompressed copy.
func (d *Document) decompress(file *modelfile.File) error {
	for i := range d.views {
		v := &d.views[i]
		if !d.compressedOnly(v) {
			v.data = d.bytes(v.own)
			continue
		}
		if err := file.Spend(max(v.own.length, v.packed.length), 1); err != nil {
			return fmt.Errorf("bufferViews[%d]: %w", i, err)
		}
		if err := v.unpack(d.bytes(v.packed)); err != nil {
			return fmt.Errorf("bufferViews[%d]: %s: %w; export the file again", i, v.codec, err)
		}
	}
	return nil
}

func (v *view) unpack(packed []byte) (err error) {
	json := v.json.Get("extensions").Get(v.codec)
	count, stride := size(json.Get("count"), -1), size(json.Get("byteStride"), -1)
	if count < 0 || stride < 1 || stride > 256 || count*stride != v.own.length {
		return fmt.Errorf("its count and byteStride do not make the view's %d bytes", v.own.length)
	}
	mode, filter := meshopt.Mode(json.Get("mode").Text()), meshopt.Filter(json.Get("filter").Text())
	v.data, err = meshopt.Decode(packed, count, stride, mode, filter)
	return err
}
