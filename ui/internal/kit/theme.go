// Package kit is Sinew's widgets and their look. It knows nothing of rigs.
//
// Text given to the kit is shown as it is, so it may be the user's. Every widget has a name,
// by which tests find it (see [Mark]). Sizes written in code go through [Px].
package kit

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/gl/v4.1-core/gl"

	"sinew/render"
)

// Color is an sRGB colour and an opacity, as 0xRRGGBBAA.
type Color uint32

// The palette.
const (
	Backdrop Color = 0x141518ff // between panels
	Well     Color = 0x17181cff // under graphs and lists
	Panel    Color = 0x222429ff
	Card     Color = 0x2c2f36ff
	Outline  Color = 0x41454fff
	Ink      Color = 0xe3e5eaff
	Muted    Color = 0xa0a6b2ff
	Faint    Color = 0x6c727eff
	Accent   Color = 0x4c8df6ff
	Chosen   Color = 0xffb040ff // selected bones and points
	Good     Color = 0x62c98aff
	Warning  Color = 0xf2c14eff
	Danger   Color = 0xf5706aff
	White    Color = 0xffffffff
	Black    Color = 0x000000ff
	Clear    Color = 0
)

// Alpha returns the colour with another opacity.
func (c Color) Alpha(opacity float32) Color { return c&^0xff | Color(opacity*255+0.5) }

// Mix returns the colour a fraction of the way to another.
func (c Color) Mix(other Color, fraction float32) Color {
	var mixed Color
	for shift := 0; shift < 32; shift += 8 {
		from, to := float32(c>>shift&0xff), float32(other>>shift&0xff)
		mixed |= Color(from+(to-from)*fraction+0.5) << shift
	}
	return mixed
}

// Vec4 returns the colour as ImGui's styles take it.
func (c Color) Vec4() imgui.Vec4 {
	return imgui.Vec4{
		X: float32(c>>24) / 255, Y: float32(c>>16&0xff) / 255, Z: float32(c>>8&0xff) / 255, W: float32(c&0xff) / 255,
	}
}

// Packed returns the colour as draw lists take it, faded if widgets are disabled.
func (c Color) Packed() uint32 { return imgui.ColorU32Vec4(c.Vec4()) }

// Scene returns the colour as the viewport takes it.
func (c Color) Scene() render.Color {
	v := c.Vec4()
	return render.Color{R: v.X, G: v.Y, B: v.Z, A: v.W}
}

// Heat is the colour of a value from 0 to 1, on graphs and on bones.
func Heat(fraction float64) Color {
	heat := render.HeatColor(float32(0.1 + 0.9*fraction)) // the coldest is too dark for a thin line
	return Color(heat.R*255)<<24 | Color(heat.G*255)<<16 | Color(heat.B*255)<<8 | 0xff
}

// shared is the state that goes with the ImGui context, of which there is one.
var shared struct {
	tooltips int // how many have been shown
	scale    float32
	fonts    fontSet
	icons    map[iconKey]*imgui.TextureRef
	marks    recorder
	graph    graphDrag
	number   numberDrag
}

// Start readies the kit for a new ImGui context.
func Start() {
	shared.scale, shared.fonts = 0, fontSet{}
	shared.icons = map[iconKey]*imgui.TextureRef{}
}

// Stop frees what the kit has made in the OpenGL context.
func Stop() {
	for _, icon := range shared.icons {
		texture := uint32(icon.TexID())
		gl.DeleteTextures(1, &texture)
		icon.Destroy()
	}
	shared.icons = nil
}

// BeforeFrame applies the interface's scale, and loads fonts that the last frame lacked.
func BeforeFrame(scale float32) {
	shared.fonts.update()
	shared.marks.items = shared.marks.items[:0]
	if scale != shared.scale {
		shared.scale = scale
		applySizes(imgui.CurrentStyle())
		applyColors(imgui.CurrentStyle())
	}
}

// Px scales a length to the screen, in whole pixels.
func Px(length float32) float32 { return float32(int(length*shared.scale + 0.5)) }

// Size is a width and a height, scaled by [Px].
func Size(width, height float32) imgui.Vec2 { return imgui.Vec2{X: Px(width), Y: Px(height)} }

// XY is a position or a size that is already in pixels.
func XY(x, y float32) imgui.Vec2 { return imgui.Vec2{X: x, Y: y} }

