package rootmotion

import (
	"math"
	"slices"
	"testing"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/internal/bodytest"
	"sinew/solver/internal/motion"
)

var v = bodytest.V

// act is a clip: where some bones are at a time, from their rest. Other bones ride on those.
type act func(time float64) map[string]motion.Placement

type take struct {
	Character
	clip   *anim.Clip
	frames []float32
}

// styles has a plain rig, and one in centimetres whose bones point along Y.
var styles = []bodytest.Style{{}, {Turn: bodytest.AlongY, Unit: 0.01}}

func perform(bones []bodytest.Bone, style bodytest.Style, seconds float64, at act) take {
	s := bodytest.Build(bones, style)
	k := take{NewCharacter(s, anatomy.Find(s)), &anim.Clip{}, clipedit.FrameTimes(0, seconds, 30)}
	for _, node := range s.Order() {
		if _, moves := at(0)[s.Nodes[node].Name]; !moves {
			continue
		}
		shifts := anim.Track{Node: node, Times: k.frames}
		turns := anim.Track{Node: node, Path: anim.Rotation, Times: k.frames}
		k.play(k.clip, k.frames, func(i int, _ anim.Pose, world []anim.Affine) {
			goal := moved(s.RestWorld()[node], at(float64(k.frames[i]))[s.Nodes[node].Name])
			local := under(worldOf(world, s.Nodes[node].Parent), goal, s.Nodes[node].Rest)
			shifts.Append(local.Translation.Value())
			turns.Append(local.Rotation)
		})
		k.clip = clipedit.Overlay(k.clip, shifts, turns)
	}
	return k
}

func (k take) trace(clip *anim.Clip, name string) trace {
	node, _ := k.skeleton.Lookup(name)
	return newTrace((&Path{Character: k.Character, knots: k.frames}).record(clip, []int{node})[node])
}

// extract moves the root motion to the root, checks that the skin stays, and returns both clips.
func (k take) extract(t *testing.T, o Options) (onRoot, inPlace *anim.Clip) {
	t.Helper()
	path := k.Find(k.clip, k.frames, o)
	if path == nil {
		t.Fatal("no root motion was found")
	}
	onRoot = path.MoveToRoot(k.clip)
	for _, node := range k.skeleton.Nodes {
		if node.Skin.Weight > 0 {
			was := k.trace(k.clip, node.Name)
			expect(t, node.Name, k.trace(onRoot, node.Name), 1e-4, func(i int) (anim.Vec3, float64) {
				return was.at[i], was.yaw[i]
			})
		}
	}
	return onRoot, path.Remove(k.clip)
}

// expect compares a trace with a place and a yaw on each frame, in metres and radians.
func expect(t *testing.T, what string, got trace, slack float64, want func(frame int) (anim.Vec3, float64)) {
	t.Helper()
	for i := range got.at {
		if at, yaw := want(i); !(got.at[i].Dist(at) <= slack && math.Abs(got.yaw[i]-yaw) <= slack) {
			t.Errorf("frame %d: %s is at %.4f turned by %.4f, and not %.4f and %.4f",
				i, what, got.at[i], got.yaw[i], at, yaw)
			return
		}
	}
}

// swaying adds a gait's sway and twist to a placement.
func swaying(time float64, p motion.Placement) motion.Placement {
	phase := math.Sin(2 * math.Pi * time)
	return motion.Placement{Yaw: 0.12 * phase, Shift: v(0.03*phase, 0.02*phase*phase, 0)}.Then(p)
}

func ahead(time float64) motion.Placement { return motion.Placement{Shift: v(0, 0, 1.2*time)} }

func arc(time float64) motion.Placement {
	yaw := time * math.Pi / 2
	return motion.Placement{Yaw: yaw, Shift: v(1-math.Cos(yaw), 0, math.Sin(yaw))}
}

func spin(time float64) motion.Placement   { return motion.Placement{Yaw: time * math.Pi / 2} }
func ladder(time float64) motion.Placement { return motion.Placement{Shift: v(0, time, 0)} }

func walking(way func(float64) motion.Placement, bones ...string) act {
	return func(time float64) map[string]motion.Placement {
		all := map[string]motion.Placement{"hips": swaying(time, way(time))}
		for _, bone := range bones {
			all[bone] = way(time)
		}
		return all
	}
}

