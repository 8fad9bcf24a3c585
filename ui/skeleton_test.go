package ui

import (
	"bytes"
	"image"
	"image/draw"
	"testing"

	"sinew/ui/internal/kit"
)

// Rows out of sight are passed over only while widgets are not recorded, which is how users have it.
func TestTheTreeLooksTheSameWithoutItsHiddenRows(t *testing.T) {
	u := open(t, "demo")
	u.Do(func() { u.Doc.Playback.SetPlaying(false) })
	u.Click("Skeleton/hips")
	scene := u.Find("Scene")
	tree := func() []byte {
		left := image.NewRGBA(image.Rect(0, 0, int(scene.Min.X), int(scene.Max.Y)))
		draw.Draw(left, left.Rect, u.Screenshot(), image.Point{}, draw.Src)
		return left.Pix
	}
	for _, notches := range []int{-1, -4, -60} {
		u.Scroll(notches)
		u.Frames(10)
		whole := tree()
		u.Do(func() { kit.Record(false) })
		u.Frames(3)
		culled := tree()
		u.Do(func() { kit.Record(true) })
		if !bytes.Equal(whole, culled) {
			t.Errorf("after scrolling by %d the tree differs", notches)
		}
	}
}
