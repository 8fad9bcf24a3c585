package scene

import (
	"image"
	"image/color"
	"image/draw"
	"slices"

	"eliasnaur.com/font/roboto/robotoregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"sinew/ui/internal/kit"
)

// Label is a line of text over the picture. The window draws it with ImGui, and a saved picture
// gets it from letter.
type Label struct {
	Text  string
	Color kit.Color
	// Area is in the picture's pixels. Align is 0 for its left and 0.5 for its middle.
	Area  kit.Rect
	Align float32
}

// The size and the ground of a label.
const (
	LabelHeight           = 16 // unscaled
	LabelPlate  kit.Color = 0x14151899
)

// Plate returns the dark ground that text of some width gets, to be read over a bright mesh.
func (l Label) Plate(area kit.Rect, width, margin float32) kit.Rect {
	width = min(width, area.Width())
	return kit.RectAt(area.Min.Add(kit.XY(l.Align*(area.Width()-width), 0)),
		kit.XY(width, area.Height())).Inset(-margin, 0)
}

// Labels lists the text that belongs to the picture.
func (s *Stage) Labels() []Label {
	switch {
	case s.Contact.Shown():
		return s.sheetLabels()
	case s.ShowNames:
		return s.boneNames()
	}
	return nil
}

// boneNames names each bone that there is room for, the active one first.
func (s *Stage) boneNames() (labels []Label) {
	const letter = 7 // a little more than the usual width
	nodes, scale := s.detailed(), s.pixelScale()
	if active := s.Doc.Selection.Active(); active >= 0 {
		nodes = append([]int{active}, nodes...)
	}
	for _, node := range nodes {
		head, tail := s.Ends(node)
		x, y, visible := s.Scene.Camera.Project(head.Lerp(tail, 0.5))
		name := s.Doc.Skeleton().Label(node)
		area := kit.RectAt(kit.XY(float32(x)+8*scale, float32(y)-scale*LabelHeight/2),
			kit.XY(float32(letter*len(name)), LabelHeight).Mul(scale))
		if visible && !slices.ContainsFunc(labels, func(old Label) bool { return old.Area.Overlaps(area) }) {
			labels = append(labels, Label{Text: name, Color: kit.White, Area: area})
		}
	}
	for i := range labels {
		labels[i].Area.Max.X += labels[i].Area.Width() // a name in wide letters is not to be cut
	}
	return labels
}

// letter writes labels on a picture, in the built-in font.
func letter(picture draw.Image, labels []Label, scale float32) error {
	if len(labels) == 0 {
		return nil
	}
	parsed, err := opentype.Parse(robotoregular.TTF)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(12 * scale), DPI: 72})
	if err != nil {
		return err
	}
	defer face.Close()
	for _, l := range labels {
		pen := font.Drawer{Dst: picture, Face: face}
		width := func(text string) float32 { return float32(pen.MeasureString(text).Ceil()) }
		text := kit.Shorten(l.Text, l.Area.Width(), width)
		plate := l.Plate(l.Area, width(text), 3*scale)
		draw.Draw(picture, image.Rect(int(plate.Min.X), int(plate.Min.Y), int(plate.Max.X), int(plate.Max.Y)),
			paint(LabelPlate), image.Point{}, draw.Over)
		pen.Src, pen.Dot = paint(l.Color), fixed.P(int(plate.Min.X+3*scale), int(plate.Center().Y+4.5*scale))
		pen.DrawString(text)
	}
	return nil
}

func paint(c kit.Color) image.Image {
	return image.NewUniform(color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)})
}
