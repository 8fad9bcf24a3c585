package rig

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sinew/solver/anim"
)

// The shapes of a [BoneRecipe].
const (
	Strand = "strand"
	Fan    = "fan"
	Ring   = "ring"
)

// BoneRecipe gives a part of a mesh chains of new bones, and weights. It finds the part by place and not by
// vertex number, so it still applies when the mesh has changed. Its points are in the parent's space, at rest.
type BoneRecipe struct {
	Name   string `rig:"name" required:"" help:"What the bones are called: cape gives cape_1_1, cape_1_2 and so on, by chain and then from the top."`
	Parent string `rig:"parent" required:"" refers:"node" label:"Hangs from" help:"The bone that carries the chains. The recipe's points are in its space."`
	Shape  string `rig:"shape" default:"strand" choices:"strand,fan,ring" help:"One chain along a ponytail, an ear or a tail; a fan of them down a cape; or a ring round a skirt."`
	Chains int    `rig:"chains" default:"1" range:"1,32" slider:"1,16" when:"shape=fan|ring" help:"How many chains a fan or a ring has."`
	Bones  int    `rig:"bones" default:"4" range:"1,16" slider:"1,8" label:"Bones in each" help:"How many bones each chain has."`

	Pin    anim.Vec3   `rig:"pin" unit:"units" group:"Where" help:"Where the part is attached. A fan or a ring is free below this point's height, and a strand from here to its tip."`
	Tip    anim.Vec3   `rig:"tip" unit:"units" group:"Where" help:"A strand's free end, or a point on the hem."`
	Meshes []string    `rig:"meshes" group:"Where" help:"The meshes that the part is in, by their nodes' names. Without any, all."`
	Pieces []anim.Vec3 `rig:"pieces" unit:"units" group:"Where" help:"A point on each piece of a fan or a ring, which takes in all that is joined to it below the pin. Without pieces or a brush, the whole of the meshes is taken."`
	Brush  []Dab       `rig:"brush" group:"Where" help:"Spheres that add to the part or take from it, in order."`
}

// Dab is one touch of a brush.
type Dab struct {
	Center anim.Vec3 `rig:"center" unit:"units" help:"Its middle."`
	Radius float64   `rig:"radius" range:"0," unit:"units" help:"Its radius."`
	Erase  bool      `rig:"erase" help:"Take its vertices out of the part, instead of adding them."`
}

// ChainCount returns how many chains the recipe makes.
func (b *BoneRecipe) ChainCount() int {
	if b.Shape == Strand {
		return 1
	}
	return b.Chains
}

// BoneNames lists the bones that the recipe makes, chain by chain and from the top.
func (b *BoneRecipe) BoneNames() (names []string) {
	for chain := range b.ChainCount() {
		for bone := range b.Bones {
			names = append(names, fmt.Sprintf("%s_%d_%d", b.Name, chain+1, bone+1))
		}
	}
	return names
}

// Makes reports whether a name has the form of one of the recipe's bones, whatever their counts.
func (b *BoneRecipe) Makes(name string) bool {
	numbers, ok := strings.CutPrefix(name, b.Name+"_")
	chain, bone, _ := strings.Cut(numbers, "_")
	_, chainErr := strconv.ParseUint(chain, 10, 16)
	_, boneErr := strconv.ParseUint(bone, 10, 16)
	return ok && chainErr == nil && boneErr == nil
}

func (b *BoneRecipe) check() (field, problem string) {
	switch {
	case b.Shape == Ring && b.Chains < 3:
		return "chains", "must be 3 or more for a ring; for fewer, make the shape a fan"
	case b.Pin == b.Tip:
		return "tip", "is where the pin is; put it at the part's free end"
	case slices.Contains(b.Meshes, ""):
		return "meshes", "has an empty name; name a mesh or remove it"
	}
	return "", ""
}

// Recipe returns the rig's recipe with a name, or nil.
func (r *Rig) Recipe(name string) *BoneRecipe {
	at := slices.IndexFunc(r.AddBones, func(recipe BoneRecipe) bool { return recipe.Name == name })
	if at < 0 {
		return nil
	}
	return &r.AddBones[at]
}

// followRecipes lets a recipe's counts be changed in the file. A stack that is alone on its bones, and lists all
// that other counts would make, takes those that it makes now.
func (r *Rig) followRecipes() {
	for _, recipe := range r.AddBones {
		onIt := func(s Stack) bool { return slices.ContainsFunc(s.Bones, recipe.Makes) }
		at := slices.IndexFunc(r.Stacks, onIt)
		if at < 0 || slices.ContainsFunc(r.Stacks[at+1:], onIt) {
			continue
		}
		stack := &r.Stacks[at]
		before := BoneRecipe{Name: recipe.Name, Shape: Fan}
		for _, name := range stack.Bones {
			if strings.HasPrefix(name, recipe.Name+"_1_") {
				before.Bones++
			}
		}
		before.Chains = len(stack.Bones) / max(before.Bones, 1)
		if slices.Equal(stack.Bones, before.BoneNames()) && !slices.Equal(stack.Bones, recipe.BoneNames()) {
			stack.SetBones(recipe.BoneNames())
			stack.Falloff = "depth"
		}
	}
}
