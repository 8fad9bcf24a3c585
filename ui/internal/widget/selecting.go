package widget

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
)

// ClickBone changes the selection as a click on a bone does, in the tree and in the viewport.
func ClickBone(doc *app.Document, node int, double bool) {
	switch io := imgui.CurrentIO(); {
	case double:
		if !doc.Selection.Has(node) {
			doc.Selection.Toggle(node)
		}
		doc.Selection.AddChains()
	case io.KeyCtrl():
		doc.Selection.Toggle(node)
	case io.KeyShift():
		doc.Selection.AddThrough(node)
	default:
		doc.Selection.Set(node)
	}
}

// SecondClick reports, as the left button is let go, that this ends a double click.
func SecondClick() bool { return imgui.CurrentIO().MouseClickedLastCount()[imgui.MouseButtonLeft] == 2 }
