package app_test

import (
	"slices"
	"testing"

	"sinew/app"
	"sinew/app/edits"
	"sinew/solver/rig"
)

// dressedFox has a stack that needs one of everything, and names only its target and its property.
const dressedFox = `{"version": 1, "properties": {"sway": 0.5},
	"controls": [{"name": "gaze", "parent": "head"}, {"name": "unused"}],
	"bones": {"tail_2": {"tail": [0, 0.1, 0]}},
	"stacks": [
		{"name": "tails", "bones": ["tail_1", "tail_2", "thigh.L"], "constraints": [
			{"type": "damped_track", "target": "gaze"}, {"type": "spring", "influence": {"property": "sway"}}]},
		{"name": "gaze", "bones": ["gaze"], "constraints": [{"type": "copy_location", "target": "hand.R"}]}],
	"colliders": [{"name": "skull", "bone": "head"}, {"bone": "hand.L", "radius": 0.05}],
	"links": [{"chains": ["tail_1", "thigh.L"], "stiffness": 0.3}],
	"clips": [{"clip": "Walk", "properties": [{"property": "sway", "keys": [{"time": 0, "value": 1}]}],
		"tracks": [{"node": "gaze", "keys": [{"time": 0, "translation": [0, 1, 0]}]}]}]}`

func copiedFromDressedFox(t *testing.T) (*app.Document, string) {
	t.Helper()
	source, _ := openFox(t, dressedFox)
	source.Selection.SetStack(0)
	return source, edits.CopyStack(source)
}

func TestAPastedStackMovesAsItDidWhereItWasCopied(t *testing.T) {
	source, text := copiedFromDressedFox(t)
	d := bare(t)
	pasted, err := edits.Paste(d, text, false)
	must(t, err)
	must(t, d.Problem())
	want := source.Rig().Clone()
	want.Controls = want.Controls[:1]
	if !d.Rig().Equal(want) {
		t.Errorf("pasting gave %s", d.Rig().Encode())
	}
	if len(pasted.Parts[edits.Added]) != 6 || len(slices.Concat(pasted.Parts[edits.Kept:]...)) > 0 {
		t.Errorf("it reports %+v", pasted)
	}
}

func TestPastingOntoOtherChainsLinksThemAndRepeatsNothing(t *testing.T) {
	d, text := copiedFromDressedFox(t)
	before := d.Rig()
	d.Selection.SetNames("forearm.L", "forearm.R")
	pasted, err := edits.Paste(d, text, false)
	must(t, err)
	r := d.Rig()
	if len(r.Stacks) != 3 || !rig.Same(r.Colliders, before.Colliders) ||
		!rig.Same(r.Clips, before.Clips) || len(r.Links) != 2 ||
		!slices.Equal(slices.Sorted(slices.Values(r.Links[1].Chains)), d.Selection.Names()) ||
		r.Links[1].Stiffness != 0.3 {
		t.Errorf("pasting gave %s", r.Encode())
	}
	if pasted.From != 3 || pasted.Onto != 2 ||
		!slices.Equal(pasted.Parts[edits.Unfit], []edits.Part{{Kind: "bone setting", Name: "tail_2"}}) {
		t.Errorf("it reports %+v", pasted)
	}
}

func TestPasteNamesAllThatItCouldNotPlace(t *testing.T) {
	d, _ := openFox(t, `{"version": 1, "colliders": [{"name": "mine", "bone": "head"}]}`)
	pasted, err := edits.Paste(d, `{"version": 1,
		"stacks": [{"bones": ["tail_1", "fin"], "constraints": [{"type": "spring", "clips": [{"clip": "Swim", "influence": 0}]}]}],
		"colliders": [{"name": "gill", "bone": "neck_9"}, {"name": "skull", "bone": "head"}, {"name": "paw", "bone": "hand.L", "radius": 8}],
		"links": [{"chains": ["tail_1", "fin"]}]}`, false)
	must(t, err)
	must(t, d.Problem())
	want := edits.Pasted{Constraints: 1}
	want.Parts[edits.Kept], want.Parts[edits.Unfit] = []edits.Part{{Kind: "collider", Name: "skull"}},
		[]edits.Part{{Kind: "collider", Name: "paw"}}
	want.Parts[edits.Lacking] = []edits.Part{
		{Kind: "bone", Name: "fin"}, {Kind: "clip", Name: "Swim"}, {Kind: "bone", Name: "neck_9"},
		{Kind: "collider", Name: "gill"}, {Kind: "link", Name: "tail_1–fin"},
	}
	for fate, parts := range want.Parts {
		if !slices.Equal(pasted.Parts[fate], parts) {
			t.Errorf("fate %d is that of %v, want %v", fate, pasted.Parts[fate], parts)
		}
	}
	if r := d.Rig(); len(r.Colliders) != 1 || len(r.Links) > 0 {
		t.Errorf("pasting gave %s", r.Encode())
	}
}
