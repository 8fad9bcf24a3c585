package rig

import "path/filepath"

// ClipFile is another file whose clips are played as the model's own, retargeted if need be.
type ClipFile struct {
	File string `rig:"file" required:"" help:"A glTF, VRM, VRMA, FBX or BVH file, relative to this file. It may have any skeleton."`
	Name string `rig:"name" help:"What its one clip is called, instead of the file's name. Several clips keep their own names, after this and \"|\" if it is given."`

	Retarget   bool    `rig:"retarget" label:"Fit to proportions" help:"Retarget even if its bones have the model's names and axes, so that feet keep their contacts on other proportions. Clips of the very same skeleton stay exact."`
	InPlace    bool    `rig:"in_place" help:"Take the travel out of all its clips."`
	ArmSpacing float64 `rig:"arm_spacing" range:"-90,90" slider:"-20,45" unit:"°" help:"How far hanging arms are turned away from the body."`
	ClearArms  float64 `rig:"clear_arms" default:"1" range:"0,1" help:"How fully retargeted arms are kept out of the trunk and the head."`
	JoinHands  float64 `rig:"join_hands" default:"1" range:"0,1" help:"How fully retargeted hands meet where the source's do."`
	HoldFeet   float64 `rig:"hold_feet" default:"1" range:"0,1" help:"How fully retargeted feet keep the source's contacts with the floor."`

	Bones []BoneMatch `rig:"bones" help:"Corrections to the automatic bone map."`
	Clips []ClipPick  `rig:"clips" help:"The clips to take, if not all. One may be taken twice, as for a mirrored copy."`
}

// NewClipFile returns a clip file with every setting at its default.
func NewClipFile(path string) ClipFile {
	file := Default[ClipFile]()
	file.File = path
	return file
}

// BoneMatch says which bones play a part of the body, or makes one bone follow another.
type BoneMatch struct {
	Part   string `rig:"part" help:"A part of the body, such as \"hips\" or \"leftUpperLeg\". Without one, the model's bone simply turns as the source's does."`
	Source string `rig:"source" help:"The clip file's bone, if the one that was found is wrong."`
	Bone   string `rig:"bone" refers:"node" help:"The model's bone, if the one that was found is wrong."`
	Off    bool   `rig:"off" help:"The model's part, or bone, follows nothing."`
}

// ClipPick is one clip that is taken from a clip file.
type ClipPick struct {
	Clip    string  `rig:"clip" required:"" help:"Its name in the file."`
	Name    string  `rig:"name" help:"What it is called here, if not the same."`
	Start   float64 `rig:"start" range:"0," unit:"s" help:"How much is trimmed from its start."`
	End     float64 `rig:"end" range:"0," unit:"s" help:"Where it is cut off, from its untrimmed start. 0 is its own end."`
	Mirror  bool    `rig:"mirror" help:"Swap left and right."`
	InPlace bool    `rig:"in_place" help:"Take out its travel."`
}

// Path returns the path of the file, given the rig's own path.
func (c ClipFile) Path(rigPath string) string { return (&Rig{Model: c.File}).ModelPath(rigPath) }

// Moved returns the rig as it must read to find its base, its clip files and its terrain from another path.
// That is r itself if nothing has to change.
func (r *Rig) Moved(from, to string) *Rig {
	fromFolder, fromErr := filepath.Abs(filepath.Dir(from))
	toFolder, toErr := filepath.Abs(filepath.Dir(to))
	if fromErr != nil || toErr != nil || fromFolder == toFolder ||
		len(r.ClipFiles) == 0 && r.Ground.File == "" && r.Base == "" {
		return r
	}
	move := func(file *string) {
		if *file == "" || filepath.IsAbs(*file) {
			return
		}
		path := ClipFile{File: *file}.Path(filepath.Join(fromFolder, Extension))
		if relative, err := filepath.Rel(toFolder, path); err == nil {
			path = relative
		}
		*file = filepath.ToSlash(path)
	}
	moved := r.Clone()
	for i := range moved.ClipFiles {
		move(&moved.ClipFiles[i].File)
	}
	move(&moved.Ground.File)
	move(&moved.Base)
	if inherited := r.inheritance(); inherited != nil {
		moved.origin.inherited = &inheritance{inherited.rig.Moved(from, to), inherited.files}
	}
	return moved
}