func TestALoopsRootIsSteadyAndItsBodyLoopsInPlace(t *testing.T) {
	for name, way := range map[string]func(float64) motion.Placement{
		"walk": ahead, "arc": arc, "turn": spin, "ladder": ladder,
	} {
		for _, carriers := range [][]string{nil, {"root"}, {"Armature"}} {
			for _, style := range styles {
				t.Run(name, func(t *testing.T) {
					k := perform(bodytest.Person(), style, 1, walking(way, carriers...))
					onRoot, inPlace := k.extract(t, Options{Loop: true})
					expect(t, "the root", k.trace(onRoot, "root"), 1e-3, func(i int) (anim.Vec3, float64) {
						return way(float64(i) / 30).Shift, way(float64(i) / 30).Yaw
					})
					expect(t, "the armature", k.trace(onRoot, "Armature"), 1e-4, func(int) (at anim.Vec3, yaw float64) {
						return at, yaw
					})
					expect(t, "the hips", k.trace(inPlace, "hips"), 0.025, func(i int) (anim.Vec3, float64) {
						sway := swaying(float64(i)/30, motion.Placement{})
						return sway.Point(v(0, 0.95, 0)), sway.Yaw
					})
					if p := anim.NewPlayback(k.skeleton, inPlace, anim.ForceLoop); p.HasRootMotion() {
						t.Error("the loop still travels")
					}
				})
			}
		}
	}
}

func TestAKeyedRootKeepsItsKeys(t *testing.T) {
	k := perform(bodytest.Person(), styles[1], 1, walking(arc, "root"))
	onRoot, _ := k.extract(t, Options{Loop: true})
	if !slices.EqualFunc(onRoot.Tracks, k.clip.Tracks, func(a, b anim.Track) bool { return clipedit.Equal(&a, &b) }) {
		t.Error("the clip was changed")
	}
}

func TestATakesRootFollowsItsWayWithoutItsSway(t *testing.T) {
	offStage := motion.Placement{Yaw: 2, Shift: v(3, 0, -2)}
	for name, way := range map[string]func(float64) motion.Placement{
		"straight": ahead,
		"circle":   func(time float64) motion.Placement { return arc(time * 2 / 3) },
		"far out":  func(time float64) motion.Placement { return ahead(time).Then(offStage) },
	} {
		k := perform(bodytest.Person(), styles[1], 6, walking(way))
		onRoot, inPlace := k.extract(t, Options{})
		slack := map[string]float64{"straight": 0.002, "circle": 0.05, "far out": 0.002}[name]
		expect(t, name, k.trace(onRoot, "root"), slack, func(i int) (anim.Vec3, float64) {
			return way(float64(i) / 30).Shift, way(float64(i)/30).Yaw - way(0).Yaw
		})
		expect(t, name+" in place", k.trace(inPlace, "hand.L"), 0.16, func(int) (anim.Vec3, float64) {
			return v(0.72, 1.44, 0), 0
		})
	}
}

func TestTheRootStandsWhileTheFeetDo(t *testing.T) {
	dash := func(time float64) motion.Placement {
		return motion.Placement{Shift: v(0, 0, 4*min(max(time-1, 0), 0.5))}
	}
	k := perform(bodytest.Person(), styles[0], 2.5, func(time float64) map[string]motion.Placement {
		return map[string]motion.Placement{"hips": dash(time)}
	})
	onRoot, _ := k.extract(t, Options{})
	root := k.trace(onRoot, "root")
	expect(t, "the root", root, 0.1, func(i int) (anim.Vec3, float64) { return dash(float64(i) / 30).Shift, 0 })
	if waited := root.at[22].Len() + root.at[53].Dist(root.at[75]); waited > 1e-3 {
		t.Errorf("the root creeps by %g", waited)
	}
}

