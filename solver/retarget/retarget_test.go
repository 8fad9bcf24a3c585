package retarget_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/internal/bodytest"
	"sinew/solver/retarget"
	"sinew/solver/retarget/figure"
	"sinew/solver/retarget/testmotion"
)

var plain = bodytest.Style{}

// guises are the ways that one character reaches us. Each comes with the way that it faces in its clips.
func guises() map[string]struct {
	style  bodytest.Style
	facing anim.Quat
} {
	none, back, askew := anim.IdentityQuat(), anim.AxisAngle(up, math.Pi), anim.AxisAngle(up, 0.7)
	return map[string]struct {
		style  bodytest.Style
		facing anim.Quat
	}{
		"bones along Y":     {bodytest.Style{Turn: bodytest.AlongY}, none},
		"any axes, in cm":   {bodytest.Style{Turn: anyAxes(), Unit: 0.01}, none},
		"facing -Z":         {bodytest.Style{Armature: back}, back},
		"Z up":              {bodytest.Style{Armature: anim.AxisAngle(left, math.Pi/2)}, none},
		"nameless":          {bodytest.Style{Turn: anyAxes(), Rename: numbered()}, none},
		"nameless and Z up": {bodytest.Style{Rename: numbered(), Armature: anim.AxisAngle(left, math.Pi/2)}, none},
		"nameless, askew":   {bodytest.Style{Rename: numbered(), Armature: askew}, askew},
	}
}

func TestLimbsPointAsTheSourcesDoFromAnyRestPose(t *testing.T) {
	source, named := testmotion.Figure(), bodytest.Build(bodytest.Person(), plain)
	segments := [][4]string{
		{
			"leftUpperArm",
			"leftLowerArm",
			"upper_arm.L",
			"forearm.L",
		},
		{"rightLowerArm", "rightHand", "forearm.R", "hand.R"},
		{"leftUpperLeg", "leftLowerLeg", "thigh.L", "shin.L"},
		{"rightLowerLeg", "rightFoot", "shin.R", "foot.R"},
	}
	for _, lowered := range []float64{0, 45, 80} {
		for name, guise := range guises() {
			target, clip := bodytest.Build(armsLowered(lowered), guise.style), testMotion("Jump")
			want, got := frames(
				source.Skeleton,
				clip,
			), frames(
				target,
				carry(t, source, clip, target, retarget.Options{}),
			)
			for _, s := range segments {
				mean := 0.0
				for i := range want {
					direction := guise.facing.Rotate(step(source.Skeleton, want[i], s[0], s[1]))
					mean += direction.Angle(step(named, got[i], s[2], s[3])) / float64(len(want))
				}
				if mean > 4*degree {
					t.Errorf("%s, arms %g° down: %s is %.1f° off", name, lowered, s[2], mean/degree)
				}
			}
		}
	}
}

func TestACopyInAnotherGuiseGivesBackTheMotion(t *testing.T) {
	const size = 2.5
	source := bodytest.Build(bodytest.Person(), bodytest.Style{Turn: bodytest.AlongY})
	clip := carry(t, testmotion.Figure(), testMotion("Sudden_Stop"), source, retarget.Options{})
	bones := armsLowered(50)
	for i := range bones {
		bones[i].Head, bones[i].Tail, bones[i].Radius = bones[i].Head.Scale(
			size,
		), bones[i].Tail.Scale(
			size,
		), bones[i].Radius*size
	}
	for name, guise := range guises() {
		target := bodytest.Build(bones, guise.style)
		want, got := frames(
			source,
			clip,
		), frames(
			target,
			carry(t, find(t, source, clip), clip, target, retarget.Options{}),
		)
		worst := 0.0
		for i := range want {
			for joint := node(source, "hips"); joint < len(source.Nodes); joint++ {
				tip := guise.facing.Rotate(want[i][joint].Point(source.Nodes[joint].Tail))
				worst = max(worst, tip.Dist(got[i][joint].Point(target.Nodes[joint].Tail).Scale(1/size)))
			}
		}
		if worst > 1e-3 {
			t.Errorf("%s: a bone's tip is %.2f mm off", name, worst*1000)
		}
	}
}

