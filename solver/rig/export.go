package rig

import "sinew/solver/rig/internal/jsontext"

// AutoTolerance is the [Export.Tolerance] that stands for the default: a 2000th of the model's size.
const AutoTolerance = -1

// Export is how the rig is baked.
type Export struct {
	Profile   string  `rig:"profile" default:"gltf" choices:"gltf,unity,unreal,godot,web,mobile,zx" help:"The engine that the export is for. It sets timing, interpolation, clip names and budgets, and how the error is verified."`
	Tolerance float64 `rig:"tolerance" default:"-1" range:"-1," unit:"units" help:"How far any vertex or joint may stray from the undecimated bake. 0 keeps every frame, and -1 means a 2000th of the model's size."`
	AllTracks bool    `rig:"all_tracks" when:"profile=gltf" help:"Reduce the tracks that the rig does not touch too, as engine profiles do. Otherwise they keep their exact keys. False, written out, sets keep_keys."`
	KeepKeys  bool    `rig:"keep_keys" when:"profile=unity|unreal|godot|web|mobile|zx" label:"Keep source keys" help:"Under an engine profile, let the tracks that the rig does not touch keep their exact keys. Otherwise all tracks are reduced."`

	FPS        float64   `rig:"fps" range:"0,1000" slider:"0,120" label:"Frame rate" group:"Timing" help:"Frames a second. 0 means the profile's rate, or else each clip's own."`
	CloseLoops bool      `rig:"close_loops" default:"true" group:"Timing" help:"End each loop as it starts: append the closing key to one that is a frame short, and spread any small gap over its length. Engine profiles always append that key."`
	Trim       bool      `rig:"trim" default:"true" when:"profile=gltf" group:"Timing" help:"Move each clip's first key to time 0. Engine profiles always do."`
	Frames     []float64 `rig:"frames" range:"0," group:"Timing" help:"The first and the last frame to write, as the timeline numbers them at the bake's rate. Without them, all."`

	Clips      []string `rig:"clips" refers:"clip" patterns:"" group:"Contents" help:"The clips and mixes to write, by name or by a pattern such as Walk*. Without any, all."`
	Bones      []string `rig:"bones" refers:"node" patterns:"" group:"Contents" help:"Write tracks only for these bones, by name or pattern, and those below them. Without any, for all."`
	RootMotion string   `rig:"root_motion" default:"keep" choices:"keep,remove,root" group:"Contents" help:"Keep a clip's travel and turning, remove them, or move them to the root bone, which is added if there is none."`
	RootHeight string   `rig:"root_height" default:"climbs" choices:"climbs,jumps,level" when:"root_motion=remove|root" group:"Contents" help:"The height that counts as root motion: that of clips which end on another level, that of jumps too, or none."`
	Footsteps  bool     `rig:"footsteps" group:"Contents" help:"Add an event wherever a foot lands, to each clip that has no footsteps in its file."`
	OnGround   bool     `rig:"on_ground" label:"On the rig's ground" group:"Contents" help:"Bake clips and mixes on the rig's terrain. Otherwise they are baked on the flat, and play on any ground. A take always keeps its ground."`
	Additive   bool     `rig:"additive" group:"Contents" help:"Write only what the rig adds to each clip, shaped for the engine's additive layer."`
	Split      bool     `rig:"split" label:"A file for each clip" group:"Contents" help:"Write a file for each clip."`
	NoMesh     bool     `rig:"no_mesh" group:"Contents" help:"Leave out meshes, materials and images."`

	LiveSprings bool     `rig:"live_springs" group:"Contents" help:"Write springs, cloth and colliders as VRM spring bones for the game to simulate, and leave those bones unbaked. An FBX cannot hold them."`
	KeepBaked   []string `rig:"keep_baked" refers:"node" when:"live_springs" group:"Contents" help:"The springs and cloth of the stacks that have these bones are baked all the same."`

	GameSkeleton bool     `rig:"game_skeleton" group:"Skeleton" help:"Write one root, with only the bones that deform and the sockets below it, each under the bone that it grows from."`
	Sockets      []string `rig:"sockets" refers:"node" patterns:"" group:"Skeleton" help:"Bones to keep though they move no vertex, by name or pattern. A game skeleton also keeps those that are named as sockets."`

	Detail         string `rig:"detail" default:"full" choices:"full,frozen,removed" label:"Secondary bones" group:"Level of detail" help:"Keep the secondary bones, freeze them at rest, or remove them and give their weights to their parents."`
	StripBones     bool   `rig:"strip_bones" group:"Level of detail" help:"Remove control bones and leaves that move no vertex."`
	FourInfluences bool   `rig:"four_influences" group:"Level of detail" help:"Keep only each vertex's four strongest bones."`
}

// ReducesAllTracks reports whether the tracks that the rig does not touch are reduced too.
func (e *Export) ReducesAllTracks() bool {
	if e.Profile == "gltf" {
		return e.AllTracks
	}
	return !e.KeepKeys
}

// decoded takes a file that spells out "all_tracks": false at its word, under every profile.
func (e *Export) decoded(from *jsontext.Value) {
	if all := from.Member("all_tracks"); all != nil && all.Kind == jsontext.False && from.Member("keep_keys") == nil {
		e.KeepKeys = true
	}
}

func (e *Export) check() (field, problem string) {
	switch {
	case e.Tolerance < 0 && e.Tolerance != AutoTolerance:
		return "tolerance", "cannot be negative; give a distance, or leave it out for the default"
	case e.FPS > 0 && e.FPS < 1:
		return "fps", "is too low; use 1 or more"
	case len(e.Frames) != 0 && (len(e.Frames) != 2 || e.Frames[0] > e.Frames[1]):
		return "frames", "must be the first frame and then the last, such as [10, 40]"
	}
	return "", ""
}

// WithoutConstraints returns a copy that leaves every pose as it comes in, and still has the rig's
// mixes, loop settings, and takes with their ground. Baking it gives the base that additive clips go on.
func (r *Rig) WithoutConstraints() *Rig {
	bare := r.Clone()
	bare.Stacks, bare.Links = nil, nil
	for i := range bare.Clips {
		bare.Clips[i].Tracks = nil
	}
	return bare
}

// BoneBudget returns how many bones the profile allows, or 0 if it sets no limit.
func (e *Export) BoneBudget() int {
	switch e.Profile {
	case "unity", "unreal", "godot":
		return 200
	case "web":
		return 150
	case "mobile":
		return 75
	case "zx":
		return 30
	}
	return 0
}
