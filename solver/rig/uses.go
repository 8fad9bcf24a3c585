package rig

import (
	"reflect"
	"slices"

	"sinew/solver/rig/internal/codec"
	"sinew/solver/wildcard"
)

// Use is one place where a rig names something.
type Use struct {
	Kind Reference
	Path string  // in the file, such as "stacks[0].bones[2]"
	Name *string // the name, which may be changed through this
	// Pattern is set if the name may stand for any number of things, which only a bake looks for.
	Pattern bool
}

// Uses lists every place where the rig names a node, clip, property or collider.
func (r *Rig) Uses() []Use { return usesIn(reflect.ValueOf(r)) }

// Uses is [Rig.Uses] for one stack.
func (s *Stack) Uses() []Use { return usesIn(reflect.ValueOf(s)) }

func usesIn(root reflect.Value) []Use {
	var uses []Use
	add := func(m *codec.Member, kind Reference, path string, name *string) {
		if *name != "" {
			uses = append(uses, Use{kind, path, name, m.Patterns && wildcard.IsPattern(*name)})
		}
	}
	codec.Visit(root, "", func(part reflect.Value, path string) {
		for _, m := range codec.Members(part.Type()) {
			value := reflect.Indirect(m.In(part))
			switch {
			case !value.IsValid():
			case value.Type() == reflect.TypeFor[Number]():
				if n := value.Addr().Interface().(*Number); n.Property != "" {
					add(m, RefersToProperty, codec.Join(path, m.Name), &n.Property)
				}
			case m.Refers == "":
			case value.Kind() == reflect.String:
				add(m, m.Refers, codec.Join(path, m.Name), value.Addr().Interface().(*string))
			default:
				for i := range value.Len() {
					at := codec.Join(path, m.Name)
					if value.Len() > 1 || value.Type() != reflect.TypeFor[Target]() {
						at = codec.Indexed(at, i)
					}
					add(m, m.Refers, at, value.Index(i).Addr().Interface().(*string))
				}
			}
		}
	})
	return uses
}

// Rename changes every use of a name. It does not rename the thing itself.
func (r *Rig) Rename(kind Reference, from, to string) {
	for _, use := range r.Uses() {
		if use.Kind == kind && *use.Name == from {
			*use.Name = to
		}
	}
}

// Forget takes every use of a node, clip or collider out of the rig. A part that means nothing
// without it goes too, such as a collider without its bone or a mix without clips. A constraint
// stays, and names nothing; a spring that loses the last of its chosen colliders stops colliding.
func (r *Rig) Forget(kind Reference, name string) {
	var emptied []string
	switch kind {
	case RefersToNode:
		r.forgetNode(name)
	case RefersToClip:
		emptied = r.dropMixesOf(name)
	case RefersToCollider:
		r.stopCollidingWith(name)
	case RefersToProperty:
	}
	codec.Visit(reflect.ValueOf(r), "", func(part reflect.Value, _ string) {
		forgetIn(part, kind, name)
		if c, ok := part.Addr().Interface().(Constraint); ok && SimulationOf(c) != nil {
			overrides := &SimulationOf(c).Overrides
			*overrides = slices.DeleteFunc(*overrides, func(o Override) bool {
				return kind == RefersToClip && slices.Equal(o.Clips, []string{name})
			})
		}
	})
	r.Rename(kind, name, "")
	for _, mix := range emptied {
		r.Forget(RefersToClip, mix)
	}
}

func (r *Rig) forgetNode(name string) {
	r.Stacks = slices.DeleteFunc(r.Stacks, func(s Stack) bool { return slices.Equal(s.Bones, []string{name}) })
	for i := range r.Stacks {
		if bones := r.Stacks[i].Bones; slices.Contains(bones, name) {
			r.Stacks[i].SetBones(slices.DeleteFunc(slices.Clone(bones), func(bone string) bool { return bone == name }))
		}
	}
	before := r.Colliders
	r.Colliders = slices.DeleteFunc(slices.Clone(before), func(c Collider) bool { return c.Bone == name })
	for _, old := range before {
		if old.Name != "" && !slices.ContainsFunc(r.Colliders, func(c Collider) bool { return c.Name == old.Name }) {
			r.Forget(RefersToCollider, old.Name)
		}
	}
}

// dropMixesOf removes the mixes that play nothing but one clip, and returns their names.
func (r *Rig) dropMixesOf(clip string) (emptied []string) {
	r.Mixes = slices.DeleteFunc(r.Mixes, func(mix Mix) bool {
		clips := slices.DeleteFunc(usesIn(reflect.ValueOf(&mix)), func(use Use) bool {
			return use.Kind != RefersToClip
		})
		if len(clips) == 0 || slices.ContainsFunc(clips, func(use Use) bool { return *use.Name != clip }) {
			return false
		}
		emptied = append(emptied, mix.Name)
		return true
	})
	return emptied
}

// stopCollidingWith turns off the constraints that chose only one collider, since an empty list means them all.
func (r *Rig) stopCollidingWith(collider string) {
	for _, stack := range r.Stacks {
		for _, c := range stack.Constraints {
			if choice, ok := CollidersOf(c); ok && len(*choice.Only) > 0 {
				*choice.Collide = *choice.Collide &&
					slices.ContainsFunc(*choice.Only, func(name string) bool { return name != collider })
			}
		}
	}
}

// forgetIn drops from a part's lists the name itself, and the elements that require it.
func forgetIn(part reflect.Value, kind Reference, name string) {
	for _, m := range codec.Members(part.Type()) {
		switch value := m.In(part); {
		case m.Refers == kind && m.Type == reflect.TypeFor[[]string]():
			names := value.Addr().Interface().(*[]string)
			*names = slices.DeleteFunc(*names, func(other string) bool { return other == name })
		case codec.IsList(m.Type) && codec.IsPart(m.Type.Elem()):
			kept := reflect.Zero(m.Type)
			for i := range value.Len() {
				if !requires(value.Index(i), kind, name) {
					kept = reflect.Append(kept, value.Index(i))
				}
			}
			value.Set(kept)
		}
	}
}

func requires(part reflect.Value, kind Reference, name string) bool {
	for _, m := range codec.Members(part.Type()) {
		if m.Required && m.Refers == kind && m.Type.Kind() == reflect.String && m.In(part).String() == name {
			return true
		}
	}
	return false
}
