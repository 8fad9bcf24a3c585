package timeline

import (
	"cmp"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

// DopeSheet shows and edits the keys that the rig adds to the chosen clip.
type DopeSheet struct {
	*shell.Context
	Axis widget.FrameAxis
	// scroll is how many pixels of rows lie above the top.
	scroll float32
	rows   []sheetRow
	// Chosen is the selected keys, which belong to clip.
	Chosen []app.KeyID
	clip   int

	gesture sheetGesture
	// typing is the move that the frame field is making.
	typing     *app.KeyShift
	typingFrom int

	shownAt int32
}

type sheetRow struct {
	channel app.Channel
	label   string
	icon    kit.Icon
	keys    []app.Key
	// selected is set for a selected node, and the open constraint.
	selected bool
}

// InstallDopeSheet adds the dope sheet and the commands on keys.
func InstallDopeSheet(sh *shell.Context) *DopeSheet {
	s := &DopeSheet{Context: sh}
	sh.AddPanel(shell.Panel{Title: shell.DopeSheetTitle, Dock: shell.DockLower, Optional: true, Draw: s.draw})
	sh.OnOpen(func() { s.clip = -1 })
	keyed := func() bool { return len(sh.Doc.Keys.Index().Channels) > 0 }
	inUse := func() bool { return len(s.Chosen) > 0 && s.shownAt >= imgui.FrameCount()-1 }
	sh.AddCommands("Pose",
		shell.Command{
			Name: "Previous key", Keys: shell.Keys(imgui.ModCtrl | imgui.KeyLeftArrow),
			Repeats: true, Enabled: keyed, Run: func() { s.jump(-1) },
		},
		shell.Command{
			Name: "Next key", Keys: shell.Keys(imgui.ModCtrl | imgui.KeyRightArrow),
			Repeats: true, Enabled: keyed, Run: func() { s.jump(1) },
		},
		shell.Command{
			Name: "Select all keys", Keys: shell.Keys(imgui.ModCtrl | imgui.KeyA), Enabled: keyed, Run: func() {
				s.clip, s.Chosen = sh.Doc.Playback.Clip(), sh.Doc.Keys.Index().All()
				sh.ShowPanel(shell.DopeSheetTitle)
			},
		},
		shell.Command{
			Name: "Duplicate keys", Keys: shell.Keys(imgui.ModShift | imgui.KeyD), Enabled: inUse, Run: s.duplicate,
			Help: "Copy the selected keys to the current frame. Alt+drag copies them too.",
		},
		shell.Command{
			Name: shell.DeleteKeysCommand, Keys: shell.Keys(imgui.KeyDelete, imgui.KeyX, imgui.KeyBackspace),
			Enabled: inUse, Run: func() { sh.Doc.Keys.Delete(s.Chosen...) },
		},
		shell.Command{
			Name: "Close the loop", Help: "Make the keyed channels that jump at the wrap end as they start.",
			Enabled: func() bool { return len(s.Doc.Keys.Index().Jumping) > 0 },
			Run:     func() { sh.Doc.Keys.CloseLoop(s.Doc.Keys.Index().Jumping...) },
		},
	)
	return s
}

func (s *DopeSheet) frameOf(time float64) int { return int(math.Round(s.Doc.Playback.FrameAt(time))) }

// jump goes to the nearest key in a direction.
func (s *DopeSheet) jump(direction int) {
	nearest, now := math.MaxInt, s.Doc.Playback.Frame()
	for _, time := range s.Doc.Keys.Index().Times {
		if ahead := (s.frameOf(time) - now) * direction; ahead > 0 {
			nearest = min(nearest, ahead)
		}
	}
	s.Doc.Playback.SetPlaying(false)
	if nearest < math.MaxInt {
		s.Doc.Playback.Seek(s.Doc.Playback.FrameTime(now + nearest*direction))
	}
}

// chosenFrames returns the frames of the first and the last selected key.
func (s *DopeSheet) chosenFrames() (first, last int) {
	byTime := func(a, b app.KeyID) int { return cmp.Compare(a.Time, b.Time) }
	return s.frameOf(slices.MinFunc(s.Chosen, byTime).Time), s.frameOf(slices.MaxFunc(s.Chosen, byTime).Time)
}

// duplicate copies the selected keys to the playhead, or to just after themselves if it is on the first.
func (s *DopeSheet) duplicate() {
	first, last := s.chosenFrames()
	s.Chosen = s.Doc.Keys.Shift(s.Chosen).By(cmp.Or(s.Doc.Playback.Frame()-first, last-first+1), true)
}

// gather lists the rows: what is keyed, what is selected, and the open constraint.
func (s *DopeSheet) gather() {
	if s.clip != s.Doc.Playback.Clip() {
		s.clip, s.Chosen, s.gesture = s.Doc.Playback.Clip(), nil, sheetGesture{}
		s.Axis.Fit()
	}
	selected := selectedChannels(s.Doc)
	if stack, index, open := s.OpenConstraint(); open {
		selected = append(selected, app.InfluenceOf(stack, index))
	}
	// Keyed rows come first, and so stay where they are as the selection changes.
	keyed, isSelected := s.Doc.Keys.Index(), make(map[app.Channel]bool, len(selected))
	for _, c := range selected {
		isSelected[c] = true
	}
	s.rows = s.rows[:0]
	for _, c := range slices.Concat(keyed.Channels, slices.DeleteFunc(selected, keyed.Has)) {
		row := sheetRow{
			channel: c, label: c.Name, icon: icons.ActionAccessibility, keys: keyed.Keys[c], selected: isSelected[c],
		}
		switch node, found := s.Doc.Skeleton().Lookup(c.Name); {
		case c.Kind == app.PropertyChannel:
			row.icon = icons.ImageTune
		case c.Kind == app.InfluenceChannel:
			r := s.Doc.Rig()
			row.icon, row.label = icons.MapsLayers,
				widget.StackTitles(r)[c.Stack]+" · "+rig.Title(r.Stacks[c.Stack].Constraints[c.Constraint])
		case found && s.Doc.IsControl(node):
			row.icon = icons.MapsMyLocation
		}
		s.rows = append(s.rows, row)
	}
	s.Chosen = slices.DeleteFunc(s.Chosen, func(id app.KeyID) bool {
		_, found := keyed.Find(id)
		return !found
	})
}

func (s *DopeSheet) draw() {
	s.shownAt = imgui.FrameCount()
	if !s.Animated() {
		s.Chosen = nil
		kit.Empty(icons.AVMovie, "No clips", "Keys belong to a clip, and this model has none.")
		return
	}
	s.gather()
	s.drawToolbar()
	if size := imgui.ContentRegionAvail(); size.X > kit.Px(120) && size.Y > kit.Px(30) {
		s.drawRows(kit.RectAt(imgui.CursorScreenPos(), size))
	}
}

func (s *DopeSheet) drawToolbar() {
	for _, button := range []shell.CommandButton{
		{Command: "Auto-key", Icon: icons.AVFiberManualRecord}, {Command: "Insert key", Icon: icons.ContentAdd},
		{Command: "Previous key", Icon: icons.NavigationFirstPage},
		{Command: "Next key", Icon: icons.NavigationLastPage},
		{Command: "Duplicate keys", Icon: icons.ContentContentCopy},
		{Command: shell.DeleteKeysCommand, Icon: icons.ActionDelete}, {Command: "Close the loop", Icon: icons.AVRepeat},
	} {
		s.Command(button.Command).IconButton(button.Icon)
		kit.Beside()
	}
	if kit.IconButton("Show the whole clip", icons.MapsZoomOutMap,
		"The wheel zooms, and a middle or right drag pans.") {
		s.Axis.Fit()
	}
	if len(s.Chosen) == 0 || imgui.WindowWidth() < kit.IconsWidth(8)+kit.Px(300) {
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
