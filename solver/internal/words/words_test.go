package words

import (
	"strings"
	"testing"
)

func TestNames(t *testing.T) {
	for _, c := range []struct {
		name, words, other string
		side               int
	}{
		{"mixamorig:LeftUpLeg", "left up leg", "mixamorig:RightUpLeg", 1},
		{"DEF-thigh.R.001_016", "def thigh r 001 016", "DEF-thigh.L.001_016", -1},
		{"IKBackLeg.L", "ik back leg l", "IKBackLeg.R", 1},
		{"ball_l_roll", "ball l roll", "ball_r_roll", 1},
		{"RIGHT ear", "right ear", "LEFT ear", -1},
		{"左足", "左 足", "右足", 1},
		{"collar", "collar", "collar", 0},
		{"", "", "", 0},
	} {
		split := Split(c.name)
		if got := strings.Join(split, " "); got != c.words || split.Side() != c.side || OtherSide(c.name) != c.other {
			t.Errorf("%q: words %q, side %d, other side %q", c.name, got, split.Side(), OtherSide(c.name))
		}
	}
}

func TestWordsMatchWhole(t *testing.T) {
	for name, want := range map[string]string{"Upper_Arm": "upperarm", "Ears": "ear", "forearm": "", "Beard": "",
		"detail": ""} {
		if got := Split(name).Which("upperarm", "ear", "tail"); got != want {
			t.Errorf("%q matches %q, want %q", name, got, want)
		}
	}
}
