package ui

import (
	"slices"
	"testing"
	"time"

	"sinew/app"
	"sinew/app/project"
	"sinew/solver/rig"
	"sinew/solver/testenv"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/platform"
	"sinew/ui/internal/uitest"
)

// dragged is an edit as a slider makes it, by a share of the slider's travel.
type dragged struct {
	name string
	edit func(d *app.Document, share float64)
}

func dragRig(name string, change func(r *rig.Rig, share float64)) dragged {
	return dragged{name, func(d *app.Document, share float64) {
		d.Edit(name, func(r *rig.Rig) { change(r, share) })
	}}
}

func dragCloth(stack string) dragged {
	return dragRig(stack, func(r *rig.Rig, share float64) {
		at := slices.IndexFunc(r.Stacks, func(s rig.Stack) bool { return s.Name == stack })
		r.Stacks[at].Constraints[0].(*rig.Cloth).Stiffness = rig.Constant(0.1 + 0.2*share)
	})
}

// BenchmarkDrag holds the mouse down and edits on every frame, 60 times a second. A stall is the time that the window's
// thread spends on an edit and its frame, unpainted. A lag runs from one edit until it is solved and on show.
func BenchmarkDrag(b *testing.B) {
	collider := dragRig("collider", func(r *rig.Rig, share float64) { r.Colliders[0].Center.Z = 0.01 * share })
	pin := dragRig("pin", func(r *rig.Rig, share float64) { r.AddBones[0].Pin.Y += 1e-4 * (share - 0.4) })
	arms := dragged{"arm spacing", func(d *app.Document, share float64) {
		d.EditClipFile("Arm spacing", 0, func(f *rig.ClipFile) { f.ArmSpacing = 10 * share })
	}}
	for _, c := range []struct {
		name, model, library, clip string
		drags                      []dragged
	}{
		{"dancer", "cases/dancer.glb", "", "Run", []dragged{dragCloth("skirt"), dragCloth("cape"), collider}},
		{"mage", "models/mage.glb", "", "Running_A", []dragged{dragCloth("cape"), collider, pin}},
		{
			"dress", "characters/quaternius-dress.fbx", "clips/AnimationLibrary_Godot_Standard.gltf", "Jog_Fwd_Loop",
			[]dragged{dragCloth("skirt"), arms},
		},
	} {
		for _, drag := range c.drags {
			b.Run(c.name+"/"+drag.name, func(b *testing.B) {
				benchmarkDrag(b, setUp(b, c.model, c.library, c.clip), drag)
			})
		}
	}
}

// setUp opens a sample with any library of clips, and gives it the automatic set-up.
func setUp(b *testing.B, model, library, clip string) *app.Document {
	doc, err := app.Open(b.Context(), app.Source{Path: testenv.Shared(b, model)})
	if err == nil && library != "" {
		_, err = doc.AddClipFiles(b.Context(), []string{testenv.Shared(b, library)})
	}
	if err != nil {
		b.Fatal(err)
	}
	made, err := project.Auto(doc.Model(), doc.Rig(), project.AutoOptions{})
	if err != nil {
		b.Fatal(err)
	}
	doc.Replace("Set up", made.Rig)
	doc.Playback.Choose(clip)
	return doc
}

func benchmarkDrag(b *testing.B, doc *app.Document, drag dragged) {
	const frame, steps = time.Second / 60, 61
	var w *window
	driver := uitest.Start(b, func(native *platform.Window) (client uitest.Client, err error) {
		w, err = newWindow(native, doc)
		return w, err
	})
	driver.Do(w.OpenFirstSpring)
	driver.Until("background jobs", func() bool { return len(w.Jobs.Running()) == 0 })
	driver.Press(uitest.Left)
	defer driver.Release(uitest.Left)
	var stalls, lags []time.Duration
	step := func() time.Time {
		began := time.Now()
		drag.edit(doc, float64(1+(len(stalls)+len(lags))%steps)/steps)
		w.Frame(frame.Seconds(), false)
		return began
	}
	driver.Do(func() {
		kit.Record(false) // only tests pay for it
		defer kit.Record(true)
		for b.Loop() {
			stalls = append(stalls, time.Since(step()))
			time.Sleep(frame - stalls[len(stalls)-1])
		}
		for len(lags) < 21 {
			began := step()
			for doc.Preview.Solving() {
				time.Sleep(200 * time.Microsecond)
				w.Jobs.Poll()
			}
			lags = append(lags, time.Since(began))
		}
	})
	slices.Sort(stalls)
	slices.Sort(lags)
	for unit, spent := range map[string]time.Duration{
		"stall-ms": stalls[len(stalls)/2], "worst-stall-ms": stalls[len(stalls)-1], "lag-ms": lags[len(lags)/2],
	} {
		b.ReportMetric(spent.Seconds()*1000, unit)
	}
}
