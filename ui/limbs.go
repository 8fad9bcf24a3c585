package ui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/tools/ikedit"
	"sinew/ui/internal/kit"
)

// installLimbs adds to an ik's card what its fields cannot say: its tools, and its joints' settings.
func installLimbs(w *window) {
	w.stack.leaders = append(w.stack.leaders, func(stack, index int) {
		if c, isIK := w.draft.Stacks[stack].Constraints[index].(*rig.IK); isIK {
			ref, limb := w.doc.FindLimb(stack, index)
			kit.Scope("Tools", func() { w.drawLimbTools(c, ref, limb) })
		}
	})
	w.stack.extras = append(w.stack.extras, func(stack, index int) {
		if _, limb := w.doc.FindLimb(stack, index); limb != nil {
			kit.Scope("Joints", func() { w.drawJoints(limb) })
		}
	})
}

func (w *window) drawLimbTools(c *rig.IK, ref ikedit.Ref, limb *solver.Limb) {
	item := func(label, help string, enabled bool, run func()) {
		if (kit.MenuItem{Label: label, Help: help, Disabled: !enabled}).Chosen() {
			run()
		}
	}
	width, broken, animated := kit.Share(3), w.doc.Problem() != nil, w.animated()
	kit.ButtonMenu(kit.Button{
		Label: "Controls…", Width: width, Primary: limb == nil || !w.doc.IsControl(limb.Target), Disabled: broken,
		Help: "Build a target and a pole, keyed so that the limb moves as it does without IK.",
	}, func() {
		item("Build for every clip", "Controls that it has already are keyed afresh.", true, func() { w.doc.BuildControls(ref, true) })
		item("Build for this clip", "In a clip with no keys for them, the controls stay at rest.", animated, func() { w.doc.BuildControls(ref, false) })
	})
	kit.Beside()
	kit.ButtonMenu(kit.Button{Label: "Pole…", Width: width, Disabled: broken || limb == nil, Help: "Work out the pole angle, or place the pole."}, func() {
		hasPole := limb != nil && limb.Pole >= 0
		item("Work out the angle", "So that the knee or elbow points at the pole.", hasPole, func() { w.doc.SetPoleAngle(ref, ikedit.FacePole) })
		item("Work out the angle that keeps the pose", "So that the limb rolls least, wherever the pole is.", hasPole, func() { w.doc.SetPoleAngle(ref, ikedit.KeepPose) })
		item("Place a pole", "Ahead of the knee, and clear of the line to the target in every clip.", true, func() { w.doc.PlacePole(ref) })
	})
	kit.Beside()
	kit.ButtonMenu(kit.Button{Label: "IK/FK…", Width: width, Disabled: broken || limb == nil, Help: "Switch between IK and FK without a jump."}, func() {
		item("Add a switch", "A property that can be keyed: 1 is IK and 0 is FK.", c.Influence.Property == "", func() { w.doc.AddSwitch(ref) })
		item("Snap to FK here", "From this frame on the bones are keyed, starting where the IK has them.", animated, func() { w.doc.Snap(ref, false) })
		item("Snap to IK here", "From this frame on the IK leads, with its controls where the bones are.", animated, func() { w.doc.Snap(ref, true) })
	})
}

// drawJoints edits the locks, limits and stretch of each bone of a chain.
func (w *window) drawJoints(limb *solver.Limb) {
	kit.Small(func() { kit.Text(kit.Muted, "Locks, limits and stretch of each joint") })
	for _, node := range limb.Nodes {
		bone, label := w.doc.Bone(node), w.doc.Skeleton().Label(node)
		kit.Scope(label, func() {
			open := kit.Disclosure(label, false)
			kit.Small(func() {
				row := kit.ItemRect().Inset(kit.Px(4), 0)
				row.Min.X += kit.Px(30) + 1.2*kit.TextWidth(label)
				kit.DrawText(row, 1, kit.Accent.Mix(kit.Ink, 0.4), jointSummary(&bone, slices.Contains(limb.Joints, node)))
			})
			if !open {
				return
			}
			imgui.IndentV(kit.Px(10))
			if change := w.form().Edit(rig.Fields(&bone), "name", "tail"); change != "" {
				w.doc.SetBone(change+" of "+label, node, bone)
			}
			w.drawTail(node)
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

// drawTail edits where a bone ends, starting from where it has been inferred to.
func (w *window) drawTail(node int) {
	bone := w.doc.Bone(node)
	inferred := bone.Tail == anim.Vec3{}
	if inferred {
		bone.Tail = w.doc.Skeleton().Nodes[node].Tail
	}
	f := w.form()
	f.Size /= max(w.doc.Skeleton().RestWorld()[node].Y.Len(), 1e-9) // a tail is in the bone's own units
	change := f.Edit(slices.DeleteFunc(rig.Fields(&bone), func(field rig.Field) bool { return field.Name != "tail" }))
	if !inferred && (kit.Button{Label: "Infer the tail again", Icon: icons.ActionRestore, Width: kit.Fill}).Pressed() {
		bone.Tail, change = anim.Vec3{}, "Infer tail"
	}
	if change != "" {
		w.doc.SetBone(fmt.Sprint(change, " of ", bone.Name), node, bone)
	}
}

// drawActiveBone is the Rig panel's section for the active bone, if there is one.
func (w *window) drawActiveBone() {
	if node := w.doc.Active(); node >= 0 && !w.doc.IsControl(node) {
		kit.Scope("Bone", func() {
			kit.Bold(func() { kit.Paragraph(kit.Ink, "Bone: "+w.doc.Skeleton().Label(node)) })
			w.drawTail(node)
		})
		kit.Gap(4)
	}
}
