package bake

import (
	"context"
	"fmt"
	"math"
	"slices"

	"sinew/assets"
	"sinew/solver/anim"
	"sinew/solver/check"
	"sinew/solver/rig"
)

// Checklist returns what a bake with these options would have in its report's findings, without
// reducing or writing anything. None stops a bake. The rig may be nil.
func Checklist(ctx context.Context, model *assets.Model, r *rig.Rig, options Options) ([]check.Finding, error) {
	p, err := options.Cache.prepare(ctx, model, r, options.Export, func(float64) {})
	if err != nil {
		return nil, err
	}
	return p.checklist(p.tolerance(options.Tolerance)), nil
}

// inspection gathers findings.
type inspection struct {
	*prepared
	skeleton *anim.Skeleton
	findings []check.Finding
}

func (p *prepared) checklist(tolerance float64) []check.Finding {
	c := &inspection{p, p.model.Skeleton, []check.Finding{}}
	c.alreadyBaked()
	c.lostShear(max(tolerance, p.defaultTolerance()))
	c.missingTextures()
	c.addedBones()
	c.budgets()
	c.influences()
	c.roots()
	c.zeroLengths()
	c.controlBones()
	return c.findings
}

// add records a finding about some nodes, under the first of them.
func (c *inspection) add(code string, severity check.Severity, nodes []int, format string, args ...any) {
	finding := check.NewFinding(code, severity, fmt.Sprintf(format, args...))
	if len(nodes) > 0 {
		finding.Bone = c.skeleton.Label(nodes[0])
	}
	c.findings = append(c.findings, finding)
}

func (c *inspection) names(nodes []int) string { return listed(labels(c.skeleton, nodes)) }

// joints lists the joints that pass a test, parents first.
func (c *inspection) joints(test func(node int) bool) []int {
	return slices.DeleteFunc(slices.Clone(c.skeleton.Order()), func(node int) bool {
		return !c.skeleton.Nodes[node].Joint || !test(node)
	})
}

// inEngines is the severity of what is sound glTF, and trouble only in an engine.
func (c *inspection) inEngines() check.Severity {
	if c.profile.tidy {
		return check.Warning
	}
	return check.Note
}

func (c *inspection) alreadyBaked() {
	var skipped []int
	for _, m := range c.motions {
		for _, node := range m.motion.AlreadyBaked() {
			node = c.renumbered(node)
			if node >= 0 && !slices.Contains(skipped, node) {
				skipped = append(skipped, node)
			}
		}
	}
	if len(skipped) > 0 {
		c.add("already-baked", check.Warning, skipped,
			"the rig's motion is already baked on %s, and is not applied again; "+
				"to change it, bake from the original file", c.names(skipped))
	} else if c.source.Baked != nil {
		c.add("already-baked", check.Note, nil, "the model is already baked, with nothing that this rig would repeat")
	}
}

func (c *inspection) lostShear(noticeable float64) {
	if len(c.motions) == 0 {
		return
	}
	worst := c.motions[0]
	for _, m := range c.motions {
		if m.shear.distance > worst.shear.distance {
			worst = m
		}
	}
	if worst.shear.distance > noticeable {
		c.add("shear-lost", check.Warning, nil,
			"%q is off by up to %.3g in %q: it turns under an unevenly scaled parent, "+
				"and the file cannot hold the shear that would undo that; scale the parent evenly",
			worst.shear.bone, worst.shear.distance, worst.motion.Label)
		added := &c.findings[len(c.findings)-1]
		added.Bone, added.Clip = worst.shear.bone, worst.motion.Label
	}
}

// missingTextures has a finding for each image, since each is a file to fetch.
func (c *inspection) missingTextures() {
	if c.settings.NoMesh {
		return
	}
	for i, image := range c.model.Images {
		switch {
		case image.Lost != nil && image.URI != "":
			c.add("missing-texture", check.Warning, nil,
				"the texture %.200q is missing, so the export only refers to it: %s", image.URI, image.Lost.Reason)
		case image.URI != "":
			c.add("missing-texture", check.Warning, nil,
				"the texture %.200q is missing, so the export only refers to it; "+
					"put the file beside the model and export again, or beside the export", image.URI)
		case len(image.Data) == 0:
			c.add("missing-texture", check.Warning, nil, "images[%d] holds no picture; export the model again", i)
		}
	}
}