func TestFeetStayPlantedOnOtherLegs(t *testing.T) {
	detached := dwarf()
	detached[slices.IndexFunc(detached, func(b bodytest.Bone) bool { return b.Name == "foot.*" })].Parent = "root"
	for name, bones := range map[string][]bodytest.Bone{"short legs": dwarf(), "feet on the root": detached} {
		source, target, leg := testmotion.Figure(), bodytest.Build(bones, plain), 0.42
		for _, motion := range []string{"Idle", "Walk", "Crouch"} {
			clip := testMotion(motion)
			want, got := frames(
				source.Skeleton,
				clip,
			), frames(
				target,
				carry(t, source, clip, target, retarget.Options{}),
			)
			ankle, foot, flat := node(source.Skeleton, "leftFoot"), node(target, "foot.L"), 0
			for i := 1; i < len(want); i++ {
				knee := func(i int) float64 {
					return step(target, got[i], "thigh.L", "shin.L").Angle(step(target, got[i], "shin.L", "foot.L"))
				}
				shin := step(target, got[i], "shin.L", "foot.L").Len()
				if math.Abs(knee(i)-knee(i-1)) > 25*degree || math.Abs(shin-0.207) > 1e-3 {
					t.Errorf("%s, %s, frame %d: the knee turns %.0f°, and the shin is %.3f long", name, motion, i,
						(knee(i)-knee(i-1))/degree, shin)
				}
				if want[i][ankle].T.Dist(want[i-1][ankle].T) > 1e-4 {
					continue
				}
				flat++
				slide, hover := got[i][foot].T.Dist(got[i-1][foot].T), lowestSkin(target, got[i], "foot.L", "toe.L")
				if slide > 0.005*leg || math.Abs(hover) > 0.01*leg {
					t.Errorf(
						"%s, %s, frame %d: the foot slides %.4f, at a height of %.4f",
						name,
						motion,
						i,
						slide,
						hover,
					)
				}
			}
			if flat < 3 {
				t.Errorf("%s has a flat foot in only %d frames", motion, flat)
			}
		}
	}
}

func TestTravelScalesWithTheLegsAndLoopsStayLoops(t *testing.T) {
	target := bodytest.Build(dwarf(), plain)
	for _, o := range []retarget.Options{{}, {InPlace: true}} {
		clip := carry(t, testmotion.Figure(), testMotion("Run"), target, o)
		got, want := frames(target, clip), 2.4*0.419/0.85
		if o.InPlace {
			want = 0
		}
		for _, bone := range []int{node(target, "root"), node(target, "hips")} {
			if travel := got[len(got)-1][bone].T.Sub(got[0][bone].T); travel.Dist(forward.Scale(want)) > 0.005 {
				t.Errorf("%+v: %s travels %v, want %.3f forward", o, target.Label(bone), travel, want)
			}
		}
		if loop := anim.NewPlayback(target, clip, anim.GuessLoop).Loop; loop != anim.ClosedLoop {
			t.Errorf("%+v: it is a %v", o, loop)
		}
	}
}

func TestAMirroredClipIsTheClipInAMirror(t *testing.T) {
	bare := reshaped(func(b *bodytest.Bone) { b.Radius = 0 }) // the fixture's skin is not quite symmetrical
	person := bodytest.Build(bare, bodytest.Style{Turn: anyAxes()})
	source, clip := testmotion.Figure(), testMotion("Spin")
	own := carry(t, source, clip, person, retarget.Options{})
	for name, mirrored := range map[string]*anim.Clip{
		"retargeted": carry(t, source, clip, person, retarget.Options{Mirror: true}),
		"its own":    retarget.OntoItself(find(t, person)).Clip(own, retarget.Options{Mirror: true}),
	} {
		want, got := frames(person, own), frames(person, mirrored)
		for i := range want {
			for _, bone := range []string{"toe", "index3", "forearm"} {
				image := want[i][node(person, bone+".L")].T.Mul(v(-1, 1, 1))
				if off := image.Dist(got[i][node(person, bone+".R")].T); off > 1e-3 {
					t.Fatalf("%s, frame %d: %s is %.4f from its image", name, i, bone, off)
				}
			}
		}
	}
}

