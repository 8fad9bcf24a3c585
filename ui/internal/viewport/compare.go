package viewport

import (
	"context"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/scene"
	"sinew/ui/internal/shell"
)

// comparer chooses what the viewport's contact sheet holds, and takes the mouse while it is on show.
type comparer struct {
	*shell.Context
	viewport *Viewport
	mode     compareMode
	// chosen holds the labels of the clips to show; with none, it is all of them.
	chosen []string
	pager  pager
	// versions are what the two sides can show: no rig, the current rig, then each snapshot.
	versions []rigVersion
	sides    [2]int
}

type compareMode uint8

const (
	compareNothing compareMode = iota
	compareClips
	compareRigs
)

type rigVersion struct {
	name     string
	snapshot *app.Snapshot // nil for the first two
}

const (
	noRig = iota
	currentRig
	firstSnapshot
)

func (v *Viewport) installCompare() {
	c := &v.compare
	v.sh.OnOpen(func() {
		if c.Context != nil && c.Doc.WasReloaded() {
			v.Contact.Clear()
			return
		}
		*c = comparer{
			Context: v.sh, viewport: v,
			versions: []rigVersion{noRig: {name: "No rig"}, currentRig: {name: "Current rig"}},
		}
	})
	v.sh.AddCommands("View",
		shell.Command{
			Name: "Contact sheet", Keys: shell.Keys(imgui.KeyC), Help: "Play the rig on every clip at once.",
			Enabled: v.sh.Animated, Checked: func() bool { return c.mode == compareClips },
			Run: func() { c.toggle(c.mode == compareClips, compareClips, c.sides) },
		},
		shell.Command{
			Name: "Before and after", Keys: shell.Keys(imgui.ModShift | imgui.KeyC),
			Help:    "Play the clip without the rig, beside the clip with it.",
			Checked: func() bool { return c.mode == compareRigs && !c.showsSnapshot() },
			Run: func() {
				c.toggle(c.mode == compareRigs && !c.showsSnapshot(), compareRigs, [2]int{noRig, currentRig})
			},
		},
		shell.Command{
			Name: "Take a snapshot",
			Help: "Keep the rig as it is now, to compare later edits with. Snapshots last until the model is closed.",
			Run:  c.snapshot,
		},
		shell.Command{
			Name: "Compare with a snapshot", Help: "Play two versions of the rig side by side.",
			Enabled: func() bool { return len(c.versions) > firstSnapshot }, Checked: c.showsSnapshot,
			Run: func() { c.toggle(c.showsSnapshot(), compareRigs, [2]int{len(c.versions) - 1, currentRig}) },
		},
	)
}

func (c *comparer) showsSnapshot() bool {
	return c.mode == compareRigs && max(c.sides[0], c.sides[1]) >= firstSnapshot
}

func (c *comparer) toggle(on bool, mode compareMode, sides [2]int) {
	c.mode, c.sides = mode, sides
	if on {
		c.mode = compareNothing
	}
	c.pager.followed = ""
	c.viewport.Contact.Fit()
}

func (c *comparer) snapshot() {
	const letters = 26
	taken := len(c.versions) - firstSnapshot
	name := "Snapshot " + string(rune('A'+taken%letters))
	if taken >= letters {
		name += fmt.Sprint(1 + taken/letters)
	}
	c.versions = append(c.versions, rigVersion{name, c.Doc.Snapshot()})
	c.toggle(false, compareRigs, [2]int{len(c.versions) - 1, currentRig})
}

// keepSolved follows every panel, so that it has their edits.
func (c *comparer) keepSolved() {
	sheet := &c.viewport.Contact
	if c.Doc.Mode.Driving() {
		c.mode = compareNothing
	}
	var cells []app.Cell
	switch c.mode {
	case compareNothing:
		sheet.Clear()
		return
	case compareClips:
		cells = scene.ClipCells(c.Doc, func(label string) bool { return slices.Contains(c.chosen, label) })
		if len(cells) == 0 {
			cells = scene.ClipCells(c.Doc, func(string) bool { return true })
		}
		cells = c.pager.deal(cells, cellsThatFit(c.viewport.Area), c.Doc.Preview.Run().Motion().Label)
	case compareRigs:
		for _, side := range c.sides {
			cell := app.Cell{Title: c.versions[side].name, Program: c.Doc.Program(), Unrigged: side == noRig}
			if side >= firstSnapshot {
				cell.Program = c.versions[side].snapshot.Program(c.Doc)
			}
			cells = append(cells, cell)
		}
	}
	if err := sheet.Keep(context.Background(), c.Doc, cells); err != nil {
		c.Fail(err)
	}
	var running bool
	sheet.Clock, running = c.Doc.Playback.Elapsed()
	if running && c.mode == compareClips {
		c.WakeIn(0)
	}
}

// drawMenu is the viewport's Compare button.
func (c *comparer) drawMenu() {
	kit.ButtonMenu(kit.Button{Label: "Compare", Icon: icons.ActionViewModule}, func() {
		for _, name := range [...]string{
			"Contact sheet", "Before and after", "Take a snapshot", "Compare with a snapshot",
		} {
			c.Command(name).MenuItem()
		}
	})
}

// drawChoices takes the place of the viewport's buttons while the sheet is on show.
func (c *comparer) drawChoices() {
	if c.mode == compareClips {
		c.drawClipChoice()
		if c.pager.draw() {
			c.viewport.Contact.Fit()
		}
	} else {
		c.drawSides()
	}
	kit.Beside()
	if kit.IconButton("Close the comparison", icons.NavigationClose) {
		c.mode = compareNothing
	}
}

func (c *comparer) drawClipChoice() {
	all := scene.ClipCells(c.Doc, func(string) bool { return true })
	var names, picked []string
	for _, cell := range all {
		names = append(names, cell.Title)
		if slices.Contains(c.chosen, cell.Clip) {
			picked = append(picked, cell.Title)
		}
	}
	summary := "All clips"
	if len(picked) > 0 {
		summary = fmt.Sprintf("%d of %d clips", len(picked), len(all))
	}
	kit.Dropdown("Clips to show", summary, kit.Ink, kit.Px(130), func() {
		if name, ok := kit.PickSeveral(names, picked); ok {
			label := all[slices.Index(names, name)].Clip
			c.chosen = slices.DeleteFunc(c.chosen, func(old string) bool { return old == label })
			if !slices.Contains(picked, name) {
				c.chosen = append(c.chosen, label)
			}
		}
		if (kit.MenuItem{Label: "All clips", Checked: len(picked) == 0}).Chosen() {
			c.chosen = nil
		}
	})
}

func (c *comparer) drawSides() {
	var names []string
	for _, version := range c.versions {
		names = append(names, version.name)
	}
	kit.Choice("Left", names, &c.sides[0], kit.Px(112))
	kit.Beside()
	kit.Choice("Right", names, &c.sides[1], kit.Px(112))
	side := slices.IndexFunc(c.sides[:], func(side int) bool { return side >= firstSnapshot })
	if side < 0 {
		return
	}
	version := c.versions[c.sides[side]]
	kit.Beside()
	if (kit.Button{
		Label: "Go back", Icon: icons.ActionRestore,
		Help: "Make " + version.name + " the rig again. This can be undone.",
	}).Pressed() {
		c.Doc.Replace("Go back to "+version.name, version.snapshot.Rig(c.Doc))
	}
}

// EndComparison goes back to the one character.
func (v *Viewport) EndComparison() { v.compare.mode = compareNothing }
