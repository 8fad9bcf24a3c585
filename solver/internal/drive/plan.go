package drive

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/locomotion"
	"sinew/solver/internal/motion"
	"sinew/solver/rig"
)

// drivePlan is a [rig.Drive], bound to a motion database. It is read-only, but for its cache.
type drivePlan struct {
	locomotion.Plan
	settings rig.Drive
	gaits    []gaitPoint
	// By the clip number of a [drive.Play]: the motion's number, and its features.
	motions      []int
	features     []*clipFeatures
	trajectories lru[trajectoryKey, []locomotion.State]
}

func (a *Actor) planFor(settings rig.Drive) *drivePlan {
	db := a.Database()
	return db.plans.get(settings, rig.Same, func() *drivePlan { return db.newPlan(settings) })
}

func (db *Database) newPlan(settings rig.Drive) *drivePlan {
	plan := &drivePlan{settings: settings, gaits: db.gaitsOf(&settings)}
	forward := db.forward(plan.gaits)
	plan.Plan = locomotion.Plan{
		Tick: eval.TickSeconds, Origin: db.origin, Facing: math.Atan2(forward.X, forward.Z), Leg: db.leg,
		Response: settings.Response, TurnRate: settings.TurnRate * rig.Degree,
	}
	for _, point := range db.featuresOf(-1).Frames[0].Points {
		plan.Front = max(plan.Front, point.Dot(forward))
	}
	plan.Reach = db.leg
	for _, foot := range db.actor.Feet() {
		plan.Reach = max(plan.Reach, foot.Length)
	}
	if plan.TurnRate == 0 {
		plan.TurnRate = 360 * rig.Degree
		if len(db.actor.Feet()) > 2 {
			plan.TurnRate = 160 * rig.Degree
		}
	}
	plan.setSpeeds()

	if settings.Mode == rig.DriveByMatching && plan.useMatched(db, forward) {
		weights := locomotion.Weights{
			Trajectory: settings.TrajectoryWeight, Turn: settings.TurnWeight, Pose: settings.PoseWeight,
			Velocity: settings.VelocityWeight,
		}
		plan.Animator = locomotion.NewMatcher(&plan.Plan, weights, settings.BlendTime)
	} else {
		plan.Animator = plan.blendSpace(db)
	}
	return plan
}

// useMatched adds the clips to search. A matched clip moves the character, so with nothing chosen
// and no gait it reports false: sliding about in the blend space at least tests the rig.
func (plan *drivePlan) useMatched(db *Database, forward anim.Vec3) bool {
	var motions []int
	for _, name := range plan.settings.Clips {
		motions = append(motions, db.actor.Graph.MotionIndex(name))
	}
	if len(motions) == 0 && slices.ContainsFunc(plan.gaits, gaitPoint.travels) {
		motions = db.guessMatched(plan.gaits, forward)
	}
	for _, motion := range motions {
		plan.use(db, motion)
	}
	for _, gait := range plan.gaits { // one whose feet tell nothing goes at the speed that it was given
		if clip := slices.Index(plan.motions, gait.motion); clip >= 0 && !db.goes(gait.motion, forward) {
			for i := range plan.Clips[clip].Frames {
				plan.Clips[clip].Frames[i].Velocity = anim.Vec3{Z: gait.speed}
			}
		}
	}
	return len(motions) > 0
}

func (plan *drivePlan) setSpeeds() {
	const hurry = 1.6 // how much faster a sprint is, if there is no gait for it
	walk, run := gaitKinds[0].speed*plan.Leg, gaitKinds[2].speed*plan.Leg
	if i := slices.IndexFunc(plan.gaits, gaitPoint.travels); i >= 0 {
		walk, run = plan.gaits[i].speed, plan.gaits[len(plan.gaits)-1].speed
	}
	plan.Walk = cmp.Or(plan.settings.Speed, walk)
	if run <= plan.Walk {
		run = hurry * plan.Walk
	}
	plan.Sprint = cmp.Or(plan.settings.Sprint, run)
}

// use returns a motion's clip number in the plan, adding it if it is new.
func (plan *drivePlan) use(db *Database, motion int) int {
	if !slices.Contains(plan.motions, motion) {
		s := db.featuresOf(motion)
		plan.motions, plan.features = append(plan.motions, motion), append(plan.features, s)
		plan.Clips = append(plan.Clips, s.facing(plan.Facing))
	}
	return slices.Index(plan.motions, motion)
}

func (plan *drivePlan) blendSpace(db *Database) *locomotion.BlendSpace {
	space := &locomotion.BlendSpace{Idle: -1}
	var slower motion.FootCycles
	for _, point := range plan.gaits {
		clip := plan.use(db, point.motion)
		if point.speed == 0 {
			space.Idle = clip
			continue
		}
		gait := locomotion.Gait{Clip: clip, Speed: point.speed, Period: plan.Clips[clip].Length}
		own := motion.TraceFeet(db.actor.Graph, db.actor.Motions[point.motion].Source)
		if n := len(space.Gaits); n > 0 {
			gait.Phase = space.Gaits[n-1].Phase + motion.PhaseAhead(slower, own)
		}
		space.Gaits, slower = append(space.Gaits, gait), own
	}
	if len(plan.gaits) == 0 {
		space.Idle = plan.use(db, min(len(db.clips())-1, 0))
	}
	return space
}

// Setup works out what some settings leave open.
func (a *Actor) Setup(settings rig.Drive) inspect.DriveSetup {
	plan := a.planFor(settings)
	setup := inspect.DriveSetup{
		Feet: len(a.Feet()), Gaits: a.blendPoints(plan.gaits), Speed: plan.Walk, Sprint: plan.Sprint,
		Forward: locomotion.Turn(anim.Vec3{Z: 1}, plan.Facing),
	}
	if _, matching := plan.Animator.(*locomotion.Matcher); matching {
		for _, motion := range plan.motions {
			setup.Matched = append(setup.Matched, a.Motions[motion].Label)
		}
	}
	return setup
}