func TestSpinesOfOtherCountsShareTheBend(t *testing.T) {
	source := bodytest.Build(bodytest.Person(), plain)
	clip := held(
		source,
		map[string]anim.Quat{"spine": anim.AxisAngle(left, 30*degree), "chest": anim.AxisAngle(left, 30*degree)},
	)
	bones := slices.DeleteFunc(bodytest.Person(), func(b bodytest.Bone) bool { return isAny(&b, "spine", "chest") })
	bones = slices.Insert(
		bones,
		2,
		bodytest.Chain(
			"hips",
			"spine1 spine2 spine3 chest",
			0.13,
			bodytest.Line(v(0, 1.07, 0), v(0, 1.55, 0), 4)...)...)
	target := bodytest.Build(bones, plain)
	got := frames(target, carry(t, find(t, source, clip), clip, target, retarget.Options{}))[0]
	for i, bone := range []string{"spine1", "spine2", "spine3", "chest"} {
		if lean := got[node(target, bone)].Y.Angle(up) / degree; math.Abs(lean-15*float64(i+1)) > 1 {
			t.Errorf("%s leans %.1f°", bone, lean)
		}
	}
}

func TestFingersCurlAndTwistBonesShareTheRoll(t *testing.T) {
	source := bodytest.Build(bodytest.Person(), plain)
	clip := held(source, map[string]anim.Quat{
		"hand.L": anim.AxisAngle(left, 80*degree), "index2.L": anim.AxisAngle(forward, -70*degree),
	})
	bones := append(dwarf(), bodytest.Bone{
		Name:   "forearm_twist.*",
		Parent: "forearm.*",
		Head:   v(0.59, 1.025, -0.015),
		Tail:   v(0.72, 1.025, 0),
		Radius: 0.04,
	})
	target := bodytest.Build(bones, bodytest.Style{Turn: anyAxes()})
	got := frames(target, carry(t, find(t, source, clip), clip, target, retarget.Options{}))[0]
	twist := node(target, "forearm_twist.L")
	if roll := got[twist].Rotation().Angle(target.RestWorld()[twist].Rotation()) / degree; math.Abs(roll-40) > 2 {
		t.Errorf("the twist bone rolls %.1f°, and the hand 80°", roll)
	}
	want := step(source, frames(source, clip)[0], "index2.L", "index3.L")
	if off := want.Angle(step(target, got, "index2.L", "index3.L")); off > degree {
		t.Errorf("the finger is %.1f° off", off/degree)
	}
}

func TestArmsStayOutOfAStoutTrunk(t *testing.T) {
	const radius = 0.3
	target := bodytest.Build(reshaped(func(b *bodytest.Bone) {
		if isAny(b, "hips", "spine") {
			b.Radius = radius
		}
	}), plain)
	nearest := func(o retarget.Options) float64 {
		got := frames(target, carry(t, testmotion.Figure(), testMotion("Idle"), target, o))[0]
		return step(target, got, "spine", "forearm.L").Reject(up).Len()
	}
	loose, kept, spaced := nearest(
		retarget.Options{LooseArms: 1},
	), nearest(
		retarget.Options{},
	), nearest(
		retarget.Options{ArmSpacing: 0.6},
	)
	if loose > 0.85*radius || kept < 0.95*radius || kept > 1.15*radius || spaced < kept+0.03 {
		t.Errorf("the elbow is %.3f from the spine uncorrected, %.3f corrected and %.3f spaced", loose, kept, spaced)
	}
}

func TestHandsThatMeetStillMeet(t *testing.T) {
	source := bodytest.Build(bodytest.Person(), plain)
	clip := held(source, map[string]anim.Quat{
		"upper_arm.L": anim.AxisAngle(up, -80*degree), "forearm.L": anim.AxisAngle(up, -40*degree),
		"upper_arm.R": anim.AxisAngle(up, 80*degree), "forearm.R": anim.AxisAngle(up, 40*degree),
	})
	target := bodytest.Build(reshaped(func(b *bodytest.Bone) {
		if isAny(b, "upper_arm", "forearm", "hand", "index", "thumb") {
			b.Head.X, b.Tail.X = b.Head.X+0.12, b.Tail.X+0.12
		}
	}), plain)
	gap := func(s *anim.Skeleton, clip *anim.Clip) float64 {
		return step(s, frames(s, clip)[0], "index1.L", "index1.R").Len()
	}
	joined := gap(target, carry(t, find(t, source, clip), clip, target, retarget.Options{}))
	loose := gap(target, carry(t, find(t, source, clip), clip, target, retarget.Options{LooseHands: 1}))
	if want := gap(source, clip); math.Abs(joined-want) > 0.01 || loose < want+0.2 {
		t.Errorf("the hands are %.3f apart in the source, %.3f joined and %.3f loose", want, joined, loose)
	}
}

