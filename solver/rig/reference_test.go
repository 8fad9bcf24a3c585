package rig

import (
	"flag"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/rig/internal/codec"
)

var update = flag.Bool("update", false, "rewrite the pages under docs/ that come from the declarations")

// TestGeneratedDocs keeps the reference page and the schema in step with the declarations.
func TestGeneratedDocs(t *testing.T) {
	for path, want := range map[string]string{"../../docs/reference/rig-fields.md": referencePage(),
		"../../docs/reference/rig.schema.json": string(Schema())} {
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("%s is out of date; run make docs", path)
		}
	}
}

func TestEveryFieldIsExplained(t *testing.T) {
	page := &reference{}
	page.write()
	for _, part := range page.parts {
		for _, m := range codec.Members(part) {
			if !strings.HasSuffix(m.Help, ".") {
				t.Errorf("%s.%s has no sentence of help", part.Name(), m.Name)
			}
			for condition := range strings.SplitSeq(m.When, ";") {
				name, _, _ := strings.Cut(strings.TrimPrefix(condition, "!"), "=")
				if name != "" && name != "target_space" && codec.FindMember(part, name) == nil {
					t.Errorf("%s.%s depends on %q, which is no field", part.Name(), m.Name, name)
				}
			}
		}
	}
}

func referencePage() string {
	page := &reference{}
	page.write()
	return page.String()
}

type reference struct {
	strings.Builder
	parts []reflect.Type // written, or linked to and waiting
}

func (r *reference) write() {
	r.WriteString("# Rig reference\n\nEvery field of the [rig file](rig-file.md). `make docs` writes this page from " +
		"the declarations in `solver/rig`.\n\n" +
		"A *number* may be a constant, a list with a value for each bone, a [falloff](#falloff) or a property. A " +
		"*constant* is only that.\n\n## The file\n")
	r.parts = []reflect.Type{reflect.TypeFor[Rig](), reflect.TypeFor[Common](), reflect.TypeFor[Falloff]()}
	for i := 0; i < len(r.parts); i++ {
		if part := r.parts[i]; part != reflect.TypeFor[Common]() {
			fmt.Fprintf(r, "\n### %s\n", part.Name())
			r.table(codec.Members(part))
		} else {
			r.link(reflect.TypeFor[ClipInfluence]())
			r.link(reflect.TypeFor[Override]())
		}
	}
	r.WriteString("\n## Constraint\n\nEach has a `type`, the fields of that type, and these:\n")
	common := codec.Members(reflect.TypeFor[Common]())
	r.table(common)
	for i, t := range types {
		if i == 0 || t.Category != types[i-1].Category {
			fmt.Fprintf(r, "\n## %s\n", t.Category)
		}
		fmt.Fprintf(r, "\n### `%s`\n\n%s\n", t.Name, t.Help)
		known := len(r.parts)
		r.table(codec.Members(t.fields)[len(common):])
		for _, part := range r.parts[known:] {
			fmt.Fprintf(r, "\n#### %s\n", part.Name())
			r.table(codec.Members(part))
		}
		r.parts = append(r.parts, t.fields)
	}
}

func (r *reference) table(members []*codec.Member) {
	r.WriteString("\n| Field | Value | Default | Meaning |\n| --- | --- | --- | --- |\n")
	for _, m := range members {
		fmt.Fprintf(r, "| `%s` | %s | %s | %s |\n", m.Name, r.kind(m, m.Type), defaultText(m), m.Help)
	}
}

func (r *reference) link(part reflect.Type) string {
	if part != reflect.TypeFor[Constraint]() && !slices.Contains(r.parts, part) {
		r.parts = append(r.parts, part)
	}
	return fmt.Sprintf("[%s](#%s)", part.Name(), strings.ToLower(part.Name()))
}

func (r *reference) kind(m *codec.Member, t reflect.Type) string {
	switch {
	case t.Kind() == reflect.Pointer:
		return r.kind(m, t.Elem())
	case m.Choices != nil:
		return "`" + strings.Join(m.Choices, "`, `") + "`"
	case t == reflect.TypeFor[Number]():
		return "number" + bounds(m)
	case t == reflect.TypeFor[anim.Vec3]():
		return "[x, y, z]" + bounds(m)
	case t == reflect.TypeFor[Target]():
		return "a node, or one for each bone"
	case t == reflect.TypeFor[[]Property]():
		return "constants, by name"
	case m.Keyed:
		return r.link(t.Elem()) + ", by name"
	case t.Kind() == reflect.Slice:
		return "list: " + r.kind(m, t.Elem())
	case codec.IsPart(t) || t == reflect.TypeFor[Constraint]():
		return r.link(t)
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.Int:
		return "integer" + bounds(m)
	case t.Kind() == reflect.Float64:
		return "constant" + bounds(m)
	case m.Refers != "":
		return "a " + string(m.Refers)
	}
	return "text"
}

func bounds(m *codec.Member) (text string) {
	switch {
	case !math.IsInf(m.Max, 0):
		text = fmt.Sprintf(", %g to %g", m.Min, m.Max)
	case !math.IsInf(m.Min, 0):
		text = fmt.Sprintf(", from %g", m.Min)
	}
	if m.Unit != "" {
		text += " (" + m.Unit + ")"
	}
	return text
}

func defaultText(m *codec.Member) string {
	switch kind := m.Type.Kind(); {
	case m.Required:
		return "needed"
	case m.Default != "":
		return "`" + m.Default + "`"
	case kind == reflect.Bool:
		return "`false`"
	case kind == reflect.Int || kind == reflect.Float64 || m.Type == reflect.TypeFor[Number]():
		return "`0`"
	case m.Type == reflect.TypeFor[anim.Vec3]():
		return "`[0,0,0]`"
	}
	return ""
}
