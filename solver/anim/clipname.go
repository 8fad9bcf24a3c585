package anim

import (
	"slices"
	"strings"

	"sinew/solver/internal/words"
)

// Role is what a clip's name says of how a game plays it.
type Role uint8

// The roles.
const (
	// UnknownRole leaves it to the motion, as "Take 001" does.
	UnknownRole Role = iota
	// EventRole happens once: an attack, a jump, a death, or the way from one state to another.
	EventRole
	// GestureRole happens once, unless the motion shows it done on the move.
	GestureRole
	// CycleRole goes on for as long as the game likes: a walk, a dance.
	CycleRole
	// IdleRole is the cycle that a character returns to.
	IdleRole
)

// vocabulary is words that also count with an ending, as "walk" does in "Walking".
type vocabulary []string

var (
	loopWords = vocabulary{"loop", "cycle", "cyclic"}
	// transitionWords outrank all others: "Run_Loop_End", "Jump_ToIdle".
	transitionWords = vocabulary{
		"start", "begin", "stop", "end", "enter", "exit", "intro", "outro", "transition",
		"once", "oneshot", "noloop", "nonloop",
	}
	idleWords = vocabulary{"idle", "idol", "breathe", "wait", "待機"}
	// sustainedWords name an action that is kept up, and count only as they are spelt here.
	sustainedWords = []string{
		"spinning", "shooting", "firing", "blocking", "casting", "spellcasting", "channeling", "aiming",
	}
	eventWords = vocabulary{
		"attack", "atk", "strike", "slash", "stab", "chop", "slice", "punch", "jab", "kick",
		"bite", "headbut", "headbutt", "smash", "combo",
		"hit", "react", "reaction", "flinch", "stagger", "impact", "knockback", "knockdown", "parry",
		"throw", "toss", "dodge", "evade", "jump", "leap", "vault", "land", "turn", "pivot",
		"death", "die", "dying", "dead",
		"spawn", "despawn", "revive", "getup", "standup", "sitdown", "liedown", "pickup",
		"equip", "unequip", "sheathe", "holster",
		"攻撃", "死亡", "ジャンプ",
	}
	cycleWords = vocabulary{
		"walk", "run", "jog", "sprint", "trot", "canter", "gallop", "strafe", "sneak", "crawl",
		"march", "move", "locomotion",
		"swim", "fly", "glide", "hover", "climb", "dance", "sleep", "eat", "talk", "drive",
		"歩き", "歩行", "走り",
	}
	// weaponWords happen once, unless they are done in a cycle, as in "Run_Shoot".
	weaponWords = vocabulary{"shoot", "shot", "reload", "cast", "spellcast"}
	// gestureWords may describe an idle too, as in "Idle_Hurt".
	gestureWords = vocabulary{
		"block", "roll", "hurt", "damage", "interact", "use", "wave", "cheer", "taunt", "emote", "salute",
		"nod", "yes", "no", "thumbsup", "rear", "roar",
	}
)

// RoleOf reads a clip's name.
func RoleOf(name string) Role {
	n := splitClipName(name)
	idle, event, weapon := idleWords.last(n), eventWords.last(n), weaponWords.last(n)
	sustained := -1
	for i, word := range n {
		if slices.Contains(sustainedWords, word) {
			sustained = i
		}
	}
	cycle := cycleWords.last(n)
	turn := vocabulary{"turn"}.last(n)
	switch {
	case len(n) > 0 && loopWords.last(n[len(n)-1:]) < 0 && (transitionWords.last(n) >= 0 || goesTo(n)):
		return EventRole
	case idle >= 0 && (SaysLoop(name) || idle > max(event, weapon)): // "Jump_Idle", and not "Idle_HitReact"
		return IdleRole
	case SaysLoop(name), sustained > event, event < 0 && cycle >= 0:
		return CycleRole
	case cycle > event, cycle >= 0 && event == turn: // "Dead_Walk" and "Walk_Turn_Left" may be either
		return UnknownRole
	case event >= 0, weapon >= 0:
		return EventRole
	case gestureWords.last(n) >= 0:
		return GestureRole
	}
	return UnknownRole
}

// goesTo reports whether a name leads to or from a state, as "Walk_To_Idle" does and "Run_To_Left" does not.
func goesTo(n words.Name) bool {
	to := slices.Index(n, "to")
	if to < 0 || to == len(n)-1 || slices.Contains(directions, n[to+1]) {
		return false
	}
	around := n[max(to-1, 0) : to+2]
	return idleWords.last(around) >= 0 || cycleWords.last(around) >= 0 || idleWords.last(n[to:]) < 0
}

var directions = []string{"left", "right", "forward", "fwd", "back"}

// NamesShareAWord reports whether two clips are named as one family, as "Lie_To_Idle" and "Idle" are.
func NamesShareAWord(a, b string) bool {
	const shortestWord = 3 // not the "A" of "Hit_A" and "Walk_A"
	theirs := splitClipName(b)
	return slices.ContainsFunc(splitClipName(a), func(word string) bool {
		return len(word) >= shortestWord && slices.Contains(theirs, word)
	})
}

// SaysLoop reports whether a name calls its clip a loop in so many words.
func SaysLoop(name string) bool { return loopWords.last(splitClipName(name)) >= 0 }

// splitClipName leaves out the object that an exporter puts first, as in "Armature|Walk|BaseLayer".
func splitClipName(name string) (split words.Name) {
	parts := strings.Split(name, "|")
	for _, part := range parts[min(1, len(parts)-1):] {
		split = append(split, words.Split(part)...)
	}
	return split
}

// last returns the place of the last of a name's words that is in the vocabulary, or -1.
func (v vocabulary) last(n words.Name) int {
	for i, word := range slices.Backward(n) {
		// Each word is also tried joined to the one before, so that "Stand_Up" is "standup".
		joined := i > 0 && slices.Contains(v, n[i-1]+word)
		if joined || slices.ContainsFunc(v, func(stem string) bool { return isFormOf(word, stem) }) {
			return i
		}
	}
	return -1
}

// isFormOf also finds a stem in words that were run together: "walkcycle", "meleeattack".
func isFormOf(word, stem string) bool {
	const shortestStem = 3 // "no" is not in "nod", nor "to" in "toed"
	if word == stem || len(stem) < shortestStem {
		return word == stem
	}
	for _, root := range []string{stem, strings.TrimSuffix(stem, "e"), stem + stem[len(stem)-1:]} {
		if ending, ok := strings.CutPrefix(word, root); ok && (ending == "ing" || ending == "ed" || word == stem+"s") {
			return true
		}
	}
	before, ends := strings.CutSuffix(word, stem)
	after, starts := strings.CutPrefix(word, stem)
	return ends && slices.Contains(compoundParts, before) || starts && slices.Contains(compoundParts, after)
}

// compoundParts are the words that names in one case run together with others.
var compoundParts = []string{
	"idle", "walk", "run", "fly", "swim", "jump", "attack", "melee", "sword", "get", "loop", "cycle",
	"left", "right", "forward", "fwd", "back", "fast", "slow",
}
