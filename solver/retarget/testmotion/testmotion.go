// Package testmotion makes a few clips from formulas, for tuning the hair and cloth of a character that has
// none. They are for a mannequin, and are retargeted like any others.
package testmotion

import (
	"math"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/retarget/figure"
)

// Prefix starts each clip's name, as an armature's name does in an FBX file.
const Prefix = "Test|"

const rate = 30

type motion struct {
	name    string
	seconds float64
	at      func(time float64) posture
}

var motions = []motion{
	{"Idle", idleSeconds, idle}, {"Walk", walk.period, walk.at}, {"Run", run.period, run.at},
	{"Jump", 2, jump}, {"Spin", 3, spin}, {"Crouch", 3, crouch}, {"Sudden_Stop", 3, suddenStop},
}

// Names lists the clips' names.
func Names() (names []string) {
	for _, m := range motions {
		names = append(names, Prefix+m.name)
	}
	return names
}

// Figure returns the mannequin, with its clips.
var Figure = sync.OnceValue(func() *figure.Figure {
	c := figure.Character{Skeleton: newMannequin()}
	for _, m := range motions {
		c.Clips = append(c.Clips, m.clip(c.Skeleton))
	}
	f, _ := figure.Find(c) // only corrections can fail
	return f
})

func (m motion) clip(s *anim.Skeleton) *anim.Clip {
	tracks := []anim.Track{{Node: root, Path: anim.Translation}, {Node: hips, Path: anim.Translation}}
	for node := range s.Nodes {
		tracks = append(tracks, anim.Track{Node: node, Path: anim.Rotation})
	}
	for frame := range int(math.Round(m.seconds*rate)) + 1 {
		time := float64(frame) / rate
		pose := m.at(time).pose(s)
		for i := range tracks {
			tracks[i].Times = append(tracks[i].Times, float32(time))
			tracks[i].Append(pose[tracks[i].Node].Get(tracks[i].Path))
		}
	}
	return &anim.Clip{Name: Prefix + m.name, Tracks: tracks}
}
