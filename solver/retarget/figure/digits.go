package figure

import (
	"cmp"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/words"
)

// The fingers.
const (
	Thumb = iota
	Index
	MiddleFinger
	Ring
	Little
	fingerCount
)

const phalanges = 3

var (
	fingerNames = [fingerCount]string{"Thumb", "Index", "Middle", "Ring", "Little"}
	fingerWords = [fingerCount][]string{
		{"thumb", "親指"}, {"index", "人指", "人差指"}, {"middle", "mid", "中指"}, {"ring", "薬指"},
		{"little", "pinky", "pinkie", "小指"},
	}
	palmWords = []string{"palm", "metacarpal", "carpal", "inhand"}
	endWords  = []string{"end", "endsite", "tip", "leaf", "nub", "site"}
	heldWords = []string{"slot", "socket", "weapon", "prop", "item", "attach", "ik", "twist", "roll", "heel"}
)

func (f *Figure) name(node int) words.Name { return words.Split(f.Skeleton.Nodes[node].Name) }

// isFlesh tells a bone of the body from the nodes that mark its end, or hold something.
func (f *Figure) isFlesh(node int) bool {
	s := f.Skeleton
	if f.name(node).Has(heldWords...) || s.Nodes[node].Mesh && !s.Nodes[node].Joint {
		return false
	}
	if !f.skinned {
		return len(s.Children(node)) > 0 || !f.name(node).Has(endWords...)
	}
	return len(f.fleshBelow(node)) > 0 || s.Nodes[node].Skin.Weight > 0
}

func (f *Figure) fleshBelow(node int) []int {
	return slices.DeleteFunc(slices.Clone(f.Skeleton.Children(node)), func(child int) bool { return !f.isFlesh(child) })
}

// runs lists each unbranched run of bones that ends a branch below a bone.
func (f *Figure) runs(bone int) (runs [][]int) {
	for _, child := range f.fleshBelow(bone) {
		run := f.run(child)
		last := run[len(run)-1]
		if len(f.fleshBelow(last)) == 0 {
			runs = append(runs, run)
		} else {
			runs = append(runs, f.runs(last)...)
		}
	}
	return runs
}

// run follows a bone to where it ends or forks.
func (f *Figure) run(bone int) []int {
	run := []int{bone}
	for below := f.fleshBelow(bone); len(below) == 1; below = f.fleshBelow(below[0]) {
		run = append(run, below[0])
	}
	return run
}

func (f *Figure) findDigits() {
	for i := range f.Limbs {
		l := &f.Limbs[i]
		switch {
		case !l.Exists():
		case l.Kind == Arm && (l.End != None || l.Lower != None):
			f.findFingers(l)
		case l.Kind.Stands() && l.End != None:
			f.findToes(l)
		}
	}
}

// findToes takes the bone that is furthest out along the foot, if there are not several toes side by side.
func (f *Figure) findToes(l *Limb) {
	reach := func(bone int) float64 { return f.Reference[bone].T.Dist(f.Reference[l.End].T) }
	below := slices.DeleteFunc(f.fleshBelow(l.End), func(bone int) bool { return reach(bone) < 0.03*f.LegLength })
	named := slices.DeleteFunc(slices.Clone(below), func(bone int) bool { return !f.name(bone).Has("toe", "ball") })
	if len(named) > 0 {
		below = named
	}
	if len(below) == 1 {
		l.Toes = below[0]
	}
}

func (f *Figure) findFingers(l *Limb) {
	var digits [][]int
	for _, run := range f.runs(l.Last()) {
		digit := f.withoutPalm(run, l)
		if len(digit) > 1 || len(digit) == 1 && (f.fingerNamed(digit) >= 0 || f.name(digit[0]).Has("finger")) {
			digits = append(digits, digit)
		}
	}
	var unnamed [][]int
	for _, digit := range digits {
		finger := f.fingerNamed(digit)
		if finger < 0 {
			unnamed = append(unnamed, digit)
		} else if l.fingerBases[finger] == None {
			l.fingerBases[finger] = digit[0]
		}
	}
	f.placeFingers(l, unnamed)
}

func (f *Figure) fingerNamed(digit []int) int {
	return slices.IndexFunc(fingerWords[:], func(w []string) bool { return f.name(digit[len(digit)-1]).Has(w...) })
}

// withoutPalm drops the bones that lie inside the hand. A thumb keeps its own, which moves as a phalanx does.
func (f *Figure) withoutPalm(run []int, l *Limb) []int {
	isThumb := f.fingerNamed(run) == Thumb
	for len(run) > 0 && !isThumb {
		name := f.name(run[0])
		isHand := name.Has("hand") && name.Stem() == name.Sideless() || name.Sideless() == "middle hand" ||
			name.Sideless() == "hand"
		if !name.Has(palmWords...) && (!isHand || f.fingerNamed(run[:1]) >= 0 && len(run) > 2) {
			break
		}
		run = run[1:]
	}
	if len(run) > 1 && !isThumb {
		wrist, base, next := f.Reference[l.Last()].T, f.Reference[run[0]].T, f.Reference[run[1]].T
		if len(run) >= phalanges && base.Dist(wrist) < 0.7*next.Dist(base) {
			run = run[1:]
		}
	}
	return run
}

// placeFingers tells unnamed digits apart: the thumb starts nearest the wrist, and the rest follow on from it.
func (f *Figure) placeFingers(l *Limb, digits [][]int) {
	from := func(origin anim.Vec3) func(a, b []int) int {
		return func(a, b []int) int {
			return cmp.Compare(f.Reference[a[0]].T.Dist(origin), f.Reference[b[0]].T.Dist(origin))
		}
	}
	if l.fingerBases[Thumb] == None && len(digits) > 1 {
		slices.SortStableFunc(digits, from(f.Reference[l.Last()].T))
		l.fingerBases[Thumb], digits = digits[0][0], digits[1:]
	}
	if l.fingerBases[Thumb] != None {
		slices.SortStableFunc(digits, from(f.Reference[l.fingerBases[Thumb]].T))
	}
	free := []int{Index, MiddleFinger, Ring, Little}
	if len(digits) == 1 {
		free = []int{MiddleFinger, Index, Ring, Little}
	}
	free = slices.DeleteFunc(free, func(finger int) bool { return l.fingerBases[finger] != None })
	for i, digit := range digits[:min(len(digits), len(free))] {
		l.fingerBases[free[i]] = digit[0]
	}
}
