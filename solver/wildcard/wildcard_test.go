package wildcard

import "testing"

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, name string
		want          bool
	}{
		{"walk*", "Walk_Back", true},
		{"walk*", "Sleepwalk", false},
		{"*.fbx", "Hero.FBX", true},
		{"tail_?", "tail_10", false},
		{"tail_[1-3]", "tail_2", true},
		{"tail_[!1-3]", "tail_2", false},
		{"*run", `moves/fast\run`, true},
		{`a\*`, `a\b`, true},
		{"[*]*", "*best", true},
		{"jump[", "jump[", false},
		{"髪?", "髪1", true},
	} {
		if got := Match(c.pattern, c.name); got != c.want {
			t.Errorf("%q on %q gives %v", c.pattern, c.name, got)
		}
	}
}
