package retargeting

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app/project"
	"sinew/render"
	"sinew/solver/anim"
	"sinew/solver/retarget/figure"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

// The colors of the source's bones: those that play a part, and the rest.
const (
	mappedBone kit.Color = 0x7ddc8cf0
	spareBone  kit.Color = 0x9aa3b080
)

// sourceView is the source's skeleton as it stands beside the character.
type sourceView struct {
	bones    []sourceBone
	hovered  int
	audition *audition
}

type sourceBone struct {
	node       int
	head, tail anim.Vec3
}

// audition is a clip that the rig leaves out, playing on a ghost of the character.
type audition struct {
	clip  int
	began float64
	// fitted was made with these settings and this map.
	fitted   *anim.Clip
	settings rig.ClipFile
	clipMap  *project.ClipMap
}

func (p *panel) showsSource() bool {
	return p.inFront() && !p.hideSource && p.clipMap != nil && !p.viewport.Contact.Shown()
}

func worldAt(s *anim.Skeleton, clip *anim.Clip, time float64) []anim.Affine {
	pose, world := s.RestPose(), make([]anim.Affine, len(s.Nodes))
	clip.Sample(s, time, pose, nil)
	s.ToWorld(world, pose.Local)
	return world
}

// addSource draws the source to the right of the character in the picture, with legs as long as its own.
func (p *panel) addSource(scene *render.Scene) {
	p.refresh()
	p.source.bones = p.source.bones[:0]
	if !p.showsSource() {
		return
	}
	from, to := p.clipMap.From(), p.clipMap.To()
	right, _, _ := scene.Camera.Axes()
	beside := right.Reject(anim.Vec3{Y: 1}).Unit().Scale(0.42 * to.Skeleton.Size())
	world, mirrored := p.sourcePose(scene, beside)

	character := p.Doc.Preview.World()
	place := to.Pelvis(func(node int) anim.Vec3 { return character[node].T }).Add(beside)
	pelvis := from.Pelvis(func(node int) anim.Vec3 { return world[node].T })
	place.Y, pelvis.Y = to.Home.Y, p.sourceFloor()
	scale := anim.Vec3{X: 1, Y: 1, Z: 1}.Scale(to.LegLength / from.LegLength)
	if mirrored {
		scale.X = -scale.X
	}
	moved := func(point anim.Vec3) anim.Vec3 {
		return place.Add(to.Facing.Rotate(from.Facing.Inverse().Rotate(point.Sub(pelvis)).Mul(scale)))
	}
	for node, n := range from.Skeleton.Nodes {
		isBone := n.Joint || !n.Mesh && !from.HasSkin()
		if isBone && (from.Hips == figure.None || from.Carries(from.Hips, node)) {
			p.source.bones = append(
				p.source.bones,
				sourceBone{node, moved(world[node].T), moved(world[node].Point(n.Tail))},
			)
		}
	}
	p.paintSource(&scene.Through)
}

func (p *panel) sourceFloor() float64 {
	if p.clipMap.Bones != nil {
		return p.clipMap.Bones.SourceFloor()
	}
	return p.clipMap.From().Home.Y
}

// sourcePose returns the source in the clip that is auditioned or playing, or else at rest.
func (p *panel) sourcePose(scene *render.Scene, beside anim.Vec3) (world []anim.Affine, mirrored bool) {
	s := p.clipMap.Source.Skeleton
	if a := p.source.audition; a != nil && p.fault == nil && a.clip < len(p.clipMap.Clips) {
		start, end := p.clipMap.Clips[a.clip].Span()
		time := start + math.Mod(imgui.Time()-a.began, max(end-start, 1e-3))
		p.addGhost(scene, a, time, beside.Scale(-1))
		return worldAt(s, p.clipMap.Clips[a.clip], time), false
	}
	origin, isPlaying := p.playing()
	if !isPlaying {
		return s.RestWorld(), false
	}
	clip, pick := p.clipMap.Clips[origin.Clip], p.clipMap.Picks(p.settings())[origin.Pick]
	start, _ := clip.Span()
	timing := p.Doc.Preview.Run().Motion().Timing()
	time, _ := timing.Wrap(p.Doc.Playback.Time())
	return worldAt(s, clip, start+pick.Start+time-timing.Start), pick.Mirror
}

func (p *panel) addGhost(scene *render.Scene, a *audition, time float64, offset anim.Vec3) {
	if a.clipMap != p.clipMap || !rig.Same(a.settings, p.settings()) {
		a.clipMap, a.settings = p.clipMap, p.settings()
		a.fitted = p.clipMap.Fit(a.clip, a.settings)
	}
	to, character := p.clipMap.To(), p.Doc.Preview.World()
	world := worldAt(p.Doc.Model().Skeleton, a.fitted, time)
	apart := to.Pelvis(func(node int) anim.Vec3 { return character[node].T.Sub(world[node].T) })
	scene.Instances = append(scene.Instances, render.Instance{
		Pose: render.Pose{
			World: world,
		},
		Offset: offset.Add(apart.Reject(anim.Vec3{Y: 1})),
		Tint:   mappedBone.Alpha(0.3).Scene(),
	})
	p.WakeIn(0)
}

// paintSource draws the bones, and a line from the one that is pointed at to each that follows it.
func (p *panel) paintSource(overlay *render.Overlay) {
	from, to := p.clipMap.From(), p.clipMap.To()
	followers := map[int][]int{}
	targets := to.Parts()
	chosen, _ := from.Skeleton.Lookup(p.pointing.source)
	for i, part := range from.Parts() {
		if part.Bone != figure.None && targets[i].Bone != figure.None {
			followers[part.Bone] = []int{targets[i].Bone}
		}
		if part.Name == p.pointing.part {
			chosen = part.Bone
		}
	}
	for target := range to.Skeleton.Nodes {
		source := p.clipMap.Follows(target)
		if source != figure.None && !slices.Contains(followers[source], target) {
			followers[source] = append(followers[source], target)
		}
	}
	for _, bone := range p.source.bones {
		color := spareBone
		if len(followers[bone.node]) > 0 || p.clipMap.ByName() {
			color = mappedBone
		}
		if p.showsMap && (bone.node == chosen || bone.node == p.source.hovered) {
			color = kit.Chosen
			for _, target := range followers[bone.node] {
				head, tail := p.viewport.Ends(target)
				overlay.Lines = append(overlay.Lines, render.Line{
					From: bone.head.Lerp(bone.tail, 0.5), To: head.Lerp(tail, 0.5), Width: 1.5, Color: color.Scene(),
				})
				overlay.Bones = append(overlay.Bones, render.Bone{Head: head, Tail: tail, Color: color.Scene()})
			}
		}
		overlay.Bones = append(overlay.Bones, render.Bone{Head: bone.head, Tail: bone.tail, Color: color.Scene()})
	}
}
