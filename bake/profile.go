package bake

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"sinew/bake/internal/play"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// profile is what an engine needs of a file.
type profile struct {
	engine string // as messages name it
	// tidy trims clips, closes loops, keeps quaternion signs continuous and gives every clip a name of its own.
	tidy bool
	// rate, unless it is 0, is the frame rate at which the engine resamples clips.
	rate float64
	// wholeFrames makes each clip a whole number of frames long.
	wholeFrames bool
	nlerp       bool
	// misplayed lists the interpolations that the engine gets wrong, which are turned into straight keys.
	misplayed []anim.Interpolation
	// packed asks for the fewest bytes: 16-bit rotations and cubic keys.
	packed bool
	rule   clipedit.AdditiveRule
	// restClip is set if additive clips need a clip of the rest pose as their reference.
	restClip bool
	// plainNames keeps clip names to letters, digits, - and _, without an "Armature|" in front.
	plainNames bool
	loopSuffix string
	// keepsLastPose is set if the engine leaves an unkeyed bone as the last clip left it.
	keepsLastPose bool
	// centimeters is set if FBX files are best written in those.
	centimeters bool
	// rootOnTop is set if the engine takes the top node of an FBX file's skeleton for the root bone, whatever it is.
	rootOnTop bool
	// clips is the most that the engine takes, or 0.
	clips int
	// layering says how to set up additive clips in the engine.
	layering func(l layerFacts) []string
}

var (
	cubic        = []anim.Interpolation{anim.CubicSpline}
	steps        = []anim.Interpolation{anim.Step}
	allButLinear = []anim.Interpolation{anim.Step, anim.CubicSpline}
)

// profiles has one for each choice of [rig.Export.Profile].
var profiles = map[string]*profile{
	"gltf": {engine: "glTF", layering: plainLayering},
	"unity": {
		engine: "Unity", tidy: true, nlerp: true, misplayed: cubic, restClip: true, plainNames: true,
		layering: unityLayering,
	},
	"unreal": {
		engine: "Unreal", tidy: true, rate: 30, wholeFrames: true, misplayed: steps,
		rule: clipedit.ParentSide, plainNames: true,
		centimeters: true, rootOnTop: true, layering: unrealLayering,
	},
	"godot": {
		engine: "Godot", tidy: true, rate: 30, misplayed: cubic, plainNames: true, loopSuffix: "-loop",
		keepsLastPose: true, layering: godotLayering,
	},
	"web": {engine: "three.js", tidy: true, packed: true, restClip: true, layering: webLayering},
	"mobile": {
		engine: "a mobile engine", tidy: true, nlerp: true, misplayed: cubic, restClip: true, plainNames: true,
		layering: unityLayering,
	},
	"zx": {
		engine: "Nethercore ZX", tidy: true, rate: 30, wholeFrames: true, misplayed: allButLinear, plainNames: true,
		clips: 4, layering: plainLayering,
	},
}

// players returns the ways of playing keys under which the tolerance must hold: glTF's, and then
// the engine's if that is another. An engine that resamples is taken to be set to the bake's rate.
func (p *profile) players(format Format, rate float64) []play.Player {
	own := play.Player{Nlerp: p.nlerp}
	if p.rate > 0 || format == FBX && p.nlerp { // Unity's FBX importer resamples; only its glTF importers keep keys
		own.Rate = rate
	}
	return slices.Compact([]play.Player{{}, own})
}

// clipName returns what a clip is called in the file, given the names that are taken.
func (p *profile) clipName(m *sampledMotion, index int, taken map[string]bool) string {
	name := m.motion.Name
	if !p.tidy {
		return name
	}
	if p.plainNames {
		name = plain(name[strings.LastIndexByte(name, '|')+1:])
	}
	name = strings.TrimSuffix(name, p.loopSuffix)
	if name == "" {
		name = fmt.Sprintf("Clip%d", index)
	}
	if p.loopSuffix != "" && m.loop == anim.OneShot {
		name = withoutLoopHint(name)
	}
	// The engine strips the suffix, so names must differ without it.
	name = unique(name, taken)
	if m.loop != anim.OneShot {
		name += p.loopSuffix
	}
	return name
}

// withoutLoopHint returns a name that Godot does not loop, as it does any that starts or ends with
// "loop" or "cycle". It looks past a number at the end.
func withoutLoopHint(name string) string {
	lower := strings.TrimRight(strings.ToLower(name), "0123456789_")
	if strings.HasPrefix(lower, "loop") || strings.HasPrefix(lower, "cycle") {
		name = "Once_" + name
	}
	if strings.HasSuffix(lower, "loop") || strings.HasSuffix(lower, "cycle") {
		name += "_once"
	}
	return name
}

// plain replaces all but letters, digits and hyphens, which leaves a name that any engine and file system takes.
func plain(name string) string {
	const longest = 60 // letters, of up to 4 bytes
	words := strings.FieldsFunc(name, func(r rune) bool {
		return r != '-' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	})
	letters := []rune(strings.Join(words, "_"))
	return string(letters[:min(len(letters), longest)])
}

// unique numbers a name if it is taken, whatever the case of its letters, and takes it.
func unique(name string, taken map[string]bool) string {
	chosen := name
	for n := 2; taken[strings.ToLower(chosen)]; n++ {
		chosen = fmt.Sprintf("%s_%d", name, n)
	}
	taken[strings.ToLower(chosen)] = true
	return chosen
}

// Rate returns the frames a second that clips are baked at, or 0 if each keeps its own.
func (o *Options) Rate() float64 {
	if p := profiles[o.Profile]; o.FPS == 0 && p != nil {
		return p.rate
	}
	return o.FPS
}
