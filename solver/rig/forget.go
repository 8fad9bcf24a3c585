package rig

import (
	"reflect"
	"slices"
)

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
	visit(reflect.ValueOf(r), "", func(part reflect.Value, _ string) { forgetIn(part, kind, name) })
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
		clips := slices.DeleteFunc(usesIn(reflect.ValueOf(&mix)), func(use Use) bool { return use.Kind != RefersToClip })
		if len(clips) == 0 || slices.ContainsFunc(clips, func(use Use) bool { return *use.Name != clip }) {
			return false
		}
		emptied = append(emptied, mix.Name)
		return true
	})
	return emptied
}

// stopCollidingWith turns off the springs that chose only one collider, since an empty list means them all.
func (r *Rig) stopCollidingWith(collider string) {
	for _, stack := range r.Stacks {
		for _, c := range stack.Constraints {
			if spring, ok := c.(*Spring); ok && len(spring.Colliders) > 0 {
				spring.Collide = spring.Collide && slices.ContainsFunc(spring.Colliders, func(name string) bool { return name != collider })
			}
		}
	}
}

// forgetIn drops from a part's lists the name itself, and the elements that require it.
func forgetIn(part reflect.Value, kind Reference, name string) {
	for _, m := range membersOf(part.Type()) {
		switch value := m.in(part); {
		case m.Refers == kind && m.typ == reflect.TypeFor[[]string]():
			names := value.Addr().Interface().(*[]string)
			*names = slices.DeleteFunc(*names, func(other string) bool { return other == name })
		case isList(m.typ) && m.typ.Elem() != constraintType:
			kept := reflect.Zero(m.typ)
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
	for _, m := range membersOf(part.Type()) {
		if m.Required && m.Refers == kind && m.typ.Kind() == reflect.String && m.in(part).String() == name {
			return true
		}
	}
	return false
}