func TestPawsAndControlsComeAlongAndAnAnimalTurnsAboutItsMiddle(t *testing.T) {
	k := perform(bodytest.Beast(), styles[1], 1, func(time float64) map[string]motion.Placement {
		all := map[string]motion.Placement{}
		for _, bone := range []string{"hips", "hind_paw.L", "hind_paw.R", "front_paw.L", "front_paw.R", "pole.L"} {
			all[bone] = spin(time)
		}
		return all
	})
	onRoot, inPlace := k.extract(t, Options{})
	expect(t, "the root", k.trace(onRoot, "root"), 0.02, func(i int) (anim.Vec3, float64) {
		return anim.Vec3{}, spin(float64(i) / 30).Yaw
	})
	for node, n := range k.skeleton.Nodes {
		expect(t, n.Name, k.trace(inPlace, n.Name), 0.02, func(int) (anim.Vec3, float64) {
			return k.skeleton.RestWorld()[node].T, 0
		})
	}
}

func TestWhatIsNoRootMotion(t *testing.T) {
	planted := func(hips func(time float64) motion.Placement) act {
		return func(time float64) map[string]motion.Placement {
			return map[string]motion.Placement{"hips": hips(time), "foot.L": {}, "foot.R": {}}
		}
	}
	only := func(bone string, way func(time float64) motion.Placement) act {
		return func(time float64) map[string]motion.Placement { return map[string]motion.Placement{bone: way(time)} }
	}
	for name, at := range map[string]act{
		"sitting down": planted(func(time float64) motion.Placement {
			return motion.Placement{Shift: v(0, -time/2, -time/2)}
		}),
		"a twist":          planted(spin),
		"a spine's twist":  only("spine", spin),
		"a spin attack":    only("hips", func(time float64) motion.Placement { return spin(4 * time) }),
		"walking in place": walking(func(float64) motion.Placement { return motion.Placement{} }),
	} {
		if k := perform(bodytest.Person(), styles[1], 1, at); k.Find(k.clip, k.frames, Options{}) != nil {
			t.Errorf("%s has root motion", name)
		}
	}
}

func TestHeight(t *testing.T) {
	leap := func(time float64) motion.Placement { return motion.Placement{Shift: v(0, 2*time*(1-time), time)} }
	stairs := func(time float64) motion.Placement { return motion.Placement{Shift: v(0, time, time)} }
	for height, want := range map[Height][2]float64{Climbs: {0, 0.5}, Jumps: {0.5, 0.5}, Level: {0, 0}} {
		for i, way := range []func(float64) motion.Placement{leap, stairs} {
			k := perform(bodytest.Person(), styles[0], 1, func(time float64) map[string]motion.Placement {
				return map[string]motion.Placement{"hips": way(time)}
			})
			onRoot, _ := k.extract(t, Options{Height: height})
			if at := k.trace(onRoot, "root").at[15]; at.Dist(v(0, want[i], 0.5)) > 1e-3 {
				t.Errorf("height %d, way %d: halfway, the root is at %v", height, i, at)
			}
		}
	}
}

func TestASteppedWalkStillHolds(t *testing.T) {
	k := perform(bodytest.Person(), styles[0], 1, walking(ahead))
	k.clip = clipedit.MapTracks(k.clip, func(track *anim.Track) anim.Track {
		stepped := clipedit.Resample(track, clipedit.FrameTimes(0, 1, 6))
		stepped.Interpolation = anim.Step
		return stepped
	})
	_, inPlace := k.extract(t, Options{Loop: true})
	if hips := k.trace(inPlace, "hips"); hips.at[6].Dist(hips.at[9]) > 1e-6 || hips.shift().Len() > 1e-5 {
		t.Errorf("the hips slide: %v", hips.at)
	}
}

func TestFindSite(t *testing.T) {
	rootless := bodytest.Person()[1:]
	controlled := append(bodytest.Person(), bodytest.Chain("", "ik", 0, v(0, 0, 1), v(0, 0, 2))...)
	raised := bodytest.Person()
	raised[0].Head = v(0, 0.9, 0)
	for name, c := range map[string]struct {
		bones          []bodytest.Bone
		bone, children int
	}{
		"root": {bodytest.Person(), 1, 1}, "none": {rootless, -1, 1},
		"two": {controlled, -1, 2}, "raised": {raised, -1, 1},
	} {
		s := bodytest.Build(c.bones, styles[1])
		site := FindSite(s, anatomy.Find(s))
		if site.Bone != c.bone || site.Parent != 0 || len(site.Children) != c.children {
			t.Errorf("%s: %+v", name, site)
		}
	}
}
