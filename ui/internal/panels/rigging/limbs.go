package rigging

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app/edits"
	"sinew/solver/anim"
	"sinew/solver/iktools"
	"sinew/solver/inspect"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
)

// InstallLimbs adds to an ik's card what its fields cannot say: its tools, and its joints' settings.
func (p *StackPanel) InstallLimbs() {
	p.leaders = append(p.leaders, func(stack, index int) {
		if c, isIK := p.Draft.Stacks[stack].Constraints[index].(*rig.IK); isIK {
			ref, limb := p.Doc.Preview.FindLimb(stack, index)
			kit.Scope("Tools", func() { p.drawLimbTools(c, ref, limb) })
		}
	})
	p.extras = append(p.extras, func(stack, index int) {
		if _, limb := p.Doc.Preview.FindLimb(stack, index); limb != nil {
			kit.Scope("Joints", func() { p.drawJoints(limb) })
		}
	})
}

func (p *StackPanel) drawLimbTools(c *rig.IK, ref iktools.Ref, limb *inspect.Limb) {
	item := func(label, help string, enabled bool, run func()) {
		if (kit.MenuItem{Label: label, Help: help, Disabled: !enabled}).Chosen() {
			run()
		}
	}
	width, broken, animated := kit.Share(3), p.Doc.Problem() != nil, p.Animated()
	kit.ButtonMenu(kit.Button{
		Label: "Controls…", Width: width, Primary: limb == nil || !p.Doc.IsControl(limb.Target), Disabled: broken,
		Help: "Build a target and a pole, keyed so that the limb moves as it does without IK.",
	}, func() {
		item("Build for every clip", "Controls that it has already are keyed afresh.",
			true, func() { edits.BuildControls(p.Doc, ref, true) })
		item("Build for this clip", "In a clip with no keys for them, the controls stay at rest.",
			animated, func() { edits.BuildControls(p.Doc, ref, false) })
	})
	kit.Beside()
	kit.ButtonMenu(kit.Button{
		Label: "Pole…", Width: width, Disabled: broken || limb == nil,
		Help: "Work out the pole angle, or place the pole.",
	}, func() {
		hasPole := limb != nil && limb.Pole >= 0
		item("Work out the angle", "So that the knee or elbow points at the pole.", hasPole, func() {
			edits.SetPoleAngle(p.Doc, ref, iktools.FacePole)
		})
		item("Work out the angle that keeps the pose", "So that the limb rolls least, wherever the pole is.",
			hasPole, func() { edits.SetPoleAngle(p.Doc, ref, iktools.KeepPose) })
		item("Place a pole", "Ahead of the knee, and clear of the line to the target in every clip.",
			true, func() { edits.PlacePole(p.Doc, ref) })
	})
	kit.Beside()
	kit.ButtonMenu(kit.Button{
		Label: "IK/FK…", Width: width, Disabled: broken || limb == nil,
		Help: "Switch between IK and FK without a jump.",
	}, func() {
		item("Add a switch", "A property that can be keyed: 1 is IK and 0 is FK.",
			c.Influence.Property == "", func() { edits.AddSwitch(p.Doc, ref) })
		item("Snap to FK here", "From this frame on the bones are keyed, starting where the IK has them.",
			animated, func() { edits.Snap(p.Doc, ref, false) })
		item("Snap to IK here", "From this frame on the IK leads, with its controls where the bones are.",
			animated, func() { edits.Snap(p.Doc, ref, true) })
	})
}

// drawJoints edits the locks, limits and stretch of each bone of a chain.
func (p *StackPanel) drawJoints(limb *inspect.Limb) {
	kit.Small(func() { kit.Text(kit.Muted, "Locks, limits and stretch of each joint") })
	for _, node := range limb.Nodes {
		bone, label := edits.Bone(p.Doc, node), p.Doc.Skeleton().Label(node)
		kit.Scope(label, func() {
			open := kit.Disclosure(label, false)
			kit.Small(func() {
				row := kit.ItemRect().Inset(kit.Px(4), 0)
				row.Min.X += kit.Px(30) + 1.2*kit.TextWidth(label)
				kit.DrawText(row, 1, kit.Accent.Mix(kit.Ink, 0.4),
					jointSummary(&bone, slices.Contains(limb.Joints, node)))
			})
			if !open {
				return
			}
			imgui.IndentV(kit.Px(10))
			if change := p.Form().Edit(rig.Fields(&bone), "name", "tail"); change != "" {
				edits.SetBone(p.Doc, change+" of "+label, node, bone)
			}
			drawBone(p.Context, node)
			imgui.UnindentV(kit.Px(10))
		})
	}
}

func jointSummary(bone *rig.Bone, turns bool) string {
	var locked, limited string
	for i, axis := range bone.IKAxes() {
		if axis.Locked {
			locked += "XYZ"[i : i+1]
		} else if axis.Limited {
			limited += "XYZ"[i : i+1]
		}
	}
	var parts []string
	if locked != "" {
		parts = append(parts, locked+" locked")
	} else if !turns {
		parts = append(parts, "kept straight")
	}
	if limited != "" {
		parts = append(parts, limited+" limited")
	}
	if bone.IKStretch > 0 {
		parts = append(parts, "stretches")
	}
	return strings.Join(parts, ", ")
}

// drawBone edits a bone's settings other than IK's. Its tail starts from where it has been inferred to end.
func drawBone(sh *shell.Context, node int) {
	bone := edits.Bone(sh.Doc, node)
	inferred := bone.Tail == anim.Vec3{}
	if inferred {
		bone.Tail = sh.Doc.Skeleton().Nodes[node].Tail
	}
	f := sh.Form()
	f.Size /= max(sh.Doc.Skeleton().RestWorld()[node].Y.Len(), 1e-9) // a tail is in the bone's own units
	tail := bone.Tail
	change := f.Edit(slices.DeleteFunc(rig.Fields(&bone), func(field rig.Field) bool {
		return field.Name != "tail" && field.Name != "is_control"
	}))
	if inferred && bone.Tail == tail {
		bone.Tail = anim.Vec3{}
	}
	if !inferred && (kit.Button{Label: "Infer the tail again", Icon: icons.ActionRestore, Width: kit.Fill}).Pressed() {
		bone.Tail, change = anim.Vec3{}, "Infer tail"
	}
	if change != "" {
		edits.SetBone(sh.Doc, fmt.Sprint(change, " of ", bone.Name), node, bone)
	}
}
