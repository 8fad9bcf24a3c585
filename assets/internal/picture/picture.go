// Package picture turns the textures that artists' files refer to into ones that glTF can hold.
package picture

import (
	"bytes"
	"errors"
	"image"
	"image/png"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"sinew/assets/modelfile"
)

var errUnknown = errors.New("it is not a PNG, JPEG, WebP, TGA, BMP or TIFF image; save it as PNG")

// ForGLTF returns a PNG, JPEG or WebP image as it is, and a TGA, BMP or TIFF image as a PNG, with the MIME type.
func ForGLTF(data []byte, budget modelfile.Budget) (result []byte, mimeType string, err error) {
	has := func(offset int, magic string) bool {
		return len(data) > offset && bytes.HasPrefix(data[offset:], []byte(magic))
	}
	configure, decode := tgaConfig, decodeTGA // TGA has no magic number
	switch {
	case has(0, "\x89PNG"):
		return data, "image/png", nil
	case has(0, "\xff\xd8\xff"):
		return data, "image/jpeg", nil
	case has(8, "WEBP"):
		return data, "image/webp", nil
	case has(0, "BM"):
		configure, decode = bmp.DecodeConfig, bmp.Decode
	case has(0, "II*\x00") || has(0, "MM\x00*"):
		configure, decode = tiff.DecodeConfig, tiff.Decode
	}
	config, err := configure(bytes.NewReader(data))
	if err != nil {
		return nil, "", err
	}
	const widestPixel = 8
	if err := budget.Spend(config.Width, widestPixel*config.Height); err != nil {
		return nil, "", err
	}
	decoded, err := decode(bytes.NewReader(data))
	if err != nil {
		return nil, "", err
	}
	return encodePNG(decoded)
}

func encodePNG(picture image.Image) ([]byte, string, error) {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&file, picture); err != nil {
		return nil, "", err
	}
	return file.Bytes(), "image/png", nil
}
