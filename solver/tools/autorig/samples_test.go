package autorig_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"sinew/assets"
	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/testenv"
	"sinew/solver/tools/autorig"
)

// sample is what a model's starting rig should be. A chain is written as its preset, its first
// bone and its number of bones.
type sample struct {
	legs, arms int
	chains     string
	// unnamed is the chains that shape alone gives, with every node's name and any VRM data removed.
	// Shape finds no stout part, no rigid prop and no chain of fewer than three bones.
	unnamed string
}

const (
	horseChains  = "ear ear_1_r 3, ear ear_1_l 3, tail tail_1 4"
	hangingIrons = "hair ball.001 5, hair hinge.A.001 5, hair hinge.B.001 5, hair hinge.C.001 5"
	dancerChains = "hair ponytail_1 5, cape cape_1_1 4, cape cape_2_1 4, cape cape_3_1 4, " +
		"skirt skirt_1_1 4, skirt skirt_2_1 4, skirt skirt_3_1 4, skirt skirt_4_1 4, " +
		"skirt skirt_5_1 4, skirt skirt_6_1 4, skirt skirt_7_1 4, skirt skirt_8_1 4"
)

var samples = map[string]sample{
	"models/fox.glb":    {legs: 4, chains: "tail b_Tail01_012 3", unnamed: "tail b_Tail01_012 3"},
	"models/horse.glb":  {legs: 4, chains: horseChains, unnamed: horseChains},
	"models/dragon.glb": {legs: 4, chains: "tail tail_1 7", unnamed: "tail tail_1 7"},
	"models/spider.glb": {legs: 8, chains: "backpack tail_1 4"},
	"specs/dragon.glb":  {legs: 4, chains: "tail tail_01 5", unnamed: "tail tail_01 5"},
	// Without names its ears are missed.
	"models/wolf.glb": {legs: 4, chains: "ear Ear1.L 4, ear Ear1.R 4, tail Tail1 8", unnamed: "tail Tail1 8"},
	// Without names its tail starts a bone early.
	"models/raptor-meshopt.glb": {legs: 2, arms: 2, chains: "tail Tail1 5", unnamed: "tail Back 6"},
	"models/chain-skeleton.glb": {legs: 2, arms: 2, chains: hangingIrons, unnamed: hangingIrons},
	"models/mage.glb":           {legs: 2, arms: 2, chains: "backpack Mage_Hat 1, rigid-cape Mage_Cape 1"},
	"cases/dancer.glb":          {legs: 2, arms: 2, chains: dancerChains, unnamed: dancerChains},
	"models/godette.vrm": {legs: 2, arms: 2, chains: "vrm FrontHair_Center_L 1, vrm FrontHair_Center_R 1, " +
		"vrm FrontHair_R 1, vrm FrontHair_L 1, vrm Ribbon 1, vrm HairBall_L 1, vrm HairBall_R 1, " +
		"vrm HairBall_Center 1, backpack backpack_Armature 2"},

	"models/quad-many-weights.glb":      {},
	"models/lumberjack.glb":             {legs: 2, arms: 2},
	"models/robot.glb":                  {legs: 2, arms: 2},
	"models/sintel.glb":                 {legs: 2, arms: 2},
	"models/goblin-webp.glb":            {legs: 2, arms: 2},
	"models/cool-loops.vrm":             {legs: 2, arms: 2},
	"models/cesium-man/cesium-man.gltf": {legs: 2, arms: 2},
	"specs/knight.glb":                  {legs: 2, arms: 2},

	// The rules were written without these.
	"characters/mesh2motion-bunny.glb": {legs: 2, arms: 2},
	"characters/kenney-ponytail.glb":   {legs: 2, arms: 2},
	// Its rigid cape is missed.
	"characters/kaykit-skeleton-rogue.glb": {legs: 2, arms: 2},
	// Her rest pose is a stance, which turns the plane between her named sides.
	"characters/quaternius-witch.gltf": {legs: 2, arms: 2},
}

func TestAutoOnSampleModels(t *testing.T) {
	for file, want := range samples {
		t.Run(file, func(t *testing.T) {
			m := must(assets.Load(testenv.Shared(t, file)))
			body := autorig.Body(m.Skeleton, m.VRM)
			nodes := slices.Clone(m.Skeleton.Nodes)
			for i := range nodes {
				nodes[i].Name = ""
			}
			unnamed := must(anim.NewSkeleton(nodes))
			for _, c := range []struct {
				name, chains string
				model        autorig.Model
			}{
				{"with names", want.chains, autorig.Model{Skeleton: m.Skeleton, Clips: m.Clips, VRM: m.VRM}},
				{"without names", want.unnamed, autorig.Model{Skeleton: unnamed, Clips: m.Clips}},
			} {
				found := autorig.Body(c.model.Skeleton, c.model.VRM)
				if len(found.Legs) != want.legs || len(found.Arms) != want.arms {
					t.Errorf("%s it has %d legs and %d arms", c.name, len(found.Legs), len(found.Arms))
				}
				skew := found.Forward.Angle(body.Forward) / rig.Degree
				if skew > 0.05 {
					t.Errorf("%s it faces %.2f° from %v", c.name, skew, body.Forward)
				}
				if got := chainsOf(t, c.model, found, m.Skeleton, body); got != c.chains {
					t.Errorf("%s the chains are\n%s\nwant\n%s", c.name, got, c.chains)
				}
			}
		})
	}
}

// chainsOf describes a model's starting rig in the names of another skeleton with the same nodes.
// It fails if the rig drives a bone in or above one of that skeleton's limbs.
func chainsOf(t *testing.T, m autorig.Model, found *anatomy.Body, named *anim.Skeleton, body *anatomy.Body) string {
	t.Helper()
	r, report, err := autorig.Build(rig.New(), m, found)
	if err != nil {
		t.Fatal(err)
	}
	var chains []string
	for _, added := range report.Stacks {
		var nodes []int
		for _, name := range r.Stacks[added.Stack].Bones {
			nodes = append(nodes, must(m.Skeleton.Find(name)))
		}
		for _, node := range nodes {
			if slices.ContainsFunc(body.Limbs(), func(l anatomy.Limb) bool {
				return node == l.Upper || node == l.End || named.Below(node, l.Upper) || named.Below(l.Upper, node)
			}) {
				t.Errorf("%s is in a limb, and has a spring", named.Label(node))
			}
			if !slices.Contains(nodes, named.Nodes[node].Parent) {
				below := slices.DeleteFunc(slices.Clone(nodes), func(other int) bool {
					return !named.Below(other, node)
				})
				chains = append(chains,
					fmt.Sprintf("%s %s %d", cmp.Or(added.Preset, "vrm"), named.Label(node), 1+len(below)))
			}
		}
	}
	return strings.Join(chains, ", ")
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
