package jsontree

import (
	"slices"
	"strconv"
	"strings"
)

// A path is member names joined by "/", where "*" stands for every element or member.

// Each calls visit on every value at a path.
func (v Value) Each(path string, visit func(Value)) {
	v.Find(path, func(found Value) bool {
		visit(found)
		return false
	})
}

// Find returns the place of the first value at a path that matches, as "nodes[3].mesh".
func (v Value) Find(path string, match func(Value) bool) (place string, found bool) {
	place, found = v.search(strings.Split(path, "/"), match)
	return strings.TrimPrefix(place, "."), found
}

func (v Value) search(steps []string, match func(Value) bool) (string, bool) {
	if len(steps) == 0 {
		return "", match(v)
	}
	first, end := v.selected(steps[0])
	for i, item := range v.items()[first:end] {
		if place, found := item.search(steps[1:], match); found {
			if v.IsArray() {
				return "[" + strconv.Itoa(first+i) + "]" + place, true
			}
			return "." + item.key + place, true
		}
	}
	return "", false
}

// selected returns the range of items that one step of a path picks.
func (v Value) selected(step string) (first, end int) {
	if step == "*" {
		return 0, len(v.items())
	}
	if i := v.find(step); i >= 0 {
		return i, i + 1
	}
	return 0, 0
}

// Rewrite returns the tree with every value at a path edited. An absent result removes the value.
// What does not change is shared, not copied.
func (v Value) Rewrite(path string, edit func(Value) Value) Value {
	return v.rewrite(strings.Split(path, "/"), edit)
}

func (v Value) rewrite(steps []string, edit func(Value) Value) Value {
	if len(steps) == 0 {
		return edit(v)
	}
	items, copied := v.items(), false
	first, end := v.selected(steps[0])
	for i := first; i < end; i++ {
		edited := items[i].rewrite(steps[1:], edit)
		if edited.same(items[i]) {
			continue
		}
		if !copied {
			items, copied = slices.Clone(items), true
		}
		items[i] = edited.As(items[i].key)
	}
	if !copied {
		return v
	}
	return container(v.first, slices.DeleteFunc(items, isAbsent)).As(v.key)
}

// Descendants visits every object or array that has a key and is not empty, at any depth,
// except inside members named skip.
func (v Value) Descendants(key, skip string, visit func(Value)) {
	for _, item := range v.items() {
		if len(item.items()) > 0 && item.key != skip {
			if item.key == key {
				visit(item)
			}
			item.Descendants(key, skip, visit)
		}
	}
}

// Scalars visits every number, string and literal inside the value, with the name of the nearest
// member that holds it.
func (v Value) Scalars(visit func(key string, scalar Value)) {
	for _, item := range v.items() {
		if v.IsArray() {
			item.key = v.key
		}
		if item.isContainer() {
			item.Scalars(visit)
		} else {
			visit(item.key, item)
		}
	}
}
