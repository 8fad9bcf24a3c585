package textfile

import (
	"strings"
	"testing"
)

func TestAByteOrderMarkIsHonoured(t *testing.T) {
	for _, data := range []string{
		"a尻", "\ufeffa尻", "\xff\xfea\x00\x3b\x5c", "\xfe\xff\x00a\x5c\x3b", "a尻\x1a", "a尻\x00\x00",
	} {
		if text, err := Decode([]byte(data)); err != nil || string(text) != "a尻" {
			t.Errorf("%q reads as %q: %v", data, text, err)
		}
	}
}

func TestOtherEncodingsAreRefusedWithThePlace(t *testing.T) {
	for name, c := range map[string]struct {
		data         string
		line, column int
	}{
		"Shift-JIS":           {"{\r\n\"é\x90\x4b\x94\xf6\"}", 2, 3},
		"Windows-1252":        {strings.Repeat("line\n", 5000) + "caf\xe9 ", 5001, 4},
		"after a UTF-8 mark":  {"\ufeffcaf\xe9 ", 1, 4},
		"UTF-16 with no mark": {"{\x00}\x00", 1, 2},
		"cut short":           {"ab\xe5\xb0", 1, 3},
	} {
		_, err := Decode([]byte(c.data))
		if err == nil || err.Line != c.line || err.Column != c.column || !strings.Contains(err.Message, "as UTF-8") {
			t.Errorf("%s: got %#v", name, err)
		}
	}
}
