package app_test

import (
	"testing"

	"pgregory.net/rapid"

	"sinew/app"
	"sinew/app/edits"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// moveBy moves a node in the world as a gizmo does, and returns how far from there it ends up.
func moveBy(t *testing.T, d *app.Document, name string, by anim.Vec3) (miss float64) {
	t.Helper()
	node, err := d.Skeleton().Find(name)
	if err != nil {
		t.Fatal(err)
	}
	drag := d.Keys.BeginPosing([]int{node})
	want := d.Preview.World()[node].T.Add(by)
	drag.Set("Move", func(local anim.Transform, parent anim.Affine) anim.Transform {
		inverse, _ := parent.Inverse()
		local.Translation = local.Translation.Add(inverse.Vector(by))
		return local
	})
	return d.Preview.World()[node].T.Dist(want)
}

func TestAMixIsPosedOnTopOfItsClipsKeys(t *testing.T) {
	d := opened(t, "demo")
	d.Keys.Auto = true
	tail := app.Channel{Name: "tail_3"}
	d.Keys.Insert(0, tail)
	d.Keys.Change("Turn", []app.KeyID{{Channel: tail, Time: 0}}, func(key *app.Key) {
		key.Rotation.X, key.Translation.Y = 50, 0.1
	})
	d.Edit("Mix", func(r *rig.Rig) {
		mix, layer := rig.Default[rig.Mix](), rig.Default[rig.Layer]()
		layer.Clip = "Run"
		mix.Name, mix.Layers = "jog", []rig.Layer{layer}
		r.Mixes = append(r.Mixes, mix)
	})
	if err := d.Playback.FindClip("jog"); err != nil {
		t.Fatal(err)
	}
	for frame := range 3 {
		d.Playback.Seek(d.Playback.FrameTime(4*frame) + 0.01)
		if miss := moveBy(t, d, "tail_3", anim.Vec3{X: 0.1, Z: -0.05}); miss > 1e-5 {
			t.Errorf("on frame %d it is %g from the hand", d.Playback.Frame(), miss)
		}
	}
	if keys := d.Keys.Of(tail); len(keys) != 3 {
		t.Errorf("the mix has %d keys", len(keys))
	}
}

func TestAControlThatChildOfCarriesFollowsTheHand(t *testing.T) {
	d := opened(t, "demo")
	childOf := rig.TypeOf(&rig.ChildOf{})
	d.Selection.SetNames("gaze")
	edits.AddConstraint(d, childOf)
	d.Edit("Target", func(r *rig.Rig) {
		r.Stacks[d.Selection.Stack()].Constraints[0].(*rig.ChildOf).Target = []string{"hand.L"}
	})
	d.Playback.Seek(0.2)
	if miss := moveBy(t, d, "gaze", anim.Vec3{X: 0.2, Y: 0.1}); d.Problem() != nil || miss > 1e-5 {
		t.Errorf("it is %g from the hand (%v)", miss, d.Problem())
	}
}

func TestKeysAreFoundUnderAnyNameForTheirClipAndBone(t *testing.T) {
	d := bare(t)
	if err := d.Playback.FindClip("#1"); err != nil {
		t.Fatal(err)
	}
	d.Edit("By number", func(r *rig.Rig) {
		settings := rig.Default[rig.ClipSettings]()
		settings.Clip, settings.Tracks = "#1",
			[]rig.NodeTrack{{Node: "#5", Keys: []rig.PoseKey{rig.Default[rig.PoseKey]()}}}
		r.Clips = append(r.Clips, settings)
	})
	d.Keys.Insert(3, app.Channel{Name: d.Skeleton().Label(5)})
	clips := d.Rig().Clips
	if d.Problem() != nil || len(clips) != 1 || len(clips[0].Tracks) != 1 || len(clips[0].Tracks[0].Keys) != 2 {
		t.Errorf("the rig has %+v (%v)", clips, d.Problem())
	}
}

func TestAnyKeyEditsLeaveARigThatCompiles(t *testing.T) {
	d := bare(t)
	limit := rig.TypeOf(&rig.LimitRotation{})
	edits.AddControl(d)
	edits.AddConstraint(d, limit)
	original := d.Rig()
	channels := []app.Channel{{Name: "head"}, {Name: "control"}, {Kind: app.InfluenceChannel}}
	rapid.Check(t, func(t *rapid.T) {
		for range 12 {
			c, frame := rapid.SampledFrom(channels).Draw(t, "channel"),
				rapid.IntRange(0, d.Playback.LastFrame()).Draw(t, "frame")
			d.Keys.Insert(frame, c)
			var ids []app.KeyID
			for _, key := range d.Keys.Of(c) {
				if rapid.Bool().Draw(t, "chosen") {
					ids = append(ids, app.KeyID{Channel: c, Time: key.Time})
				}
			}
			moved := d.Keys.Shift(ids).By(rapid.IntRange(-30, 30).Draw(t, "by"), rapid.Bool().Draw(t, "copied"))
			keys := d.Keys.Of(c)
			if d.Problem() != nil || len(app.KeySet(moved)) != len(ids) || keys[0].Time < 0 ||
				keys[len(keys)-1].Time > d.Playback.FrameTime(d.Playback.LastFrame()) {
				t.Fatalf("moving %v gave %v, among %v (%v)", ids, moved, keys, d.Problem())
			}
		}
		d.Keys.Clear(channels...)
		if !d.Rig().Equal(original) {
			t.Fatal("clearing the keys left something in the rig")
		}
	})
}

func TestAShakeIsTheSameAtAnyFrameRate(t *testing.T) {
	tipAt := func(rate int) anim.Vec3 {
		d := opened(t, "demo")
		d.Playback.SetPlaying(true)
		d.Mode.Shake(anim.Vec3{})
		d.Mode.AdvanceShake(0)
		for frame := range rate { // longer than the loop
			if frame == rate*4/5 {
				d.Mode.Shake(anim.Vec3{X: 0.3})
			}
			d.Playback.Advance(1 / float64(rate))
			d.Mode.AdvanceShake(1 / float64(rate))
		}
		node, _ := d.Skeleton().Lookup("tail_8")
		return d.Preview.World()[node].T
	}
	if slow, fast := tipAt(25), tipAt(145); slow.Dist(fast) > 1e-6 {
		t.Errorf("the tail is at %v at 25 frames a second, and at %v at 145", slow, fast)
	}
}

func TestAShakeOutlastsEdits(t *testing.T) {
	d := opened(t, "demo")
	d.Mode.Shake(anim.Vec3{Y: 1})
	d.Mode.AdvanceShake(0.1)
	edits.AddControl(d)
	for range 2 {
		if len(d.Preview.World()) != len(d.Skeleton().Nodes) {
			t.Fatalf("%d matrices for %d nodes", len(d.Preview.World()), len(d.Skeleton().Nodes))
		}
		d.Mode.AdvanceShake(0.1)
	}
}