func applySizes(s *imgui.Style) {
	s.SetFontSizeBase(fontSize)
	s.SetFontScaleDpi(shared.scale)
	s.SetWindowPadding(Size(8, 8))
	s.SetFramePadding(Size(7, 4))
	s.SetItemSpacing(Size(6, 4))
	s.SetItemInnerSpacing(Size(4, 4))
	s.SetCellPadding(Size(6, 3))
	s.SetWindowMinSize(Size(48, 32))
	s.SetIndentSpacing(Px(14))
	s.SetScrollbarSize(Px(11))
	s.SetScrollbarPadding(Px(2))
	s.SetScrollbarRounding(Px(6))
	s.SetGrabMinSize(Px(16))
	s.SetWindowRounding(Px(6))
	s.SetPopupRounding(Px(6))
	s.SetChildRounding(Px(5))
	s.SetFrameRounding(Px(4))
	s.SetGrabRounding(Px(3))
	s.SetTabRounding(Px(4))
	s.SetTabBarBorderSize(0)
	s.SetTabMinWidthShrink(Px(44))
	s.SetTabBarOverlineSize(0)
	s.SetDockingSeparatorSize(Px(3))
	s.SetSeparatorTextBorderSize(1)
	s.SetWindowMenuButtonPosition(imgui.DirNone)
	s.SetDockingNodeHasCloseButton(false)
	s.SetTabCloseButtonMinWidthSelected(0)
	s.SetDisabledAlpha(0.4)
	s.SetHoverFlagsForTooltipMouse(imgui.HoveredFlagsStationary |
		imgui.HoveredFlagsDelayNormal | imgui.HoveredFlagsAllowWhenDisabled)
}

// applyColors makes fields and buttons translucent, so that they suit panels and cards alike.
func applyColors(s *imgui.Style) {
	colors := s.Colors()
	set := func(color Color, uses ...imgui.Col) {
		for _, use := range uses {
			colors[use] = color.Vec4()
		}
	}
	set(Ink, imgui.ColText, imgui.ColInputTextCursor, imgui.ColCheckMark)
	set(Muted, imgui.ColTextDisabled)
	set(Panel, imgui.ColWindowBg, imgui.ColTabSelected, imgui.ColTabDimmedSelected)
	set(0x292c32ff, imgui.ColPopupBg)
	set(Card, imgui.ColTabHovered, imgui.ColTableHeaderBg)
	set(Backdrop, imgui.ColTitleBg, imgui.ColTitleBgActive, imgui.ColTitleBgCollapsed, imgui.ColMenuBarBg,
		imgui.ColDockingEmptyBg, imgui.ColTab, imgui.ColTabDimmed, imgui.ColBorder)
	set(Outline, imgui.ColSeparator, imgui.ColScrollbarGrab, imgui.ColTableBorderStrong, imgui.ColTreeLines)
	set(Faint, imgui.ColScrollbarGrabHovered, imgui.ColScrollbarGrabActive)
	set(Clear, imgui.ColChildBg, imgui.ColScrollbarBg, imgui.ColResizeGrip, imgui.ColBorderShadow, imgui.ColTableRowBg)
	set(Black.Alpha(0.32), imgui.ColFrameBg)
	set(Black.Alpha(0.16), imgui.ColFrameBgHovered)
	set(Black.Alpha(0.45), imgui.ColFrameBgActive)
	set(White.Alpha(0.03), imgui.ColTableRowBgAlt, imgui.ColTableBorderLight)
	set(White.Alpha(0.09), imgui.ColButton, imgui.ColHeaderHovered)
	set(White.Alpha(0.16), imgui.ColButtonHovered)
	set(White.Alpha(0.22), imgui.ColButtonActive)
	set(Accent.Alpha(0.35), imgui.ColHeader, imgui.ColHeaderActive, imgui.ColTextSelectedBg, imgui.ColDockingPreview)
	set(Accent, imgui.ColSliderGrab, imgui.ColSliderGrabActive, imgui.ColSeparatorHovered, imgui.ColSeparatorActive,
		imgui.ColResizeGripHovered, imgui.ColResizeGripActive, imgui.ColPlotHistogram, imgui.ColTextLink,
		imgui.ColDragDropTarget, imgui.ColNavCursor)
	set(Black.Alpha(0.5), imgui.ColModalWindowDimBg)
	s.SetColors(&colors)
}
