package ui

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/render"
	"sinew/solver/anim"
	"sinew/ui/internal/kit"
)

// contactSheet shows several characters side by side, in place of the stage's layers. They stand
// in the plane of an orthographic picture, so that orbiting turns each where it is.
type contactSheet struct {
	app.Sheet
	// clock is how many seconds its clips have played for.
	clock float64
	// zoom is the logarithm of the magnification. Pan is a share of the picture's size.
	zoom float64
	pan  imgui.Vec2
	// headroom is the unscaled height that is left free at the top, for tools.
	headroom float32
	// subject is the box that a cell has room for, and sizedFor the clip that it was taken from.
	subject  anim.Box
	sizedFor string
}

func (c *contactSheet) shown() bool {
	cells, _ := c.Cells()
	return len(cells) > 0
}

func (c *contactSheet) fit() { c.zoom, c.pan = 0, imgui.Vec2{} }

// clipCells returns a cell for each of a document's clips that is wanted, by its label.
func clipCells(doc *app.Document, wanted func(label string) bool) (cells []app.Cell) {
	var labels []string
	for _, motion := range doc.Program().Played() {
		labels = append(labels, motion.Label)
	}
	for i, name := range shortNames(labels) {
		if wanted(labels[i]) {
			cells = append(cells, app.Cell{Title: name, Program: doc.Program(), Clip: labels[i]})
		}
	}
	return cells
}

// sheetLayout is where a sheet's cells are in the picture.
type sheetLayout struct {
	columns, rows int
	corner, cell  imgui.Vec2
	// caption is the height of the text under a character, and pixel is the length that a pixel covers.
	caption float32
	pixel   float64
}

func (l sheetLayout) area(index int) kit.Rect {
	return kit.RectAt(l.corner.Add(kit.XY(float32(index%l.columns)*l.cell.X, float32(index/l.columns)*l.cell.Y)), l.cell)
}

// middle is where the middle of a cell's character goes.
func (l sheetLayout) middle(index int) imgui.Vec2 {
	return l.area(index).Center().Sub(kit.XY(0, l.caption/2))
}

// sizeCells gives a comparison room for all of its clip, and any other sheet room for the rest
// pose. Edits leave that alone, so that the picture is still while they are made.
func (s *stage) sizeCells(comparison bool) {
	c, clip := &s.contact, ""
	if comparison {
		clip = s.doc.Run().Motion().Label
	}
	if clip == c.sizedFor && c.subject != (anim.Box{}) {
		return
	}
	if c.sizedFor = clip; comparison {
		c.subject = s.sweepOf(s.solvedReel().Travel)
	} else {
		c.subject = s.skinBox(s.doc.Model().Skeleton.RestWorld())
	}
}

// sheetLayout picks the number of columns that makes the characters largest.
func (s *stage) sheetLayout() (best sheetLayout) {
	c, camera := &s.contact, s.scene.Camera
	cells, _ := c.Cells()
	comparison := cells[0].Clip == ""
	s.sizeCells(comparison)
	size := c.subject.Max.Sub(c.subject.Min)
	broad, least := 1.1*max(size.X, size.Z), s.doc.Skeleton().Size()/4
	wide, tall := max(broad, least), max(1.1*size.Y*math.Cos(camera.Pitch)+0.7*broad*math.Abs(math.Sin(camera.Pitch)), least)

	whole, top := kit.XY(float32(camera.Width), float32(camera.Height)), c.headroom*s.pixelScale()
	best.pixel = math.Inf(1)
	const narrowest = 70 // that leaves room for a name
	most := len(cells)
	if !comparison {
		most = min(most, max(int(whole.X/s.pixelScale()/narrowest), int(math.Sqrt(float64(most)))))
	}
	for columns := most; columns > 0; columns-- {
		l := sheetLayout{columns: columns, rows: (len(cells) + columns - 1) / columns, caption: (labelHeight + 4) * s.pixelScale()}
		l.cell = kit.XY(whole.X/float32(columns), max(whole.Y-top, 1)/float32(l.rows))
		l.caption = min(l.caption, l.cell.Y/2)
		// Of layouts that are as good, the one with fewer columns has more room for names.
		if l.pixel = max(wide/float64(l.cell.X), tall/float64(l.cell.Y-l.caption)); l.pixel <= best.pixel {
			best = l
		}
		if comparison { // which stands on one floor
			break
		}
	}
	snug := min(best.cell.Y, float32(1.25*tall/best.pixel)+best.caption)
	best.corner, best.cell.Y = kit.XY(0, top+(best.cell.Y-snug)*float32(best.rows)/2), snug

	zoom, middle := float32(math.Exp(c.zoom)), whole.Mul(0.5)
	best.corner = best.corner.Sub(middle).Mul(zoom).Add(middle).Add(kit.XY(c.pan.X*whole.X, c.pan.Y*whole.Y))
	best.cell, best.pixel = best.cell.Mul(zoom), best.pixel/float64(zoom)
	return best
}

