package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"sinew/assets/internal/modeltest"
	"sinew/assets/modelfile"
)

// tga returns an image one pixel wide and three high.
func tga(kind, depth, descriptor byte, pixels ...byte) []byte {
	return append([]byte{1, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 3, 0, depth, descriptor, '!'}, pixels...)
}

func TestConvertsToPNG(t *testing.T) {
	red, blue := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}
	flag := &image.NRGBA{Pix: []byte{255, 0, 0, 255, 0, 0, 255, 255, 0, 0, 255, 255}, Stride: 4,
		Rect: image.Rect(0, 0, 1, 3)}
	var asBMP, asTIFF, asPNG bytes.Buffer
	if err := errors.Join(bmp.Encode(&asBMP, flag), tiff.Encode(&asTIFF, flag, nil),
		png.Encode(&asPNG, flag)); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		data        []byte
		top, bottom color.NRGBA
	}{
		"PNG": {asPNG.Bytes(), red, blue}, "BMP": {asBMP.Bytes(), red, blue}, "TIFF": {asTIFF.Bytes(), red, blue},
		"TGA": {tga(2, 24, 0, 255, 0, 0, 255, 0, 0, 0, 0, 255), red, blue},
		"TGA in runs, top down": {
			tga(10, 32, 0x28, 0, 0, 0, 255, 128, 0x81, 255, 0, 0, 255), color.NRGBA{255, 0, 0, 128}, blue,
		},
		"grey TGA": {tga(3, 8, 0, 9, 8, 7), color.NRGBA{7, 7, 7, 255}, color.NRGBA{9, 9, 9, 255}},
	} {
		data, mimeType, err := ForGLTF(c.data, modelfile.New(nil, "", false))
		if err != nil || mimeType != "image/png" {
			t.Fatalf("%s: %q, %v", name, mimeType, err)
		}
		got, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		top, bottom := color.NRGBAModel.Convert(got.At(0, 0)), color.NRGBAModel.Convert(got.At(0, 2))
		if top != c.top || bottom != c.bottom {
			t.Errorf("%s runs from %v to %v", name, top, bottom)
		}
	}
}

func TestRefusesWhatItCannotRead(t *testing.T) {
	huge := tga(2, 24, 0)
	copy(huge[12:], "\xff\xff\xff\xff")
	for want, data := range map[error][]byte{
		errUnknown: []byte("8BPS and the rest of a Photoshop file"), errShortTGA: tga(10, 24, 0, 1, 2, 3, 4),
		modelfile.ErrOverBudget: huge,
	} {
		if _, _, err := ForGLTF(data, modelfile.New(nil, "", false)); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func FuzzForGLTF(f *testing.F) {
	f.Add([]byte("\x00\x00\x0a\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\x01\x00\x18\x00\x81abc"))
	f.Fuzz(func(t *testing.T, data []byte) {
		result, mimeType, err := ForGLTF(data, modeltest.Starved(nil, 4<<20))
		if err == nil && (len(result) == 0 || mimeType == "") {
			t.Error("there is neither a picture nor an error")
		}
	})
}
