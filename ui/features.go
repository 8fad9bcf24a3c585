package ui

// features is everything in the window. Each adds its own panels, commands, overlays and hooks,
// and their order here is their order in tabs and menus.
var features = []func(*window){
	installFiles,
	installBorrowing,
	installDropping,
	installReload,
	installRecovery,
	installExport,
	installPlayblast,
	installEditing,
	installClipboard,
	installNavigation,

	installViewport,
	installGizmo,
	installSkeleton,
	installClips,
	installTimeline,

	installStack,
	installSetUp,
	installFalloff,
	installRigPanel,
	installColliders,
	installMapping,
	installGround,
	installClipPanel,
	installMixes,
	installStrips,
	installDrive,

	installShake,
	installPosing,
	installKeyButtons,
	installDopeSheet,
	installCurves,

	installGuides,
	installStepping,
	installLimbs,
	installActions,
	installProblems,

	restoreShown,
	installRemap,
	installHistory,
	installPalette,
	installLayout,
	installHelp,
}

// layers is what the viewport and shots draw, in order. What only the window draws is an overlay.
var layers = []func(*stage){
	addCharacter,
	addTerrain,
	addGhost,
	addOnionSkins,
	addTrails,

	addBones,
	addControls,
	addBoneAxes,
}
