package export

import (
	"context"
	"slices"

	"sinew/app"
	"sinew/assets"
	"sinew/render"
	"sinew/solver/anim"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/scene"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

// view is one picture of a bake. Its zero value holds nothing.
type view struct {
	// picture is a renderer of its own, since the viewport stays in sight behind the dialog.
	picture *render.Renderer
	scene   render.Scene
	terrain scene.Terrain
	source  *assets.Model // what scene.Model is of, or is being made of
	loading *app.Job

	shown, reference posed
}

// shot is what a view shows: a moment of a clip, coloured by how far it is from another.
type shot struct {
	// name tells one view's loading from another's, which would cancel it.
	name            string
	model           *assets.Model
	clip, reference *anim.Clip
	time, heatRange float64
	// subject is what a new camera frames, at rest. Nil is the whole model.
	subject          *anim.Box
	ghost, onTerrain bool
}

// posed is a clip at one time.
type posed struct {
	pose, rest anim.Pose
	world      []anim.Affine
}

func newPosed(s *anim.Skeleton) posed {
	return posed{s.RestPose(), s.RestPose(), slices.Clone(s.RestWorld())}
}

func (p *posed) at(s *anim.Skeleton, clip *anim.Clip, time float64) render.Pose {
	p.pose.Set(p.rest)
	clip.Sample(s, time, p.pose, nil)
	s.ToWorld(p.world, p.pose.Local)
	return render.Pose{World: p.world, Weights: p.pose.Weights}
}

func (v *view) close() {
	v.loading.Cancel()
	if v.picture != nil {
		v.scene.Model.Free()
		v.terrain.Model.Free()
		v.picture.Close()
	}
}

// load puts a bake's model on the GPU, unless it is there. A level of detail makes another model.
func (v *view) load(sh *shell.Context, job string, model *assets.Model) {
	if model == v.source {
		return
	}
	v.loading.Cancel()
	v.scene.Model.Free()
	v.source, v.scene.Model = model, nil
	v.shown, v.reference = newPosed(model.Skeleton), newPosed(model.Skeleton)
	v.loading = sh.Jobs.Start(job, func(ctx context.Context, _ *app.Job) (func(), error) {
		prepared, err := render.Prepare(ctx, model)
		return func() {
			if v.picture == nil {
				v.picture, err = render.New()
				v.terrain.Renderer = v.picture
			}
			if err == nil {
				v.scene.Model, err = v.picture.Upload(prepared)
			}
			if err != nil {
				sh.Fail(err)
			}
		}, err
	})
}

// draw fills an area. It aims a camera that has no size yet.
func (v *view) draw(sh *shell.Context, shown shot, camera *render.Camera, area kit.Rect) {
	v.load(sh, "Loading "+shown.name, shown.model)
	if v.scene.Model == nil {
		area.Fill(kit.Well)
		return
	}
	s := v.source.Skeleton
	reference := v.reference.at(s, shown.reference, shown.time)
	width, height := int(area.Width()*widget.Density()), int(area.Height()*widget.Density())
	if camera.Width == 0 {
		*camera = render.NewCamera(v.scene.Model.Bounds, width, height)
		if shown.subject != nil {
			camera.Yaw = sideOf(*shown.subject, v.scene.Model.Bounds)
			camera.Frame(*shown.subject)
		}
	}
	camera.Width, camera.Height = width, height
	v.scene.Reset()
	v.scene.Camera = *camera
	// Root motion would take it out of so small a picture.
	v.scene.Camera.Target = camera.Target.Add(app.Center(s, reference.World).Sub(app.Center(s, s.RestWorld())))
	v.scene.NoGrid, v.scene.NoShadow = true, true
	v.scene.HeatRange, v.scene.PixelScale = shown.heatRange, widget.Density()*sh.Native.Scale()
	v.scene.Instances = append(v.scene.Instances,
		render.Instance{Pose: v.shown.at(s, shown.clip, shown.time), Reference: reference, Style: render.StyleDistance})
	if shown.onTerrain {
		v.terrain.AddTo(&v.scene, sh.Doc.Preview.Run().Program().Ground(), s.Size())
	}
	if shown.ghost {
		v.scene.Instances = append(v.scene.Instances,
			render.Instance{Pose: reference, Style: render.StyleGhost, Tint: kit.White.Alpha(0.25).Scene()})
	}
	if sh.Painting {
		if err := v.picture.Draw(&v.scene); err != nil {
			sh.Fail(err)
		}
	}
	kit.DrawTexture(v.picture.Texture(), area)
	if len(v.scene.Terrain) > 0 {
		kit.MarkArea("Terrain", area)
	}
}

// sideOf returns a yaw that looks at a model from its side, and a little from the end that a part of it is at.
func sideOf(part, whole anim.Box) float64 {
	const front, back = 1.2, 1.95
	if part.Center().Z < whole.Center().Z {
		return back
	}
	return front
}
