package codec

import (
	"reflect"
	"strconv"
)

// Unshare replaces everything that v's exported fields point to with copies.
func Unshare(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				Unshare(field)
			}
		}
	case reflect.Slice:
		if v.Len() == 0 {
			v.SetZero()
			return
		}
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			Unshare(v.Index(i))
		}
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			return
		}
		pointee := v.Elem()
		if v.Kind() == reflect.Interface {
			pointee = pointee.Elem()
		}
		fresh := reflect.New(pointee.Type())
		fresh.Elem().Set(pointee)
		Unshare(fresh.Elem())
		v.Set(fresh)
	}
}

// Same reports whether two values' exported fields are equal. An empty list equals a nil one.
func Same(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Struct:
		for i := range a.NumField() {
			if field := a.Field(i); field.CanInterface() && !Same(field, b.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Slice:
		if a.Len() != b.Len() {
			return false
		}
		for i := range a.Len() {
			if !Same(a.Index(i), b.Index(i)) {
				return false
			}
		}
		return true
	case reflect.Pointer, reflect.Interface:
		if a.IsNil() || b.IsNil() {
			return a.IsNil() == b.IsNil()
		}
		return a.Elem().Type() == b.Elem().Type() && Same(a.Elem(), b.Elem())
	}
	return a.Equal(b)
}

// Visit calls back with every part under v, v first, and its path in the file.
func Visit(v reflect.Value, path string, each func(part reflect.Value, path string)) {
	if v.Kind() == reflect.Interface || v.Kind() == reflect.Pointer {
		if !v.IsNil() {
			Visit(v.Elem(), path, each)
		}
		return
	}
	each(v, path)
	for _, m := range Members(v.Type()) {
		value := m.In(v)
		switch {
		case IsList(m.Type):
			for i := range value.Len() {
				element := value.Index(i)
				if m.Keyed {
					Visit(element, Join(Join(path, m.Name), element.Field(0).String()), each)
				} else {
					Visit(element, Indexed(Join(path, m.Name), i), each)
				}
			}
		case IsPart(m.Type), m.Type.Kind() == reflect.Pointer && IsPart(m.Type.Elem()):
			Visit(value, Join(path, m.Name), each)
		}
	}
}

// Join returns the path of a member of the part at a path.
func Join(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}

// Indexed returns the path of an element of the list at a path.
func Indexed(path string, index int) string { return path + "[" + strconv.Itoa(index) + "]" }
