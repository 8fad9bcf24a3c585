package ui

import (
	"cmp"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

const dopeSheetTitle = "Dope sheet"

// dopeSheet shows and edits the keys that the rig adds to the chosen clip.
type dopeSheet struct {
	*window
	axis frameAxis
	// scroll is how many pixels of rows lie above the top.
	scroll float32
	rows   []sheetRow
	// chosen is the selected keys, which belong to clip.
	chosen []app.KeyID
	clip   int

	gesture sheetGesture
	// typing is the move that the frame field is making.
	typing     *app.KeyShift
	typingFrom int

	introduced bool
	shownAt    int32
}

type sheetRow struct {
	channel app.Channel
	label   string
	icon    kit.Icon
	keys    []app.Key
	// selected is set for a selected node, and the open constraint.
	selected bool
}

func installDopeSheet(w *window) {
	s := &w.sheet
	s.window = w
	w.addPanel(panel{title: dopeSheetTitle, dock: dockLower, optional: true, draw: s.draw})
	w.onOpen = append(w.onOpen, func() { s.clip = -1 })
	keyed := func() bool { return len(w.keyed().channels) > 0 }
	inUse := func() bool { return len(s.chosen) > 0 && s.shownAt >= imgui.FrameCount()-1 }
	w.addCommands("Pose",
		command{name: "Previous key", keys: keys(imgui.ModCtrl | imgui.KeyLeftArrow), repeats: true, enabled: keyed, run: func() { s.jump(-1) }},
		command{name: "Next key", keys: keys(imgui.ModCtrl | imgui.KeyRightArrow), repeats: true, enabled: keyed, run: func() { s.jump(1) }},
		command{name: "Select all keys", keys: keys(imgui.ModCtrl | imgui.KeyA), enabled: keyed, run: func() {
			s.clip, s.chosen = w.doc.Clip(), w.keyed().all()
			w.showPanel(dopeSheetTitle)
		}},
		command{
			name: "Duplicate keys", keys: keys(imgui.ModShift | imgui.KeyD), enabled: inUse, run: s.duplicate,
			help: "Copy the selected keys to the current frame. Alt+drag copies them too.",
		},
		command{name: "Delete keys", keys: keys(imgui.KeyDelete, imgui.KeyX, imgui.KeyBackspace), enabled: inUse, run: func() { w.doc.DeleteKeys(s.chosen...) }},
		command{
			name: "Close the loop", help: "Make the keyed channels that jump at the wrap end as they start.",
			enabled: func() bool { return len(s.keyed().jumping) > 0 }, run: func() { w.doc.CloseLoop(s.keyed().jumping...) },
		},
	)
}

// introduce opens the panel for the user's first key. After that it is theirs to open and close.
func (s *dopeSheet) introduce() {
	if !s.introduced {
		s.introduced = true
		s.showPanel(dopeSheetTitle)
	}
}

func (s *dopeSheet) frameOf(time float64) int { return int(math.Round(s.doc.FrameAt(time))) }

// jump goes to the nearest key in a direction.
func (s *dopeSheet) jump(direction int) {
	nearest, now := math.MaxInt, s.doc.Frame()
	for _, time := range s.keyed().times {
		if ahead := (s.frameOf(time) - now) * direction; ahead > 0 {
			nearest = min(nearest, ahead)
		}
	}
	if s.doc.SetPlaying(false); nearest < math.MaxInt {
		s.doc.Seek(s.doc.FrameTime(now + nearest*direction))
	}
}

// chosenFrames returns the frames of the first and the last selected key.
func (s *dopeSheet) chosenFrames() (first, last int) {
	byTime := func(a, b app.KeyID) int { return cmp.Compare(a.Time, b.Time) }
	return s.frameOf(slices.MinFunc(s.chosen, byTime).Time), s.frameOf(slices.MaxFunc(s.chosen, byTime).Time)
}

// duplicate copies the selected keys to the playhead, or to just after themselves if it is on the first.
func (s *dopeSheet) duplicate() {
	first, last := s.chosenFrames()
	s.chosen = s.doc.ShiftKeys(s.chosen).By(cmp.Or(s.doc.Frame()-first, last-first+1), true)
}

// gather lists the rows: what is keyed, what is selected, and the open constraint.
func (s *dopeSheet) gather() {
	if s.clip != s.doc.Clip() {
		s.clip, s.chosen, s.gesture = s.doc.Clip(), nil, sheetGesture{}
		s.axis.fit()
	}
	selected := s.selectedChannels()
	if stack, index, open := s.stack.opened(); open {
		selected = append(selected, influenceOf(stack, index))
	}
	// Keyed rows come first, and so stay where they are as the selection changes.
	keyed, isSelected := s.keyed(), make(map[app.Channel]bool, len(selected))
	for _, c := range selected {
		isSelected[c] = true
	}
	s.rows = s.rows[:0]
	for _, c := range slices.Concat(keyed.channels, slices.DeleteFunc(selected, keyed.has)) {
		row := sheetRow{channel: c, label: c.Name, icon: icons.ActionAccessibility, keys: keyed.keys[c], selected: isSelected[c]}
		switch node, found := s.doc.Skeleton().Lookup(c.Name); {
		case c.Kind == app.PropertyChannel:
			row.icon = icons.ImageTune
		case c.Kind == app.InfluenceChannel:
			r := s.doc.Rig()
			row.icon, row.label = icons.MapsLayers, stackTitles(r)[c.Stack]+" · "+rig.Title(r.Stacks[c.Stack].Constraints[c.Constraint])
		case found && s.doc.IsControl(node):
			row.icon = icons.MapsMyLocation
		}
		s.rows = append(s.rows, row)
	}
	s.chosen = slices.DeleteFunc(s.chosen, func(id app.KeyID) bool {
		_, found := keyed.find(id)
		return !found
	})
}

func (s *dopeSheet) draw() {
	s.shownAt, s.introduced = imgui.FrameCount(), true
	if !s.animated() {
		s.chosen = nil
		kit.Empty(icons.AVMovie, "No clips", "Keys belong to a clip, and this model has none.")
		return
	}
	s.gather()
	s.drawToolbar()
	if size := imgui.ContentRegionAvail(); size.X > kit.Px(120) && size.Y > kit.Px(30) {
		s.drawRows(kit.RectAt(imgui.CursorScreenPos(), size))
	}
}

func (s *dopeSheet) drawToolbar() {
	for _, button := range []commandButton{
		{"Auto-key", icons.AVFiberManualRecord}, {"Insert key", icons.ContentAdd},
		{"Previous key", icons.NavigationFirstPage}, {"Next key", icons.NavigationLastPage},
		{"Duplicate keys", icons.ContentContentCopy}, {"Delete keys", icons.ActionDelete}, {"Close the loop", icons.AVRepeat},
	} {
		s.command(button.command).iconButton(button.icon)
		kit.Beside()
	}
	if kit.IconButton("Show the whole clip", icons.MapsZoomOutMap, "The wheel zooms, and a middle or right drag pans.") {
		s.axis.fit()
	}
	if len(s.chosen) == 0 || imgui.WindowWidth() < kit.IconsWidth(8)+kit.Px(300) {
		return
	}
	imgui.SameLine()
	kit.AlignRight(kit.Px(274))
	kit.Scope("Selected", func() {
		s.editFrame(kit.Px(84))
		kit.Beside()
		s.editEase(kit.Px(90))
		kit.Beside()
		s.editValuesBriefly(kit.Px(96))
	})
}