// sheetCamera looks from where the stage's camera does, and has the model's own place in the first cell.
func (s *stage) sheetCamera(l sheetLayout) render.Camera {
	camera := s.scene.Camera
	right, up, _ := camera.Axes()
	camera.Orthographic, camera.Distance = true, l.pixel*float64(camera.Height)/(2*math.Tan(camera.FieldOfView/2))
	first := l.middle(0)
	camera.Target = s.contact.subject.Center().
		AddScaled(right, l.pixel*(float64(camera.Width)/2-float64(first.X))).
		AddScaled(up, l.pixel*(float64(first.Y)-float64(camera.Height)/2))
	return camera
}

// visibleCells calls a function with each cell that is in the picture.
func (s *stage) visibleCells(l sheetLayout, visit func(index int, cell app.Cell, reel *app.Reel)) {
	cells, reels := s.contact.Cells()
	picture := kit.Rect{Max: kit.XY(float32(s.scene.Camera.Width), float32(s.scene.Camera.Height))}
	for i, cell := range cells {
		if l.area(i).Inset(-l.cell.X/2, -l.cell.Y/2).Overlaps(picture) { // limbs reach out of their cell
			visit(i, cell, reels[i])
		}
	}
}

func addContactSheet(s *stage) {
	s.setFloor()
	l := s.sheetLayout()
	if l.rows > 1 {
		s.scene.NoGrid, s.scene.NoShadow = true, true
		s.scene.Floor = -10 * float64(s.scene.Camera.Height) * l.pixel * math.Exp(max(s.contact.zoom, 0)) // it veils what is below it
	}
	right, up, _ := s.scene.Camera.Axes()
	trailed := slices.DeleteFunc(slices.Clone(s.trailed()), s.doc.IsControl)
	s.visibleCells(l, func(i int, cell app.Cell, reel *app.Reel) {
		time := reel.After(s.contact.clock)
		if cell.Clip == "" {
			time = s.doc.Time()
		}
		apart := l.middle(i).Sub(l.middle(0))
		offset := right.Scale(float64(apart.X)*l.pixel).AddScaled(up, -float64(apart.Y)*l.pixel).Sub(reel.Travel(time))
		if cell.Clip == "" {
			s.addTrail(reel, trailed, time, offset)
		}
		if s.model != nil {
			s.scene.Instances = append(s.scene.Instances, render.Instance{Pose: s.poseAt(reel, time), Offset: offset, Style: s.style()})
		}
	})
}

// sheetLabels names each cell, and counts its problems.
func (s *stage) sheetLabels() (labels []label) {
	l, scale := s.sheetLayout(), s.pixelScale()
	s.visibleCells(l, func(i int, cell app.Cell, _ *app.Reel) {
		area := l.area(i).Inset(4*scale, 3*scale)
		caption := label{cell.Title, kit.Ink, kit.Rect{Min: kit.XY(area.Min.X, area.Max.Y-labelHeight*scale), Max: area.Max}, 0.5}
		found, known := 0, false
		if s.problems != nil && cell.Clip != "" {
			found, known = s.problems(cell.Clip)
		}
		if known && area.Width() > 170*scale {
			caption.text += "  ·  " + count(found, "problem", "problems")
		} else if found > 0 {
			caption.text += " (" + thousands(found) + ")"
		}
		if found > 0 {
			caption.color = kit.Warning
		}
		labels = append(labels, caption)
	})
	return labels
}
