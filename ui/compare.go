package ui

import (
	"context"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/solver"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

// comparer chooses what the viewport's contact sheet holds, and takes the mouse while it is on show.
type comparer struct {
	*window
	mode compareMode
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

// rigVersion has no program unless it is a snapshot.
type rigVersion struct {
	name    string
	program *solver.Program
}

const (
	noRig = iota
	currentRig
	firstSnapshot
)

func installCompare(w *window) {
	c := &w.viewport.compare
	w.onOpen = append(w.onOpen, func() {
		*c = comparer{window: w, versions: []rigVersion{noRig: {name: "No rig"}, currentRig: {name: "Current rig"}}}
	})
	w.addCommands("View",
		command{
			name: "Contact sheet", keys: keys(imgui.KeyC), help: "Play the rig on every clip at once.",
			enabled: w.animated, checked: func() bool { return c.mode == compareClips },
			run: func() { c.toggle(c.mode == compareClips, compareClips, c.sides) },
		},
		command{
			name: "Before and after", keys: keys(imgui.ModShift | imgui.KeyC), help: "Play the clip without the rig, beside the clip with it.",
			checked: func() bool { return c.mode == compareRigs && !c.showsSnapshot() },
			run: func() {
				c.toggle(c.mode == compareRigs && !c.showsSnapshot(), compareRigs, [2]int{noRig, currentRig})
			},
		},
		command{name: "Take a snapshot", help: "Keep the rig as it is now, to compare later edits with. Snapshots last until the model is closed or reloaded.", run: c.snapshot},
		command{
			name: "Compare with a snapshot", help: "Play two versions of the rig side by side.",
			enabled: func() bool { return len(c.versions) > firstSnapshot }, checked: c.showsSnapshot,
			run: func() { c.toggle(c.showsSnapshot(), compareRigs, [2]int{len(c.versions) - 1, currentRig}) },
		},
	)
}

func (c *comparer) showsSnapshot() bool {
	return c.mode == compareRigs && max(c.sides[0], c.sides[1]) >= firstSnapshot
}

func (c *comparer) toggle(on bool, mode compareMode, sides [2]int) {
	if c.mode, c.sides = mode, sides; on {
		c.mode = compareNothing
	}
	c.pager.followed = ""
	c.viewport.contact.fit()
}

func (c *comparer) snapshot() {
	const letters = 26
	taken := len(c.versions) - firstSnapshot
	name := "Snapshot " + string(rune('A'+taken%letters))
	if taken >= letters {
		name += fmt.Sprint(1 + taken/letters)
	}
	c.versions = append(c.versions, rigVersion{name, c.doc.Program()})
	c.toggle(false, compareRigs, [2]int{len(c.versions) - 1, currentRig})
}

// keepSolved follows every panel, so that it has their edits.
func (c *comparer) keepSolved() {
	sheet := &c.viewport.contact
	if c.doc.Driving() {
		c.mode = compareNothing
	}
	var cells []app.Cell
	switch c.mode {
	case compareNothing:
		sheet.Clear()
		return
	case compareClips:
		if cells = clipCells(c.doc, func(label string) bool { return slices.Contains(c.chosen, label) }); len(cells) == 0 {
			cells = clipCells(c.doc, func(string) bool { return true })
		}
		cells = c.pager.deal(cells, cellsThatFit(c.viewport.area), c.doc.Run().Motion().Label)
	case compareRigs:
		for _, side := range c.sides {
			cell := app.Cell{Title: c.versions[side].name, Program: c.versions[side].program, Unrigged: side == noRig}
			if cell.Program == nil {
				cell.Program = c.doc.Program()
			}
			cells = append(cells, cell)
		}
	}
	if err := sheet.Keep(context.Background(), c.doc, cells); err != nil {
		c.fail(err)
	}
	var running bool
	if sheet.clock, running = c.doc.Elapsed(); running && c.mode == compareClips {
		c.wakeIn(0)
	}
}

// drawMenu is the viewport's Compare button.
func (c *comparer) drawMenu() {
	kit.ButtonMenu(kit.Button{Label: "Compare", Icon: icons.ActionViewModule}, func() {
		for _, name := range [...]string{"Contact sheet", "Before and after", "Take a snapshot", "Compare with a snapshot"} {
			c.command(name).menuItem()
		}
	})
}

// drawChoices takes the place of the viewport's buttons while the sheet is on show.
func (c *comparer) drawChoices() {
	if c.mode == compareClips {
		if c.drawClipChoice(); c.pager.draw() {
			c.viewport.contact.fit()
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
	all := clipCells(c.doc, func(string) bool { return true })
	var names, picked []string
	for _, cell := range all {
		if names = append(names, cell.Title); slices.Contains(c.chosen, cell.Clip) {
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
			if c.chosen = slices.DeleteFunc(c.chosen, func(old string) bool { return old == label }); !slices.Contains(picked, name) {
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
	if (kit.Button{Label: "Go back", Icon: icons.ActionRestore, Help: "Make " + version.name + " the rig again. This can be undone."}).Pressed() {
		c.doc.Edit("Go back to "+version.name, func(r *rig.Rig) { *r = *version.program.Rig().Clone() })
	}
}