func TestLimbsThatHangFromTheRootFollowTheTrunk(t *testing.T) {
	source, clip := testmotion.Figure(), testMotion("Crouch")
	whole := bodytest.Build(dwarf(), plain)
	bones := dwarf()
	for i := range bones {
		if isAny(&bones[i], "thigh", "shoulder", "upper_arm") {
			bones[i].Parent = "root"
		}
	}
	flat := bodytest.Build(bones, plain)
	want := frames(whole, carry(t, source, clip, whole, retarget.Options{}))[40]
	got := frames(flat, carry(t, source, clip, flat, retarget.Options{}))[40]
	for joint := range want {
		if off := want[joint].T.Dist(got[joint].T); off > 1e-3 {
			t.Errorf("%s is %.3f from where it is in one hierarchy", whole.Label(joint), off)
		}
	}
}

func TestAFourLeggedClipPlaysOnAnotherAnimal(t *testing.T) {
	source := bodytest.Build(bodytest.Beast(), plain)
	clip := held(source, map[string]anim.Quat{"neck": anim.AxisAngle(left, 0.5), "tail1": anim.AxisAngle(up, 0.6)})
	clip.Tracks = append(clip.Tracks, anim.Track{
		Node: node(source, "hips"), Path: anim.Translation, Times: []float32{0, 1, 2},
		Values: []float32{0, 0.7, -0.35, 0, 0.62, -0.35, 0, 0.7, -0.35},
	})
	bones := bodytest.Beast()
	for i := range bones {
		bones[i].Head, bones[i].Tail = bones[i].Head.Mul(v(1, 0.6, 1.3)), bones[i].Tail.Mul(v(1, 0.6, 1.3))
	}
	target := bodytest.Build(bones, bodytest.Style{Turn: anyAxes()})
	got, rest := frames(target, carry(t, find(t, source, clip), clip, target, retarget.Options{})), target.RestWorld()
	for _, paw := range []string{"hind_paw.L", "front_paw.R"} {
		if moved := got[30][node(target, paw)].T.Dist(got[0][node(target, paw)].T); moved > 0.004 {
			t.Errorf("%s moves %.4f as the body sinks", paw, moved)
		}
	}
	for bone, want := range map[string]float64{"head": 0.5, "tail3": 0.6} {
		if turned := got[0][node(target, bone)].Rotation().
			Angle(rest[node(target, bone)].Rotation()); math.Abs(
			turned-want,
		) > 0.05 {
			t.Errorf("%s turns %.2f, want %.2f", bone, turned, want)
		}
	}
}

