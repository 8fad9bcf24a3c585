package retargeting

import (
	"slices"
	"strings"
	"unicode"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver/anim"
	"sinew/solver/retarget/figure"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

// noBone is the choice that leaves a part of the model unmapped.
const noBone = "(none)"

// correct changes the correction for a part, or with no part that for one of the model's bones.
func (p *panel) correct(part, bone string, change func(*rig.BoneMatch)) {
	p.edit("Correct the bone map", func(f *rig.ClipFile) {
		at := slices.IndexFunc(
			f.Bones,
			func(m rig.BoneMatch) bool { return m.Part == part && (part != "" || m.Bone == bone) },
		)
		if at < 0 {
			at, f.Bones = len(f.Bones), append(f.Bones, rig.BoneMatch{Part: part, Bone: bone})
		}
		f.Bones[at].Off = false
		change(&f.Bones[at])
	})
}

func (p *panel) drawBoneMap() {
	kit.HeadingBefore("Part, source, model", kit.IconsWidth(1))
	imgui.BeginDisabledV(len(p.settings().Bones) == 0)
	if kit.IconButton("Forget corrections", icons.ActionSettingsBackupRestore) {
		p.edit("Forget corrections", func(f *rig.ClipFile) { f.Bones = nil })
	}
	imgui.EndDisabled()
	kit.Paragraph(kit.Muted, p.pointing.advice())
	if p.clipMap == nil {
		return
	}
	from, to := p.clipMap.From(), p.clipMap.To()
	kit.List("Parts", 0, func() {
		targets := to.Parts()
		for i, source := range from.Parts() {
			if source.Bone != figure.None || targets[i].Bone != figure.None || isUsual(source.Name, to) {
				kit.Scope(source.Name, func() { p.drawPart(source, targets[i], from.Skeleton, to.Skeleton) })
			}
		}
		for _, match := range p.settings().Bones {
			if match.Part == "" {
				kit.Scope("Pair "+match.Bone, func() { p.drawPair(match) })
			}
		}
	})
}

// isUsual reports whether a part is worth a line even when neither skeleton seems to have it.
func isUsual(part string, model *figure.Figure) bool {
	endings := []string{"hips", "chest", "head", "UpperLeg", "LowerLeg", "Foot", "UpperArm", "LowerArm", "Hand"}
	if model.Has(figure.Foreleg) {
		endings = endings[:6]
	}
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(part, ending) })
}

// partLabel turns "leftUpperLeg" into "L upper leg".
func partLabel(part string) string {
	var label strings.Builder
	for _, letter := range part {
		if unicode.IsUpper(letter) {
			label.WriteByte(' ')
		}
		label.WriteRune(unicode.ToLower(letter))
	}
	short := strings.NewReplacer("left ", "L ", "right ", "R ").Replace(label.String())
	return strings.ToUpper(short[:1]) + short[1:]
}

func (p *panel) drawPart(source, target figure.Part, from, to *anim.Skeleton) {
	part := source.Name
	if kit.Segment(partLabel(part), p.pointing.part == part, kit.Share(3)) {
		if p.pointing.part == part {
			p.pointing = pointing{}
		} else {
			p.pointing = pointing{part: part}
		}
	}
	var match rig.BoneMatch
	if at := slices.IndexFunc(p.settings().Bones, func(m rig.BoneMatch) bool { return m.Part == part }); at >= 0 {
		match = p.settings().Bones[at]
	}
	kit.Beside()
	if name, picked := chooseBone("Source", from, source.Bone, match.Source != "", kit.Share(2)); picked {
		p.correct(part, "", func(m *rig.BoneMatch) { m.Source = name })
	}
	kit.Beside()
	if name, picked := chooseBone(
		"Model",
		to,
		target.Bone,
		match.Bone != "" || match.Off,
		kit.Share(1),
		noBone,
	); picked {
		p.correct(part, "", func(m *rig.BoneMatch) {
			m.Bone = name
			if name == noBone {
				m.Bone, m.Off = "", true
			}
		})
	}
}

// chooseBone shows a corrected bone in color.
func chooseBone(
	name string, s *anim.Skeleton, bone int, corrected bool, width float32, options ...string,
) (label string, picked bool) {
	current, color := noBone, kit.Muted
	if bone != figure.None {
		current, color = s.Label(bone), kit.Ink
	}
	if corrected {
		color = kit.Chosen
	}
	kit.Dropdown(name, current, color, width, func() {
		for _, node := range s.Order() {
			if !s.Nodes[node].Mesh || s.Nodes[node].Joint {
				options = append(options, s.Label(node))
			}
		}
		label, picked = kit.PickList(options, current)
	})
	return label, picked
}

func (p *panel) drawPair(match rig.BoneMatch) {
	entry := kit.Entry{Name: "Pair", Label: match.Bone + " follows " + match.Source, Margin: kit.IconsWidth(1)}
	if match.Off || match.Source == "" {
		entry.Label = match.Bone + " follows nothing"
	}
	entry.Clicked()
	entry.IntoMargin()
	if kit.IconButton("Remove", icons.NavigationClose) {
		p.edit("Remove a pair of bones", func(f *rig.ClipFile) {
			f.Bones = slices.DeleteFunc(f.Bones, func(m rig.BoneMatch) bool { return m == match })
		})
	}
}
