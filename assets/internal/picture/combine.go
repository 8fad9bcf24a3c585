package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	_ "image/jpeg" // for image.Decode

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // for image.Decode

	"sinew/assets/modelfile"
)

// WithOpacity returns a PNG of a colour image, or of white if that is nil, whose alpha is a mask's: its own alpha
// if it has any, and otherwise its brightness.
func WithOpacity(colors, mask []byte, budget modelfile.Budget) ([]byte, error) {
	result, second, err := decodePair(colors, mask, budget)
	if err != nil {
		return nil, err
	}
	channel := 3
	if second.Opaque() {
		channel = 1
	}
	for at := 0; at < len(result.Pix); at += 4 {
		result.Pix[at+3] = second.Pix[at+channel]
	}
	data, _, err := encodePNG(result)
	return data, err
}

// MetallicRoughness returns a PNG that packs two grey images as glTF does. Either may be nil, which is white.
func MetallicRoughness(metallic, roughness []byte, budget modelfile.Budget) ([]byte, error) {
	result, second, err := decodePair(metallic, roughness, budget)
	if err != nil {
		return nil, err
	}
	for at := 0; at < len(result.Pix); at += 4 {
		result.Pix[at], result.Pix[at+1], result.Pix[at+3] = 255, second.Pix[at+1], 255
	}
	data, _, err := encodePNG(result)
	return data, err
}

// decodePair decodes two images at the size of the larger.
func decodePair(a, b []byte, budget modelfile.Budget) (first, second *image.NRGBA, err error) {
	var bounds image.Rectangle
	for _, data := range [...][]byte{a, b} {
		if data == nil {
			continue
		}
		config, _, err := image.DecodeConfig(bytes.NewReader(data))
		if err != nil {
			return nil, nil, err
		}
		bounds = bounds.Union(image.Rect(0, 0, config.Width, config.Height))
	}
	const bytesInPixel = 16 // both as they are decoded, and both as they are returned
	if err := budget.Spend(bounds.Dx(), bytesInPixel*bounds.Dy()); err != nil {
		return nil, nil, err
	}
	first, firstErr := decodeAt(a, bounds)
	second, secondErr := decodeAt(b, bounds)
	return first, second, errors.Join(firstErr, secondErr)
}

func decodeAt(data []byte, bounds image.Rectangle) (*image.NRGBA, error) {
	result := image.NewNRGBA(bounds)
	if data == nil {
		draw.Draw(result, bounds, image.NewUniform(color.White), image.Point{}, draw.Src)
		return result, nil
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	draw.NearestNeighbor.Scale(result, bounds, decoded, decoded.Bounds(), draw.Src, nil)
	return result, nil
}
