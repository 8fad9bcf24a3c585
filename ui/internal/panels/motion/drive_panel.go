package motion

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app/edits"
	"sinew/app/words"
	"sinew/solver/inspect"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
)

var courses = []struct{ name, label, help string }{
	{"all", "Full course", "Walk over the stairs, if the ground has them, then sprint, turn hard and stop."},
	{"start", "Start", "Stand, then walk off."},
	{"sprint", "Sprint", "Walk, then break into a sprint."},
	{"hard_turn", "Hard turn", "Sprint, and double back twice."},
	{"stop", "Stop", "Sprint, then let go of the stick."},
	{"stairs", "Stairs", "Walk up and down the stairs. Flat ground is given some."},
}

func (d *DriveMode) drawPanel() {
	if !d.Doc.Mode.Driving() {
		if (kit.Button{
			Label: "Start driving", Icon: icons.HardwareVideogameAsset, Width: kit.Fill, Primary: true,
		}).Pressed() {
			d.toggle()
		}
		kit.Gap(2)
	}
	d.drawSettings(&d.Draft.Drive, d.Doc.Preview.Run().Program().DriveSetup())
	kit.Gap(4)
	kit.Heading("Gamepad")
	if d.Doc.Mode.Driving() {
		kit.Paragraph(kit.Ink, cmp.Or(d.pad.Name, "None is connected."))
	}
	kit.Paragraph(kit.Muted,
		"The left stick moves, and the right looks round. The right trigger sprints. Start records.")
}

// drawTake is the Clip panel's part for a take.
func (d *DriveMode) drawTake() {
	index := d.Doc.Playback.Take()
	if index < 0 || index >= len(d.Draft.Takes) {
		return
	}
	take := &d.Draft.Takes[index]
	d.DrawName(rig.RefersToClip, take.Name, kit.WidthBefore(1))
	kit.Beside()
	if kit.IconButton("Remove take", icons.ActionDelete) {
		d.Doc.RemoveTake(index)
		return
	}
	own := slices.DeleteFunc(rig.Fields(take), func(f rig.Field) bool {
		return f.Text != &take.Course && f.Float != &take.Length
	})
	d.Commit(d.Form().Edit(own))
	kit.Gap(4)
	d.drawSettings(&take.Drive, d.Doc.Preview.Run().Motion().DriveSetup())
}

// drawSettings edits a part of the draft. Setup is what it last came to.
func (d *DriveMode) drawSettings(settings *rig.Drive, setup inspect.DriveSetup) {
	fields, f, width := rig.Fields(settings), d.Form(), kit.Share(2)
	labels := map[string]string{rig.DriveByBlending: "Blend space", rig.DriveByMatching: "Matching"}
	for i, mode := range fields[0].Choices {
		if i > 0 {
			kit.Beside()
		}
		if kit.Segment(labels[mode], settings.Mode == mode, width) {
			settings.Mode = mode
			d.Commit("Change the way of driving")
		}
		kit.Tooltip(fields[0].Help)
	}
	kit.Gap(2)
	if settings.Mode == rig.DriveByMatching {
		d.drawMatched(settings, setup.Matched)
	}
	d.drawGaits(settings, setup.Gaits)
	if settings.Mode == rig.DriveByMatching {
		kit.Gap(4)
		kit.Heading("Weights")
	}
	d.Commit(f.Edit(fields, "mode", "blend_space", "clips"))
	if edits.HasLooseFeet(d.Doc) {
		kit.Gap(4)
		if (kit.Button{
			Label: "Plant and lock the feet", Width: kit.Fill,
			Help: "Without that, feet slide in turns and starts, and do not follow steps.",
		}).Pressed() {
			edits.LockFeet(d.Doc)
		}
	}
}

func (d *DriveMode) drawGaits(settings *rig.Drive, gaits []rig.BlendPoint) {
	var spaces []string
	for _, mix := range d.Draft.Mixes {
		if len(mix.BlendSpace.Clips) > 0 {
			spaces = append(spaces, mix.Name)
		}
	}
	help := []string{
		"The loops that it gets about with.", "To choose others, make a blend space: New mix, under Clips.",
	}
	kit.Row("Gaits", help, func() {
		if len(spaces) == 0 {
			kit.Caption(kit.Muted, "Guessed")
			return
		}
		current := cmp.Or(settings.BlendSpace, spaces[0])
		kit.Dropdown("Gaits", current, kit.Ink, 0, func() {
			if picked, ok := kit.PickList(spaces, current); ok {
				settings.BlendSpace = picked
				d.Commit("Change gaits")
			}
		})
	})
	for i, gait := range gaits {
		kit.Scope(fmt.Sprint("Gait ", i+1), func() {
			kit.Row("   "+words.ShortName(gait.Clip), []string{"The speed at which its planted feet hold."}, func() {
				kit.Caption(kit.Muted, kit.Figure(gait.Speed)+" units/s")
			})
		})
	}
	if !slices.ContainsFunc(gaits, func(gait rig.BlendPoint) bool { return gait.Speed > 0 }) {
		kit.Notice(icons.AlertWarning, kit.Warning,
			"No loop walks or runs, so the character glides. Make a blend space to say which clips are its gaits.")
	}
}

// drawMatched picks the clips to search, starting from those that are searched now.
func (d *DriveMode) drawMatched(settings *rig.Drive, matched []string) {
	summary := strings.Join(words.ShortNames(matched), ", ")
	if len(matched) > 4 {
		summary = fmt.Sprintf("%d clips", len(matched))
	}
	kit.Row("Search", []string{"The clips to search.", strings.Join(words.ShortNames(matched), ", ")}, func() {
		kit.Dropdown("Search", cmp.Or(summary, "None"), kit.Ink, 0, func() {
			options, chosen := d.Doc.Drivable(), slices.Clone(settings.Clips)
			if len(chosen) == 0 {
				chosen = slices.Clone(matched)
			}
			switch {
			case kit.MenuItem{Label: "Those for getting about", Checked: len(settings.Clips) == 0}.Chosen():
				chosen = nil
			case kit.MenuItem{Label: "Every clip"}.Chosen():
				chosen = options
			default:
				imgui.Separator()
				picked, ok := kit.PickSeveral(options, chosen)
				if !ok {
					return
				}
				if at := slices.Index(chosen, picked); at >= 0 {
					chosen = slices.Delete(chosen, at, at+1)
				} else {
					chosen = append(chosen, picked)
				}
			}
			settings.Clips = chosen
			d.Commit("Change the clips to search")
		})
	})
}

// drawNewTake is a button that offers recording and the courses.
func drawNewTake(sh *shell.Context, width float32) {
	help := "A take is a drive, saved in the rig as its inputs. It plays and exports like any clip."
	kit.ButtonMenu(kit.Button{Label: "New take", Width: width, Help: help}, func() {
		sh.Command(recordCommand).MenuItem()
		imgui.Separator()
		for _, course := range courses {
			if (kit.MenuItem{Label: course.label, Help: course.help}).Chosen() {
				sh.Doc.AddCourse(course.name)
				sh.ShowPanel("Clip")
			}
		}
	})
}
