package gltf

// pageSize is how much of a blob is read at a time. It is a multiple of 3, as base64 needs.
const pageSize = 3 << 18

// Blob is bytes whose size is known before they are read. Each part is read when it is first
// needed, so a file can be refused for little more than the cost of its JSON.
type Blob struct {
	size   int
	data   []byte
	fill   func(dst []byte, offset int) error // nil once data is whole
	filled []bool                             // by page
}

// BlobOf returns a blob of data, which must not change afterwards.
func BlobOf(data []byte) *Blob {
	if data == nil {
		data = []byte{} // a nil buffer is one that the file lacks
	}
	return &Blob{size: len(data), data: data}
}

// NewBlob returns a blob that fill reads. Unless it holds a GLB, every offset is a multiple of 3.
func NewBlob(size int, fill func(dst []byte, offset int) error) *Blob {
	return &Blob{size: size, fill: fill}
}

// Size counts the bytes.
func (b *Blob) Size() int { return b.size }

// Bytes returns the whole, which is read-only.
func (b *Blob) Bytes() ([]byte, error) {
	data, err := b.read(0, b.size)
	if err == nil {
		b.fill = nil
	}
	return data, err
}

// Start returns the first bytes, or all if there are fewer, and sets no room aside for the rest.
func (b *Blob) Start(length int) ([]byte, error) { return b.peek(0, min(length, b.size)) }

// peek reads a part without keeping it.
func (b *Blob) peek(offset, length int) ([]byte, error) {
	before := offset % 3
	data, err := b.section(offset-before, before+length).Bytes()
	if err != nil {
		return nil, err
	}
	return data[before:], nil
}

func (b *Blob) section(offset, length int) *Blob {
	fill := b.fill
	if fill == nil {
		return BlobOf(b.data[offset : offset+length])
	}
	return NewBlob(length, func(dst []byte, at int) error { return fill(dst, offset+at) })
}

func (b *Blob) read(offset, length int) ([]byte, error) {
	if b.fill != nil && b.data == nil {
		b.data, b.filled = make([]byte, b.size), make([]bool, b.size/pageSize+1)
	}
	end := offset + length
	for page := offset / pageSize; b.fill != nil && page*pageSize < end; page++ {
		if at := page * pageSize; !b.filled[page] {
			if err := b.fill(b.data[at:min(at+pageSize, b.size)], at); err != nil {
				return nil, err
			}
			b.filled[page] = true
		}
	}
	return b.data[offset:end:end], nil
}