func TestWhatCannotBeMappedIsNamedAndCanBeCorrected(t *testing.T) {
	_, err := retarget.NewMap(testmotion.Figure(), find(t, bodytest.Build(bodytest.Beast(), plain)))
	missing, _ := errors.AsType[*retarget.MissingPartsError](err)
	if missing == nil || !slices.Equal(missing.Source, []string{"leftUpperForeleg", "rightUpperForeleg"}) {
		t.Errorf("a person's clip on an animal: %v", err)
	}
	s := bodytest.Build(bodytest.Person(), plain)
	for says, corrections := range map[string][]figure.Correction{
		`did you mean "leftHand"`: {{Part: "lefthnd", Bone: 1}},
		"cannot be both":          {{Part: "head", Bone: 3}, {Part: "chest", Bone: 3}},
		"hangs from":              {{Part: "leftUpperArm", Bone: node(s, "index1.L")}},
	} {
		if _, err := figure.Find(
			figure.Character{Skeleton: s},
			corrections...); err == nil ||
			!strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
	f, err := figure.Find(figure.Character{Skeleton: s}, figure.Correction{Part: "head", Bone: node(s, "neck")})
	if err != nil || f.Head != node(s, "neck") || len(f.Neck) != 0 {
		t.Errorf("with the neck for a head: %v", err)
	}
}

// Whatever the user clicks, the result is an error or a sound clip.
func TestAnyCorrectionIsSafe(t *testing.T) {
	s, clip := bodytest.Build(dwarf(), plain), testMotion("Run")
	parts := figure.PartNames()[:36]
	for i := range 400 {
		corrections := []figure.Correction{
			{
				Part: parts[i%len(parts)],
				Bone: i*7%(len(s.Nodes)+1) - 1,
			},
			{Part: parts[i/3%len(parts)], Bone: i*5%(len(s.Nodes)+1) - 1},
		}
		odd, err := figure.Find(figure.Character{Skeleton: s}, corrections[:1+i%2]...)
		if err != nil {
			continue
		}
		for _, pair := range [][2]*figure.Figure{{testmotion.Figure(), odd}, {odd, testmotion.Figure()}} {
			m, err := retarget.NewMap(pair[0], pair[1])
			if err != nil {
				continue
			}
			for _, track := range m.Clip(clip, retarget.Options{Mirror: i%3 == 0}).Tracks {
				if slices.ContainsFunc(track.Values, func(x float32) bool { return !(math.Abs(float64(x)) < 1e3) }) {
					t.Fatalf("%+v gives node %d the keys %v", corrections, track.Node, track.Values)
				}
			}
		}
	}
}

func TestTheTestMotionsLoopWhereTheyShouldAndNeverJump(t *testing.T) {
	f := testmotion.Figure()
	for i, clip := range f.Clips {
		if loops := anim.NewPlayback(f.Skeleton, clip, anim.GuessLoop).Loop == anim.ClosedLoop; i < 3 && !loops {
			t.Errorf("%s does not loop", clip.Name)
		}
		worlds := frames(f.Skeleton, clip)
		for k := 1; k+1 < len(worlds); k++ {
			for joint, at := range worlds[k] {
				jolt := worlds[k-1][joint].T.Add(worlds[k+1][joint].T).AddScaled(at.T, -2).Len()
				if jolt > 0.13 || at.T.Y < -0.002 {
					t.Errorf(
						"%s, frame %d: %s jolts by %.3f at a height of %.3f",
						clip.Name,
						k,
						f.Skeleton.Label(joint),
						jolt,
						at.T.Y,
					)
				}
			}
		}
	}
}

func TestAMirroredModelStillFacesTheWayItsFeetPoint(t *testing.T) {
	nodes := slices.Clone(bodytest.Build(dwarf(), plain).Nodes)
	nodes[0].Rest.Scale.X = -1
	mirrored, _ := anim.NewSkeleton(nodes)
	whole, source, clip := bodytest.Build(dwarf(), plain), testmotion.Figure(), testMotion("Walk")
	want := frames(whole, carry(t, source, clip, whole, retarget.Options{}))[5]
	got := frames(mirrored, carry(t, source, clip, mirrored, retarget.Options{}))[5]
	for _, bone := range []string{"shin", "toe", "hand"} {
		if off := want[node(whole, bone+".L")].T.Dist(got[node(whole, bone+".R")].T); off > 0.01 {
			t.Errorf("the %s on its left is %.3f off", bone, off)
		}
	}
}

func TestALoopThatTurnsStaysALoop(t *testing.T) {
	source, target := testmotion.Figure(), bodytest.Build(dwarf(), plain)
	walk, hips := testMotion("Walk"), source.Hips
	s := source.Skeleton
	start, end := walk.Span()
	times := clipedit.FrameTimes(start, end, walk.Rate())
	top := hips
	for s.Nodes[top].Parent >= 0 {
		top = s.Nodes[top].Parent
	}
	turn, stay := anim.Track{Node: top, Path: anim.Rotation, Times: times}, anim.Track{Node: top, Times: times[:1]}
	stay.Append(s.Nodes[top].Rest.Get(anim.Translation))
	for _, time := range times {
		yaw := math.Pi / 2 * (float64(time) - start) / (end - start)
		turn.Append(anim.AxisAngle(anim.Vec3{Y: 1}, yaw).Mul(s.Nodes[top].Rest.Rotation))
	}
	clip := carry(t, source, clipedit.Overlay(walk, turn, stay), target, retarget.Options{})
	got := frames(target, clip)
	foot := func(world []anim.Affine) anim.Vec3 {
		inHips, _ := world[node(target, "hips")].Inverse()
		return inHips.Point(world[node(target, "foot.L")].T)
	}
	if gap := foot(got[0]).Dist(foot(got[len(got)-1])); gap > 1e-4 {
		t.Errorf("the foot ends %.4f from where it began", gap)
	}
}
