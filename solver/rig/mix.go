package rig

// Mix is a named blend of clips. Its layers go on top of its blend space or its sequence, if it has one.
type Mix struct {
	Name       string     `rig:"name" required:"" help:"What it is called as a clip. No clip may have this name."`
	Sync       bool       `rig:"sync" help:"Play the layers in one phase, and blend their lengths too. In a sequence, a loop takes up the step of the loop before it."`
	Footfalls  bool       `rig:"footfalls" default:"true" label:"Match footfalls" help:"Shift synced loops so that their feet land together, wherever their cycles start."`
	FitLoops   bool       `rig:"fit_loops" when:"!sync" help:"Change each looping layer's speed just enough to repeat a whole number of times, so that the mix loops."`
	Length     float64    `rig:"length" range:"0,3600" slider:"0,10" unit:"s" help:"How long it is. 0 takes that from its clips."`
	BlendSpace BlendSpace `rig:"blend_space" help:"Loops placed along a speed, of which the nearest two play in step."`
	Sequence   []Strip    `rig:"sequence" help:"Clips that play one after another, each fading in over the one before."`
	Layers     []Layer    `rig:"layers" help:"Clips that play at once, from the bottom layer to the top."`
}

func (m *Mix) check() (field, problem string) {
	if len(m.BlendSpace.Clips) > 0 && len(m.Sequence) > 0 {
		return "sequence", "a mix cannot have both a blend space and a sequence; make the blend space a mix of its " +
			"own, and name it in a strip"
	}
	return "", ""
}

// Layer is one clip of a mix.
type Layer struct {
	Clip       string   `rig:"clip" refers:"clip" required:"" help:"The clip, or an earlier mix."`
	Weight     float64  `rig:"weight" default:"1" range:"0,1" help:"How much it covers the layers below, or adds to them."`
	Mute       bool     `rig:"mute" help:"Leave it out."`
	Solo       bool     `rig:"solo" help:"Leave out the layers that are not solo."`
	Speed      float64  `rig:"speed" default:"1" range:"0.01,100" slider:"0.1,3" unit:"×" help:"How fast it plays."`
	Offset     float64  `rig:"offset" range:"-3600,3600" slider:"-2,2" unit:"s" help:"How far into the clip it starts."`
	Mode       string   `rig:"mode" default:"override" choices:"override,additive" help:"Whether it replaces the pose below, or adds its difference from a reference pose."`
	Reference  string   `rig:"reference" default:"first_frame" choices:"first_frame,rest" when:"mode=additive" help:"The pose that an additive layer is measured from."`
	Bones      []string `rig:"bones" refers:"node" group:"Mask" help:"It moves only these bones and all below them. Empty is every bone."`
	Except     []string `rig:"except" refers:"node" group:"Mask" help:"It leaves these bones alone, and all below them."`
	BlendDepth int      `rig:"blend_depth" range:"0,100" slider:"0,8" unit:"bones" group:"Mask" when:"bones" help:"Over how many bones the mask rises to full weight. 0 is at once."`
}

// NewLayer returns a layer with the other fields at their defaults.
func NewLayer(clip string, weight float64) Layer {
	layer := Default[Layer]()
	layer.Clip, layer.Weight = clip, weight
	return layer
}

// BlendSpace blends loops, such as idle, walk and run, by one number.
type BlendSpace struct {
	Speed float64      `rig:"speed" slider:"0,6" help:"Where along the clips' speeds it plays."`
	Clips []BlendPoint `rig:"clips" help:"The loops, in any order."`
}

// BlendPoint is a loop's place in a blend space.
type BlendPoint struct {
	Clip  string  `rig:"clip" refers:"clip" required:"" help:"The clip, or an earlier mix."`
	Speed float64 `rig:"speed" required:"" slider:"0,6" help:"The speed at which it plays alone."`
}

// Strip is one clip of a sequence.
type Strip struct {
	Clip      string  `rig:"clip" refers:"clip" required:"" help:"The clip, or an earlier mix."`
	Length    float64 `rig:"length" range:"0,3600" slider:"0,10" unit:"s" help:"How long it plays: a loop repeats, and a one-shot holds its end. 0 is once through."`
	Crossfade float64 `rig:"crossfade" default:"0.2" range:"0,60" slider:"0,1" unit:"s" help:"How long it overlaps the strip before it."`
	Speed     float64 `rig:"speed" default:"1" range:"0.01,100" slider:"0.1,3" unit:"×" help:"How fast it plays."`
	Offset    float64 `rig:"offset" range:"0,3600" slider:"0,2" unit:"s" help:"How far into the clip it starts."`
	Follow    bool    `rig:"follow" default:"true" label:"Carry root" help:"Start from where root motion has taken the character, and facing that way."`
}

// NewStrip returns a strip with the other fields at their defaults.
func NewStrip(clip string) Strip {
	strip := Default[Strip]()
	strip.Clip = clip
	return strip
}
