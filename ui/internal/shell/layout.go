package shell

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/ui/internal/kit"
)

// Panel is a dockable part of the window.
type Panel struct {
	Title string
	// Dock is where it is at first. Panels with the same dock are tabs, the first in front.
	Dock dock
	Draw func()
	// Optional panels are closed until the user or ShowPanel opens them.
	Optional bool

	Open, floating bool
	// Behind is set while another tab covers it.
	Behind     bool
	introduced bool // it has been drawn, or opened by IntroducePanel
	raise      int  // frames left in which to bring it to the front
}

type dock int

// The places where a panel can start.
const (
	DockCenter dock = iota
	DockLeft
	DockLeftLower
	DockRight
	DockRightLower
	DockBottom // under the viewport
	DockLower  // between the viewport and DockBottom; takes no room until a panel there is open
	dockCount
)

type layout struct {
	// signature tells whether the docks were made for these panels and this scale.
	signature string
}

// AddPanel adds a panel, after the others of its dock.
func (sh *Context) AddPanel(p Panel) {
	p.Open = !p.Optional
	sh.panels = append(sh.panels, &p)
}

// ShowPanel opens a panel and brings it to the front of its tabs.
func (sh *Context) ShowPanel(title string) {
	p := sh.panel(title)
	p.Open, p.raise = true, 2
}

// DopeSheetTitle names the panel that the user's first key opens.
const DopeSheetTitle = "Dope sheet"

// IntroducePanel opens a panel that the user has not seen yet. After that it is theirs to open and close.
func (sh *Context) IntroducePanel(title string) {
	if p := sh.panel(title); !p.introduced {
		p.introduced = true
		sh.ShowPanel(title)
	}
}

// PanelOpen reports whether a panel is open, even if another tab covers it.
func (sh *Context) PanelOpen(title string) bool { return sh.panel(title).Open }

// PanelOpening reports whether a panel has yet to come to the front, which may reshape the viewport.
func (sh *Context) PanelOpening(title string) bool { return sh.panel(title).raise > 0 }

// HidePanel closes a panel.
func (sh *Context) HidePanel(title string) { sh.panel(title).Open = false }

func (sh *Context) panel(title string) *Panel {
	return sh.panels[slices.IndexFunc(sh.panels, func(p *Panel) bool { return p.Title == title })]
}

// InstallLayout must follow every feature that adds a panel.
func InstallLayout(sh *Context) {
	var switches []Command
	for _, p := range sh.panels {
		if p.Dock == DockCenter {
			continue
		}
		switches = append(switches, Command{
			Name:    p.Title + " panel",
			Title:   func() string { return p.Title },
			Checked: func() bool { return p.Open },
			Run: func() {
				p.Open = !p.Open || p.Behind
				if p.Open {
					sh.ShowPanel(p.Title)
				}
			},
		})
	}
	sh.AddCommands("Window", switches...)
	sh.AddCommands("Window", Command{Name: "Reset layout", Run: func() {
		sh.layout.signature = ""
		for _, p := range sh.panels {
			p.Open = !p.Optional
		}
	}})

	if saved := sh.Settings.Layout; saved.Signature == sh.layoutSignature() {
		sh.layout.signature = saved.Signature
		imgui.LoadIniSettingsFromMemory(saved.Docks)
		for _, p := range sh.panels {
			p.Open = p.Dock == DockCenter || !slices.Contains(saved.Closed, p.Title)
		}
	}
}

func (sh *Context) layoutSignature() string {
	signature := fmt.Sprint(sh.Native.Scale())
	for _, p := range sh.panels {
		signature += "," + p.Title
	}
	return signature
}

func (sh *Context) savedLayout() savedLayout {
	saved := savedLayout{Signature: sh.layout.signature, Docks: imgui.SaveIniSettingsToMemory()}
	for _, p := range sh.panels {
		if !p.Open {
			saved.Closed = append(saved.Closed, p.Title)
		}
	}
	return saved
}

const dockSpace imgui.ID = 0x51e3

// arrange puts every panel in its first place.
func (sh *Context) arrange() {
	size := imgui.MainViewport().WorkSize()
	imgui.InternalDockBuilderRemoveNode(dockSpace)
	imgui.InternalDockBuilderAddNodeV(dockSpace, imgui.DockNodeFlags(imgui.DockNodeFlagsDockSpace))
	imgui.InternalDockBuilderSetNodeSize(dockSpace, size)

	var nodes [dockCount]imgui.ID
	nodes[DockCenter] = dockSpace
	split := func(from, into dock, side imgui.Dir, share float32) {
		imgui.InternalDockBuilderSplitNode(nodes[from], side, min(share, 0.45), &nodes[into], &nodes[from])
	}
	left := min(max(size.X*0.16, kit.Px(220)), kit.Px(300))
	right := min(max(size.X*0.24, kit.Px(340)), kit.Px(420))
	bottom := kit.Px(104)
	split(DockCenter, DockLeft, imgui.DirLeft, left/size.X)
	split(DockCenter, DockRight, imgui.DirRight, right/(size.X-left))
	split(DockCenter, DockBottom, imgui.DirDown, bottom/size.Y)
	split(DockCenter, DockLower, imgui.DirDown, kit.Px(220)/(size.Y-bottom))
	split(DockLeft, DockLeftLower, imgui.DirDown, 0.38)
	split(DockRight, DockRightLower, imgui.DirDown, max(0.29, kit.Px(215)/size.Y))
	imgui.InternalDockBuilderGetNode(nodes[DockCenter]).InternalSetLocalFlags(
		imgui.DockNodeFlags(imgui.DockNodeFlagsCentralNode |
			imgui.DockNodeFlagsNoTabBar | imgui.DockNodeFlagsNoDockingOverMe))

	var taken [dockCount]bool
	for _, p := range sh.panels {
		imgui.InternalDockBuilderDockWindow(p.Title, nodes[p.Dock])
		if p.Open && !taken[p.Dock] {
			taken[p.Dock], p.raise = true, 2
		}
	}
	imgui.InternalDockBuilderFinish(dockSpace)
}

func (sh *Context) drawPanels() {
	if signature := sh.layoutSignature(); signature != sh.layout.signature {
		sh.layout.signature = signature
		sh.arrange()
	}
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, kit.Size(10, 5))
	imgui.DockSpaceOverViewportV(dockSpace, imgui.MainViewport(), 0, &imgui.WindowClass{})
	imgui.PopStyleVar()
	for _, p := range sh.panels {
		if p.Open {
			sh.RefreshDraft()
			p.show()
		}
	}
}

func (p *Panel) show() {
	flags, padding := imgui.WindowFlagsNoCollapse|imgui.WindowFlagsNoFocusOnAppearing, kit.Size(8, 8)
	if p.Dock == DockCenter {
		flags, padding = flags|imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse, kit.XY(0, 0)
	}
	imgui.SetNextWindowSizeV(kit.Size(340, 400), imgui.CondFirstUseEver)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, kit.Size(10, 5))
	var closable *bool // only optional panels have a cross, since room for one on every tab would clip their titles
	if p.Optional || p.floating {
		closable = &p.Open
	}
	visible := imgui.BeginV(p.Title, closable, flags)
	imgui.PopStyleVarV(2)
	p.floating = !imgui.IsWindowDocked()
	if !p.floating {
		kit.MarkTab(p.Title+" tab", kit.ItemRect())
	}
	if p.raise > 0 {
		p.raise--
		imgui.SetWindowFocus()
	}
	p.Behind = !visible
	if visible {
		p.introduced = true
		kit.Scope(p.Title, p.Draw)
	}
	imgui.End()
}
