package picture

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"strings"
	"testing"
)

func pngOf(t *testing.T, picture image.Image) []byte {
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

// flatWebP writes a lossless 4×4 WebP of one colour: five prefix codes of one symbol, and no pixel data.
func flatWebP(c color.NRGBA) []byte {
	stream, used := make([]byte, 20), 0
	put := func(value uint32, bits int) {
		for i := range bits {
			stream[used/8] |= byte(value>>i&1) << (used % 8)
			used++
		}
	}
	put(0x2f, 8)
	put(3|3<<14|1<<28, 32)
	put(0, 3)
	for _, symbol := range []uint8{c.G, c.R, c.B, c.A, 0} {
		put(0b101|uint32(symbol)<<3, 11)
	}
	return append([]byte("RIFF\x20\x00\x00\x00WEBPVP8L\x14\x00\x00\x00"), stream...)
}

// lossyWebP is 4×4 pixels of (200, 100, 50), written by libwebp.
const lossyWebP = "UklGRj4AAABXRUJQVlA4IDIAAAAQAgCdASoEAAQAAIAIJaACdLoB+AH6AAPIAP7kAX/6rEPkYIf9ZRf/e6V6Q1Rf97JAAA=="

func TestFormatsKeepTheirColor(t *testing.T) {
	solid, unseen := color.NRGBA{200, 100, 50, 255}, color.NRGBA{200, 100, 50, 0}
	flat := func(c color.Color) image.Image { return image.NewPaletted(image.Rect(0, 0, 4, 4), color.Palette{c}) }
	lossy, err := base64.StdEncoding.DecodeString(lossyWebP)
	if err != nil {
		t.Fatal(err)
	}
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, flat(solid), &jpeg.Options{Quality: 100}); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		data []byte
		want color.NRGBA
	}{
		"PNG": {pngOf(t, flat(solid)), solid}, "transparent PNG": {pngOf(t, flat(unseen)), unseen},
		"JPEG": {photo.Bytes(), solid}, "WebP": {flatWebP(solid), solid}, "lossy WebP": {lossy, solid},
	} {
		levels, err := Decode(c.data, true, 2)
		if err != nil || len(levels) != 2 {
			t.Fatalf("%s: %d levels, %v", name, len(levels), err)
		}
		for i, want := range []uint8{c.want.R, c.want.G, c.want.B, c.want.A} {
			if got := levels[1].Pix[i]; max(got, want)-min(got, want) > 2 {
				t.Errorf("%s: the colour is %v", name, levels[1].Pix)
			}
		}
	}
}

func TestMipmapsAverageLight(t *testing.T) {
	for _, size := range []image.Point{{2, 1}, {1, 2}, {1, 3}} {
		stripes := image.NewGray(image.Rectangle{Max: size})
		stripes.Pix[0] = 255
		for sRGB, want := range map[bool]uint8{true: 187, false: 128} {
			levels, err := Decode(pngOf(t, stripes), sRGB, MaxSide)
			if err != nil {
				t.Fatal(err)
			}
			if got := levels[1].Pix[0]; got-want > 1 {
				t.Errorf("%v, sRGB %t: black and white average to %d", size, sRGB, got)
			}
		}
	}
}

func TestBadImagesAreRefused(t *testing.T) {
	good := pngOf(t, image.NewGray(image.Rect(0, 0, 4, 4)))
	claiming := func(side uint32) []byte {
		data := bytes.Clone(good)
		binary.BigEndian.PutUint32(data[16:], side)
		binary.BigEndian.PutUint32(data[20:], side)
		binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
		return data
	}
	for want, data := range map[string][]byte{
		"missing": nil, "KTX2": []byte("\xabKTX 20\xbb"), "not PNG": []byte("BM...."),
		"damaged": good[:len(good)-20], "60000×60000": claiming(60000), "cannot hold": claiming(8000),
	} {
		if _, err := Decode(data, true, MaxSide); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
}
