package drive

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// gaitKinds names the gaits from the slowest, each with a speed in legs a second for when its feet tell nothing.
var gaitKinds = []struct {
	words []string
	speed float64
}{
	{[]string{"walk"}, 1.5}, {[]string{"trot", "jog"}, 3}, {[]string{"run", "canter"}, 4.5},
	{[]string{"gallop", "sprint", "dash"}, 6},
}

var (
	idleWords = []string{"idle", "stand"}
	// changeWords name clips that lead from one gait to another.
	changeWords = []string{"start", "stop", "turn", "pivot", "brake"}
	// oddWords name clips that do something besides getting about, and asideWords those that do not go ahead.
	oddWords = []string{
		"jump", "fall", "attack", "hit", "shoot", "aim", "death", "die", "sit", "lie", "lay", "crouch", "sneak",
		"crawl", "swim", "fly", "climb", "carry",
	}
	asideWords = []string{"back", "left", "right", "strafe", "side"}
)

// named reports whether any word of a motion's name, less an exporter's "Armature|", starts with one of some words.
func named(m *Candidate, words []string) bool {
	name := []rune(m.Name[strings.LastIndexByte(m.Name, '|')+1:])
	for i, letter := range name {
		starts := i == 0 || !unicode.IsLetter(name[i-1]) || unicode.IsUpper(letter) && unicode.IsLower(name[i-1])
		begins := func(word string) bool { return strings.HasPrefix(strings.ToLower(string(name[i:])), word) }
		if starts && slices.ContainsFunc(words, begins) {
			return true
		}
	}
	return false
}

// gaitPoint is a loop and the speed at which it goes.
type gaitPoint struct {
	motion int
	speed  float64
}

func (g gaitPoint) travels() bool { return g.speed > 0 }

func (db *Database) clips() []*Candidate {
	return db.actor.Motions[:len(db.actor.Graph.Character.Clips)]
}

// moves reports whether a motion gets anywhere.
func (db *Database) moves(motion int) bool { return db.featuresOf(motion).velocity.Len() > 0.1*db.leg }

// goes reports whether a motion gets anywhere in about some direction.
func (db *Database) goes(motion int, direction anim.Vec3) bool {
	return db.moves(motion) && db.featuresOf(motion).velocity.Angle(direction) < 30*rig.Degree
}

// plainest returns the clip with the shortest name that has one of some words and no odd one, or -1.
func (db *Database) plainest(words []string, loop bool) int {
	best, clips, unwanted := -1, db.clips(), slices.Concat(oddWords, asideWords, changeWords)
	for i, m := range clips {
		suits := named(m, words) && !named(m, unwanted) && loop == (m.Timing().Loop != anim.OneShot)
		if suits && (best < 0 || len(m.Name) < len(clips[best].Name)) {
			best = i
		}
	}
	return best
}

// guessGaits picks an idle and some gaits, by name where it can and otherwise by how they move.
func (db *Database) guessGaits() (points []gaitPoint) {
	for _, kind := range gaitKinds {
		if i := db.plainest(kind.words, true); i >= 0 {
			points = append(points, gaitPoint{i, kind.speed * db.leg})
		}
	}
	if len(points) == 0 {
		points = db.slowestAndFastest()
	}
	idle := db.plainest(idleWords, true)
	if idle < 0 {
		idle = db.longestStill()
	}
	if idle < 0 {
		idle = db.plainest(idleWords, false)
	}
	if idle >= 0 {
		points = slices.Insert(points, 0, gaitPoint{motion: idle})
	}
	return db.measured(points)
}

func (db *Database) slowestAndFastest() (points []gaitPoint) {
	for i, m := range db.clips() {
		if m.Timing().Loop != anim.OneShot && !named(m, oddWords) && !named(m, asideWords) && db.moves(i) {
			points = append(points, gaitPoint{i, db.featuresOf(i).velocity.Len()})
		}
	}
	slices.SortStableFunc(points, bySpeed)
	if len(points) > 2 {
		points = slices.Delete(points, 1, len(points)-1)
	}
	return points
}

