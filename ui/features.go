package ui

import (
	"sinew/ui/internal/panels/body"
	"sinew/ui/internal/panels/export"
	"sinew/ui/internal/panels/files"
	"sinew/ui/internal/panels/looseparts"
	"sinew/ui/internal/panels/motion"
	"sinew/ui/internal/panels/outliner"
	"sinew/ui/internal/panels/problems"
	"sinew/ui/internal/panels/retargeting"
	"sinew/ui/internal/panels/rigging"
	"sinew/ui/internal/panels/timeline"
	"sinew/ui/internal/shell"
)

// installFeatures adds everything in the window. Each feature adds its own panels, commands, overlays
// and hooks, and their order here is their order in tabs and menus.
func (w *window) installFeatures() {
	sh, v := w.Context, w.viewport
	w.files = files.Install(sh, v)
	export.Install(sh)
	v.InstallPlayblast()
	outliner.InstallEditing(sh)
	stack := rigging.NewStackPanel(sh, v)
	stack.InstallClipboard()
	v.Install()
	outliner.InstallSkeleton(sh, v)
	motion.InstallClips(sh)
	looseparts.Install(sh, v)
	timeline.Install(sh)
	stack.Install()
	stack.InstallSetUp()
	stack.InstallFalloff()
	rigging.InstallRigPanel(sh)
	body.InstallColliders(sh, v)
	body.InstallMapping(sh)
	body.InstallGround(sh, v)
	retargeting.Install(sh, v)
	clip := motion.InstallClipPanel(sh)
	motion.InstallMixes(sh, clip)
	motion.InstallStrips(sh)
	w.drive = motion.InstallDrive(sh, v, clip)
	motion.InstallShake(sh, v)
	timeline.InstallPosing(sh, v)
	w.sheet = timeline.InstallDopeSheet(sh)
	w.curves = timeline.InstallCurves(sh)
	rigging.InstallGuides(sh, v)
	stack.InstallStepping()
	stack.InstallLimbs()
	stack.InstallActions()
	problems.Install(sh, v)
	shell.RestoreShown(sh)
	w.files.InstallRemap()
	outliner.InstallHistory(sh)
	shell.InstallPalette(sh, w.files.Open)
	shell.InstallLayout(sh)
	w.files.InstallQuit()
	shell.InstallHelp(sh, v.Gestures)
}