func (c *inspection) budgets() {
	budget := c.settings.BoneBudget()
	if bones := len(c.joints(func(int) bool { return true })); budget > 0 && bones > budget {
		remedy := "--game-skeleton and --detail removed take"
		if c.settings.GameSkeleton {
			remedy = "--detail removed takes"
		}
		c.add("bone-budget", check.Warning, nil, "%d bones are over the usual budget of %d for %s; %s some away",
			bones, budget, c.profile.engine, remedy)
	}
	if c.profile.clips > 0 && len(c.motions) > c.profile.clips {
		c.add("clip-budget", check.Warning, nil,
			"%d clips are over the usual budget of %d for %s; choose some with --clip",
			len(c.motions), c.profile.clips, c.profile.engine)
	}
}

func (c *inspection) influences() {
	const usual = 4
	most, vertices := 0, 0
	for _, part := range c.model.Parts {
		if part.Skin < 0 || part.Influences <= usual || c.settings.NoMesh {
			continue
		}
		for weights := range slices.Chunk(part.Weights, part.Influences) {
			count := 0
			for _, weight := range weights {
				if weight != 0 {
					count++
				}
			}
			most = max(most, count)
			if count > usual {
				vertices++
			}
		}
	}
	if vertices > 0 {
		c.add("too-many-influences", c.inEngines(), nil,
			"%d vertices follow more than %d bones, and up to %d; many engines drop the rest, "+
				"and --four-influences shows what that costs", vertices, usual, most)
	}
}

func (c *inspection) roots() {
	below := make([]bool, len(c.skeleton.Nodes))
	for node := range below {
		parent := c.skeleton.Nodes[node].Parent
		below[node] = parent >= 0 && c.skeleton.Nodes[parent].Joint
	}
	spreadDown(c.skeleton, below)
	roots := c.joints(func(node int) bool { return !below[node] })
	if len(roots) > 1 {
		message := "there are %d root bones (%s); root motion needs a single one, which --game-skeleton gives"
		if c.settings.Profile == "unreal" {
			message += ", and Unreal adds one above them"
		}
		c.add("several-roots", c.inEngines(), roots, message, len(roots), c.names(roots))
	}
	var seen []int
	for _, root := range roots {
		armature := c.skeleton.Nodes[root].Parent
		if armature < 0 || slices.Contains(seen, armature) {
			continue
		}
		seen = append(seen, armature)
		at := c.skeleton.RestWorld()[armature].Decompose()
		turn := at.Rotation.Angle(anim.IdentityQuat())
		if at.Scale.Dist(anim.Vec3{X: 1, Y: 1, Z: 1}) > 1e-3 || turn > 1e-3 {
			c.add("unapplied-transform", c.inEngines(), []int{armature},
				"%q holds the skeleton at a scale of %.4g, turned by %.0f°, which physics, "+
					"sockets and root motion inherit; apply its transform in the source",
				c.skeleton.Label(armature), math.Cbrt(at.Scale.X*at.Scale.Y*at.Scale.Z), turn/rig.Degree)
		}
	}
}

func (c *inspection) zeroLengths() {
	world := c.skeleton.RestWorld()
	// A root often shares its place with the first bone of the body.
	flat := c.joints(func(node int) bool {
		children, parent := c.skeleton.Children(node), c.skeleton.Nodes[node].Parent
		return len(children) == 1 && c.skeleton.Nodes[children[0]].Joint && parent >= 0 &&
			c.skeleton.Nodes[parent].Joint &&
			world[node].T.Dist(world[children[0]].T) < 1e-5*c.skeleton.Size()
	})
	if len(flat) > 0 {
		c.add("zero-length-bone", check.Note, flat, "%s: the bone's only child starts where it does, "+
			"so IK and retargeting cannot tell which way it points", c.names(flat))
	}
}

func (c *inspection) controlBones() {
	idle := idleBones(c.skeleton)
	if unused := c.joints(func(node int) bool { return idle[node] }); len(unused) > 0 {
		c.add("control-bones", check.Note, unused, "%s: in the skin, but moving no vertex; "+
			"unless the game uses them, --strip-bones removes such bones", c.names(unused))
	}
}