// longestStill returns the longest loop in which hips and feet stay about where they are at rest, or -1.
func (db *Database) longestStill() int {
	best, rest := -1, db.featuresOf(-1).Frames[0].Points
	for i, m := range db.clips() {
		if m.Timing().Loop == anim.OneShot || named(m, oddWords) || db.moves(i) {
			continue
		}
		s, drift := db.featuresOf(i), 0.0
		for _, frame := range s.Frames {
			for k, point := range frame.Points {
				drift = max(drift, point.Dist(rest[k]), 3*point.Dist(s.Frames[0].Points[k]))
			}
		}
		if drift < 0.4*db.leg && (best < 0 || s.Length > db.featuresOf(best).Length) {
			best = i
		}
	}
	return best
}

func bySpeed(a, b gaitPoint) int { return cmp.Compare(a.speed, b.speed) }

// measured gives each point the speed of its own feet or root, if they show one, and sorts them.
func (db *Database) measured(points []gaitPoint) []gaitPoint {
	forward := db.forward(points)
	for i, point := range points {
		if db.goes(point.motion, forward) {
			points[i].speed = db.featuresOf(point.motion).velocity.Dot(forward)
		}
	}
	slices.SortStableFunc(points, bySpeed)
	return slices.CompactFunc(points, func(a, b gaitPoint) bool { return math.Abs(a.speed-b.speed) <= 0.02*a.speed })
}

// gaitsOf returns the loops that some settings drive with.
func (db *Database) gaitsOf(settings *rig.Drive) []gaitPoint {
	a := db.actor
	index := slices.IndexFunc(a.Motions, func(m *Candidate) bool { return len(m.BlendSpace) > 0 })
	if settings.BlendSpace != "" {
		index = a.Graph.MotionIndex(settings.BlendSpace)
	}
	if index < 0 {
		return db.guessGaits()
	}
	var points []gaitPoint
	for _, point := range a.Motions[index].BlendSpace {
		if point.Speed >= 0 { // it goes where it faces, and never backwards
			points = append(points, gaitPoint{a.Graph.MotionIndex(point.Clip), point.Speed})
		}
	}
	return db.measured(points)
}

// forward returns the way that some gaits go. The anatomy gives it more exactly, if the two agree.
func (db *Database) forward(gaits []gaitPoint) anim.Vec3 {
	const agreement = 20 * rig.Degree
	var going anim.Vec3
	for _, gait := range gaits {
		if db.moves(gait.motion) {
			going = going.Add(db.featuresOf(gait.motion).velocity)
		}
	}
	forward := cmp.Or(db.actor.Graph.Character.Body().Forward, anim.Vec3{Z: 1})
	if going != (anim.Vec3{}) && going.Angle(forward) > agreement {
		return going.Unit()
	}
	return forward
}

// guessMatched adds to some gaits the clips that are named for getting about, and do go ahead or turn.
func (db *Database) guessMatched(gaits []gaitPoint, forward anim.Vec3) (motions []int) {
	const turning = 30 * rig.Degree
	words := slices.Clone(changeWords)
	for _, kind := range gaitKinds {
		words = append(words, kind.words...)
	}
	for _, gait := range gaits {
		motions = append(motions, gait.motion)
	}
	for i, m := range db.clips() {
		if !named(m, words) || named(m, oddWords) || slices.Contains(motions, i) {
			continue
		}
		s := db.featuresOf(i)
		if math.Abs(s.yawRate*s.Length) > turning || db.goes(i, forward) && !named(m, asideWords) {
			motions = append(motions, i)
		}
	}
	return motions
}

// GuessBlendSpace picks an idle and some gaits from the model's clips, in order of speed.
func (a *Actor) GuessBlendSpace() []rig.BlendPoint { return a.blendPoints(a.Database().guessGaits()) }

func (a *Actor) blendPoints(gaits []gaitPoint) (points []rig.BlendPoint) {
	for _, gait := range gaits {
		points = append(points, rig.BlendPoint{
			Clip: a.Motions[gait.motion].Label, Speed: rig.Round(max(gait.speed, 0), rig.Decimals(3, gait.speed)),
		})
	}
	return points
}
