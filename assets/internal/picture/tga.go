package picture

import (
	"bufio"
	"encoding/binary"
	"errors"
	"image"
	"io"
)

type tgaHeader struct {
	IDLength, HasPalette, Type uint8
	_                          [9]byte // the palette's range, and the origin
	Width, Height              uint16
	Depth, Descriptor          uint8
}

// The bits of a header's Type and Descriptor.
const (
	tgaColor, tgaGray, tgaRunLength = 2, 3, 8
	tgaRightToLeft, tgaTopDown      = 0x10, 0x20
)

var errShortTGA = errors.New("its pixels are cut short; copy or save it again")

func readTGAHeader(r io.Reader) (h tgaHeader, err error) {
	err = binary.Read(r, binary.LittleEndian, &h)
	kind := h.Type &^ tgaRunLength
	known := kind == tgaColor && (h.Depth == 24 || h.Depth == 32) || kind == tgaGray && h.Depth == 8
	if err != nil || !known || h.HasPalette != 0 || h.Width == 0 || h.Height == 0 {
		return h, errUnknown
	}
	return h, nil
}

func tgaConfig(r io.Reader) (image.Config, error) {
	h, err := readTGAHeader(r)
	return image.Config{Width: int(h.Width), Height: int(h.Height)}, err
}

// decodeTGA reads true-colour and grey images, plain or run-length encoded.
func decodeTGA(file io.Reader) (image.Image, error) {
	r := bufio.NewReader(file)
	h, err := readTGAHeader(r)
	if err != nil {
		return nil, err
	}
	if _, err := r.Discard(int(h.IDLength)); err != nil {
		return nil, errShortTGA
	}
	width, height := int(h.Width), int(h.Height)
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	bgra, left, repeats := []byte{0, 0, 0, 255}, 0, false
	for i := range width * height {
		starts := left == 0 && h.Type&tgaRunLength != 0
		if starts {
			packet, _ := r.ReadByte() // the pixel after it fails too
			left, repeats = int(packet&0x7f)+1, packet&0x80 != 0
		}
		left--
		if starts || !repeats {
			if _, err := io.ReadFull(r, bgra[:h.Depth/8]); err != nil {
				return nil, errShortTGA
			}
		}
		if h.Depth == 8 {
			bgra[1], bgra[2] = bgra[0], bgra[0]
		}
		x, y := i%width, height-1-i/width
		if h.Descriptor&tgaRightToLeft != 0 {
			x = width - 1 - x
		}
		if h.Descriptor&tgaTopDown != 0 {
			y = height - 1 - y
		}
		copy(picture.Pix[picture.PixOffset(x, y):], []byte{bgra[2], bgra[1], bgra[0], bgra[3]})
	}
	return picture, nil
}
