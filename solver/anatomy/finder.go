package anatomy

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/words"
)

// incidentalShare is the most skin that a root picks up by accident.
const incidentalShare = 0.005

// finder holds the measurements that every rule draws on, by node.
type finder struct {
	Body
	s     *anim.Skeleton
	names []words.Name
	roles map[string]int

	bones    []int // the joints, or every node if there is no skin; parents first
	isBone   []bool
	parent   []int   // the nearest bone above
	children [][]int // the nearest bones below
	roots    []int
	// own is a bone's share of all the skin, and flesh that of the bone and all below it.
	own, flesh []float64
	// reach is the longest way from a bone's head to a tail below it, and span the longest to a head.
	reach, span []float64
	// mass is the mean position of a bone and those below it, and count their number.
	mass  []anim.Vec3
	count []int

	ground, height float64
	sidesNamed     bool
	trunk          []int // from a root to the tip of the nose
}

func newFinder(s *anim.Skeleton, roles []Role) *finder {
	n := len(s.Nodes)
	f := &finder{
		Body: Body{Root: None, Hips: None, Head: None, Counterpart: make([]int, n)},
		s:    s, names: make([]words.Name, n), roles: map[string]int{},
		isBone: make([]bool, n), parent: make([]int, n), children: make([][]int, n),
		own: make([]float64, n), flesh: make([]float64, n), reach: make([]float64, n), span: make([]float64, n),
		mass: make([]anim.Vec3, n), count: make([]int, n),
	}
	for i, node := range s.Nodes {
		f.names[i], f.Counterpart[i] = words.Split(node.Name), i
	}
	for _, role := range roles {
		if role.Node >= 0 && role.Node < n {
			f.names[role.Node], f.roles[role.Name] = words.Split(role.Name), role.Node
		}
	}
	f.link()
	f.weigh()
	f.measure()
	return f
}

func (f *finder) link() {
	skinned := slices.ContainsFunc(f.s.Nodes, func(node anim.Node) bool { return node.Joint })
	for _, i := range f.s.Order() {
		above := f.s.Nodes[i].Parent
		if above != None && !f.isBone[above] {
			above = f.parent[above]
		}
		f.parent[i], f.isBone[i] = above, f.s.Nodes[i].Joint || !skinned && !f.s.Nodes[i].Scenery
		if !f.isBone[i] {
			continue
		}
		f.bones = append(f.bones, i)
		if above == None {
			f.roots = append(f.roots, i)
		} else {
			f.children[above] = append(f.children[above], i)
		}
	}
}

// weigh shares out the skin. Rigid meshes count for their bone only where nothing is skinned to
// bones, and a bare skeleton is taken to be skinned evenly.
func (f *finder) weigh() {
	total := 0.0
	for _, weightOf := range []func(node int) (bone int, weight float64){
		func(i int) (int, float64) { return i, f.s.Nodes[i].Skin.Weight },
		func(i int) (int, float64) { return f.parent[i], f.s.Nodes[i].Skin.Weight },
		func(i int) (int, float64) { return i, oneIf(!f.names[i].Has(controlWords...)) },
	} {
		for i := range f.s.Nodes {
			if bone, weight := weightOf(i); bone != None && f.isBone[bone] && !f.s.Nodes[i].Scenery {
				f.own[bone] += weight
				total += weight
			}
		}
		if total > 0 {
			break
		}
	}
	for _, i := range slices.Backward(f.bones) {
		if total > 0 {
			f.own[i] /= total
		}
		f.flesh[i] += f.own[i]
		if f.parent[i] != None {
			f.flesh[f.parent[i]] += f.flesh[i]
		}
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func (f *finder) measure() {
	box := anim.EmptyBox()
	for _, i := range slices.Backward(f.bones) {
		sum := f.head(i).Lerp(f.tail(i), 0.5)
		f.count[i] = 1
		if len(f.children[i]) == 0 {
			f.reach[i] = f.s.Length(i)
		}
		for _, child := range f.children[i] {
			f.reach[i] = max(f.reach[i], f.head(i).Dist(f.head(child))+f.reach[child])
			f.span[i] = max(f.span[i], f.head(i).Dist(f.head(child))+f.span[child])
			sum = sum.AddScaled(f.mass[child], float64(f.count[child]))
			f.count[i] += f.count[child]
		}
		f.mass[i] = sum.Scale(1 / float64(f.count[i]))
		if f.own[i] > 0 {
			box = f.grown(box, i)
		}
	}
	if !box.Empty() {
		f.ground, f.height = box.Min.Y, box.Max.Y-box.Min.Y
	}
}

// grown returns a box that also holds a bone and its skin.
func (f *finder) grown(box anim.Box, bone int) anim.Box {
	for _, p := range f.s.BodyPoints(bone) {
		box = box.With(f.s.RestWorld()[bone].Point(p))
	}
	return box.With(f.head(bone))
}

func (f *finder) head(bone int) anim.Vec3 { return f.s.RestWorld()[bone].T }

func (f *finder) tail(bone int) anim.Vec3 {
	return f.s.RestWorld()[bone].Point(f.s.Nodes[bone].Tail)
}

// across is how far a point lies to the left of the middle.
func (f *finder) across(p anim.Vec3) float64 { return p.Sub(f.Center).Dot(f.Left) }

func (f *finder) offCenter(p anim.Vec3) float64 { return math.Abs(f.across(p)) }

// role returns the node given a role, or None.
func (f *finder) role(name string) int {
	if node, ok := f.roles[name]; ok {
		return node
	}
	return None
}

// anyNamed reports whether any of some bones has one of some words in its name.
func (f *finder) anyNamed(bones []int, vocabulary []string) bool {
	return f.firstNamed(bones, vocabulary) >= 0
}

func (f *finder) firstNamed(bones []int, vocabulary []string) int {
	return slices.IndexFunc(bones, func(bone int) bool { return f.names[bone].Has(vocabulary...) })
}

// fleshy lists those of some bones that move skin, themselves or through their children.
func (f *finder) fleshy(bones []int) []int {
	return slices.DeleteFunc(slices.Clone(bones), func(bone int) bool { return f.flesh[bone] == 0 })
}
