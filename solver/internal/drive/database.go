package drive

import (
	"math"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/locomotion"
	"sinew/solver/internal/motion"
	"sinew/solver/rig"
)

// featureRate is how many frames a second driving looks at.
const featureRate = 30

// Database is the clips and mixes of a rig, with what driving has learnt of them. It is the same
// whatever the rig's stacks, so it outlives most edits.
type Database struct {
	// actor has the rig's mixes and loop settings, and nothing else.
	actor    *Actor
	features []func() *clipFeatures // by motion
	// points are the hips and the feet, origin is the ground between the feet, and leg the hips' height.
	points []int
	origin anim.Vec3
	leg    float64
	plans  lru[rig.Drive, *drivePlan]
}

// clipFeatures describes one clip or mix, in the world's axes, about the origin, with root motion taken out.
type clipFeatures struct {
	locomotion.Clip
	start      float64
	rootMotion []motion.Placement // at each frame; nil if it stays in place
	// velocity and yawRate are its means.
	velocity anim.Vec3
	yawRate  float64
}

func newDatabase(a *Actor) *Database {
	db, rest := &Database{actor: a}, a.Graph.Skeleton.RestWorld()
	db.leg, _, _ = a.Graph.Character.Stature()
	if hips := a.Graph.Character.Body().Hips; hips >= 0 {
		db.points, db.origin = []int{hips}, rest[hips].T
	}
	feet := a.Feet()
	for i, foot := range feet {
		if len(feet) > 2 {
			db.origin = db.origin.Lerp(rest[foot.Node].T, 1/float64(i+1))
		}
		if i < locomotion.MostFeet {
			db.points = append(db.points, foot.Node)
		}
	}
	db.origin.Y = 0
	for _, m := range a.Motions {
		db.features = append(db.features, sync.OnceValue(func() *clipFeatures { return db.measure(m) }))
	}
	return db
}

// featuresOf takes -1 for the rest pose.
func (db *Database) featuresOf(index int) *clipFeatures {
	if index < 0 {
		return db.measure(db.actor.Rest)
	}
	return db.features[index]()
}

func (db *Database) measure(m *Candidate) *clipFeatures {
	skeleton, timing := db.actor.Graph.Skeleton, m.Timing()
	s := &clipFeatures{
		start: timing.Start, Clip: locomotion.Clip{Length: timing.Period(), Loop: timing.Loop != anim.OneShot},
	}
	if s.Length == 0 { // a pose
		s.Length, s.Loop = 1.0/featureRate, true
	}
	s.Frames = make([]locomotion.Frame, max(1, int(math.Round(s.Length*featureRate)))+1)
	s.followRootMotion(db.actor.Graph, m)
	sampler, world, steps := m.NewSampler(), make([]anim.Affine, len(skeleton.Nodes)), m.Footfalls()
	pose := db.actor.Graph.Layout.Rest.Clone()
	belt := steps.Belt.Scale(-1)
	for i := range s.Frames {
		frame, back := &s.Frames[i], motion.Placement{}
		frame.Velocity = belt
		if s.rootMotion != nil {
			before := min(i, len(s.rootMotion)-2)
			move := s.rootMotion[before+1].Then(s.rootMotion[before].Inverse())
			step := move.Point(db.origin).Sub(db.origin).Reject(anim.Vec3{Y: 1})
			frame.Velocity, frame.YawRate = belt.AddScaled(step, 1/s.Gap()), move.Yaw/s.Gap()
			back = s.rootMotion[i].Inverse()
		}
		time, feet := s.start+float64(i)*s.Gap(), min(len(steps.Feet), locomotion.MostFeet)
		for foot := range feet {
			contact, _ := steps.At(foot, time)
			frame.Down[len(db.points)-feet+foot] = contact >= 0.5
		}
		sampler.Sample(time, pose, nil)
		skeleton.ToWorld(world, pose.Local)
		for _, node := range db.points {
			frame.Points = append(frame.Points, back.Point(world[node].T).Sub(db.origin))
		}
	}
	s.velocity, s.yawRate = s.Mean()
	return s
}

// followRootMotion records the root motion. A straight loop's is taken to be even, which leaves the
// sway of travelling hips in the pose.
func (s *clipFeatures) followRootMotion(g *eval.Graph, m *Candidate) {
	at := motion.RootMotion(g, m.Source)
	if at == nil {
		return
	}
	straight := s.Loop
	for i := range s.Frames {
		here := at(s.start + float64(i)*s.Gap())
		straight = straight && here.Yaw == 0
		if i > 0 {
			here.Yaw = s.rootMotion[i-1].Yaw + math.Remainder(here.Yaw-s.rootMotion[i-1].Yaw, 2*math.Pi)
		}
		s.rootMotion = append(s.rootMotion, here)
	}
	for i, last := 1, len(s.rootMotion)-1; straight && i < last; i++ {
		s.rootMotion[i].Shift = s.rootMotion[0].Shift.Lerp(s.rootMotion[last].Shift, float64(i)/float64(last))
	}
}

// rootMotionAt returns the root motion at a time from the start.
func (s *clipFeatures) rootMotionAt(time float64) motion.Placement {
	if s.rootMotion == nil {
		return motion.Placement{}
	}
	frame, fraction := s.Locate(time)
	a, b := s.rootMotion[frame], s.rootMotion[frame+1]
	return motion.Placement{Yaw: a.Yaw + (b.Yaw-a.Yaw)*fraction, Shift: a.Shift.Lerp(b.Shift, fraction)}
}

// facing returns the clip in the space of a character whose rest pose faces some yaw.
func (s *clipFeatures) facing(yaw float64) *locomotion.Clip {
	clip := &locomotion.Clip{Length: s.Length, Loop: s.Loop}
	for _, frame := range s.Frames {
		own := locomotion.Frame{
			Velocity: locomotion.Turn(frame.Velocity, -yaw), YawRate: frame.YawRate, Down: frame.Down,
		}
		if s.rootMotion == nil && own.Velocity.Angle(anim.Vec3{Z: 1}) < 10*rig.Degree {
			own.Velocity.X = 0 // a few degrees are the error of measuring feet, and would make it drift
		}
		for _, point := range frame.Points {
			own.Points = append(own.Points, locomotion.Turn(point, -yaw))
		}
		clip.Frames = append(clip.Frames, own)
	}
	return clip
}
