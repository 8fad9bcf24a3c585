package figure

import (
	"fmt"
	"slices"
	"strings"

	"sinew/solver/suggest"
)

// Correction says which bone plays a part. [None] says that no bone does.
type Correction struct {
	Part string
	Bone int
}

// Part is a named place in a figure, and the bone that is there.
type Part struct {
	// Name is VRM's where it has one, such as "leftUpperLeg". A finger or a tail is named by its first bone.
	Name string
	Bone int
}

type slot struct {
	name string
	bone *int
}

// limbNames has, for each kind, the names of the girdle, upper, middle, lower, end and toes. Not all are there.
var limbNames = [limbKinds][6]string{
	Leg:       {"Hip", "UpperLeg", "MiddleLeg", "LowerLeg", "Foot", "Toes"},
	Arm:       {"Shoulder", "UpperArm", "", "LowerArm", "Hand", ""},
	Foreleg:   {"Scapula", "UpperForeleg", "MiddleForeleg", "LowerForeleg", "Forefoot", "Foretoes"},
	Wing:      {"", "UpperWing", "", "LowerWing", "WingTip", ""},
	SecondLeg: {"", "UpperLeg2", "MiddleLeg2", "LowerLeg2", "Foot2", ""},
	ThirdLeg:  {"", "UpperLeg3", "MiddleLeg3", "LowerLeg3", "Foot3", ""},
}

func (f *Figure) slots() []slot {
	slots := []slot{{"hips", &f.Hips}, {"chest", &f.Chest}, {"head", &f.Head}, {"tail", &f.tailBase}}
	for i := range f.Limbs {
		l, side := &f.Limbs[i], noLimb(i).Side.String()
		for joint, bone := range []*int{&l.Girdle, &l.Upper, &l.Middle, &l.Lower, &l.End, &l.Toes} {
			if limbNames[i/2][joint] != "" {
				slots = append(slots, slot{side + limbNames[i/2][joint], bone})
			}
		}
		if LimbKind(i/2) == Arm {
			for finger, name := range fingerNames {
				slots = append(slots, slot{side + name, &l.fingerBases[finger]})
			}
		}
	}
	return slots
}

// Parts lists every part that a figure can have, in the same order for all.
func (f *Figure) Parts() (parts []Part) {
	for _, s := range f.slots() {
		parts = append(parts, Part{s.name, *s.bone})
	}
	return parts
}

// PartNames lists the names of [Figure.Parts].
func PartNames() (names []string) {
	for _, s := range (&Figure{}).slots() {
		names = append(names, s.name)
	}
	return names
}

// Name returns the name of the part that a limb starts with.
func (l *Limb) Name() string { return l.Side.String() + limbNames[l.Kind][1] }

// correct puts the user's bones in their parts, and takes them out of any others.
func (f *Figure) correct(corrections []Correction) error {
	slots, given := f.slots(), map[int]string{}
	for _, c := range corrections {
		at := slices.IndexFunc(slots, func(s slot) bool { return s.name == c.Part })
		if at < 0 {
			return fmt.Errorf("no part %q; %s", c.Part, suggest.Hint(c.Part, PartNames()))
		}
		other, taken := given[c.Bone]
		if taken && other != c.Part && c.Bone != None {
			return fmt.Errorf("%q cannot be both %s and %s; give each part a bone of its own",
				f.Skeleton.Label(c.Bone), other, c.Part)
		}
		given[c.Bone] = c.Part
	}
	// The small parts are found from the large ones, so those are corrected first.
	assign := func() {
		for _, c := range corrections {
			for _, s := range slots {
				if s.name == c.Part {
					*s.bone = c.Bone
				} else if *s.bone == c.Bone {
					*s.bone = None
				}
			}
		}
	}
	assign()
	f.findDigits()
	assign()
	return f.checkOrder()
}

// checkOrder refuses a map in which a bone hangs from the one that it should carry.
func (f *Figure) checkOrder() error {
	chains := [][]int{present(f.Hips, f.Chest, f.Head)}
	for i := range f.Limbs {
		chains = append(chains, append(present(f.Hips), f.Limbs[i].Bones()...))
	}
	for _, chain := range chains {
		for i := 1; i < len(chain); i++ {
			if f.Skeleton.Below(chain[i-1], chain[i]) {
				return fmt.Errorf("%s hangs from %s, and should be nearer the hips; correct one of them",
					f.describe(chain[i-1]), f.describe(chain[i]))
			}
		}
	}
	return nil
}

func (f *Figure) describe(bone int) string {
	var names []string
	for _, part := range f.Parts() {
		if part.Bone == bone {
			names = append(names, part.Name)
		}
	}
	return fmt.Sprintf("%s (%q)", strings.Join(names, ", "), f.Skeleton.Label(bone))
}
