package ui

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/retarget/testmotion"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/uitest"
)

// mannequinFile writes the test motions' skeleton with its nodes changed, and with or without its clips.
func mannequinFile(t *testing.T, folder, name string, withClips bool, change func(*anim.Node)) string {
	t.Helper()
	nodes := slices.Clone(testmotion.Figure().Skeleton.Nodes)
	model := &assets.Model{Skins: []neutral.Skin{{}}}
	for i := range nodes {
		change(&nodes[i])
		model.Skins[0].Joints = append(model.Skins[0].Joints, i)
		model.Skins[0].InverseBind = append(model.Skins[0].InverseBind, anim.IdentityAffine())
	}
	model.Skeleton, _ = anim.NewSkeleton(nodes)
	for _, clip := range testmotion.Figure().Clips {
		if withClips {
			model.Clips = append(
				model.Clips,
				&anim.Clip{Name: strings.TrimPrefix(clip.Name, testmotion.Prefix), Tracks: clip.Tracks},
			)
		}
	}
	data, err := assets.Build(model)
	if err != nil {
		t.Fatal(err)
	}
	return write(t, folder, name, data)
}

// openWithLibrary opens a character with long arms and no clips, and returns the path of clips for another.
func openWithLibrary(t *testing.T) (*user, string) {
	t.Helper()
	folder := t.TempDir()
	u := open(t, mannequinFile(t, folder, "hero.glb", false, func(n *anim.Node) {
		n.Name, n.Rest.Translation.X = "hero_"+n.Name, 1.3*n.Rest.Translation.X
	}))
	return u, mannequinFile(t, folder, "library.glb", true, func(*anim.Node) {})
}

func (u *user) clipFile() rig.ClipFile { return u.Doc.Rig().ClipFiles[0] }

func TestALibraryIsDroppedPickedTrimmedAndMirrored(t *testing.T) {
	u, library := openWithLibrary(t)
	u.Sees("these are test motions")
	u.dropFiles(library)
	if clips := u.Doc.Model().Clips; len(clips) != 7 || clips[0].Name != "Idle" {
		t.Fatalf("after the drop there are %d clips", len(clips))
	}
	added := u.Doc.Rig()
	u.Click("Library/Jump/Clip", "Take only this", "Library/Walk/Clip")
	u.Snap("retarget-audition")
	u.Click("Library/Walk/Take")
	u.idle()
	u.Fill("Chosen/End", "0.5")
	u.Click("Add a mirrored copy")
	u.idle()
	want := []rig.ClipPick{
		{Clip: "Walk", End: 0.5},
		{Clip: "Walk", Name: "Walk_Mirrored", End: 0.5, Mirror: true},
		{Clip: "Jump"},
	}
	if _, end := u.Doc.Playback.Span(); !slices.Equal(u.clipFile().Clips, want) ||
		u.Doc.Playback.ClipLabel() != "Walk_Mirrored" ||
		end != 0.5 {
		t.Errorf("the picks are %+v, and %q is playing until %g s", u.clipFile().Clips, u.Doc.Playback.ClipLabel(), end)
	}
	hand := u.worldOf("hero_leftHand").T
	u.Fill("Retarget/Arm spacing", "30")
	u.idle()
	if now := u.worldOf("hero_leftHand").T; now.X < hand.X+0.1 {
		t.Errorf("spacing the arms moved a hand from %v to %v", hand, now)
	}
	u.CheckNothingClipped()
	u.Key("ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z")
	u.idle()
	if !u.Doc.Rig().Equal(added) || len(u.Doc.Model().Clips) != 7 {
		t.Errorf("undoing left %+v", u.clipFile())
	}
}

func TestTheBoneMapIsCorrectedByClicking(t *testing.T) {
	u, library := openWithLibrary(t)
	u.dropFiles(library)
	u.Frames(3)
	shown := uitest.Colored(u.Pixels("Scene"), 0x7ddc8cff)
	u.Click("Show the source")
	if hidden := uitest.Colored(u.Pixels("Scene"), 0x7ddc8cff); shown < hidden+20 {
		t.Errorf("the source covers %d pixels, and %d when it is hidden", shown, hidden)
	}
	u.Click("Show the source", "Bone map", "Parts/head/Head")
	neck, _ := u.Doc.Skeleton().Lookup("hero_neck")
	head, tail := u.viewport.Ends(neck)
	at, _ := u.viewport.OnScreen(head.Lerp(tail, 0.5))
	u.ClickAt(uitest.Left, at)
	u.Click("Parts/chest/Source", "Options/chest")
	u.idle()
	want := []rig.BoneMatch{{Part: "head", Bone: "hero_neck"}, {Part: "chest", Source: "chest"}}
	if !slices.Equal(u.clipFile().Bones, want) || u.Doc.Problem() != nil {
		t.Errorf("the corrections are %+v, with the problem %v", u.clipFile().Bones, u.Doc.Problem())
	}
	u.Click("Forget corrections")
	if len(u.clipFile().Bones) > 0 {
		t.Error("the corrections stay")
	}
}

func TestAFileThatCannotBeMappedOpensItsMap(t *testing.T) {
	u, library := openWithLibrary(t)
	// Its right leg is named as hair, which nothing but a correction overrules.
	u.dropFiles(mannequinFile(t, filepath.Dir(library), "odd.glb", true, func(n *anim.Node) {
		n.Name = strings.NewReplacer("rightUpperLeg", "hair1", "rightLowerLeg", "hair2", "rightFoot", "hair3",
			"rightToes", "hair4").Replace(n.Name)
	}))
	u.Sees("no rightUpperLeg")
	u.Snap("retarget-unmapped")
	for _, match := range [][2]string{{"rightUpperLeg", "hair1"}, {"rightLowerLeg", "hair2"}} {
		u.Do(func() { kit.Reveal("Parts/" + match[0] + "/Source") })
		u.Click("Parts/" + match[0] + "/Source")
		u.Type(match[1])
		u.Key("Return")
		u.idle()
	}
	if u.Doc.Problem() != nil || u.Doc.Model().Clips[0].Name != "Idle" {
		t.Errorf("after the correction: %v", u.Doc.Problem())
	}
}

func TestThePanelShowsForAModelWithNothingToPlay(t *testing.T) {
	u := open(t, mannequinFile(t, t.TempDir(), "wig.glb", false, func(n *anim.Node) { n.Name = "hair" }))
	u.Do(func() { u.ShowPanel("Retarget") })
	u.Sees("No clip files")
	if clips := u.Doc.Playback.Clips(); len(clips) > 0 {
		t.Errorf("what has no legs has %d clips", len(clips))
	}
}
