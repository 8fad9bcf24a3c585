package jsontext

import (
	"strings"
	"testing"
)

func TestEveryValueCountsTowardTheLimit(t *testing.T) {
	for item, values := range map[string]int{`0`: 1, `[]`: 1, `[[0]]`: 3, `{"a": {"b": "],"}}`: 3, `[/* , */ 1, 2,]`: 3} {
		fitting := "[" + strings.Repeat(item+",", (maxValues-1)/values)
		if err := (&Document{text: []byte(fitting + "]")}).checkShape(); err != nil {
			t.Errorf("a million values in %s: %v", item, err)
		}
		if _, err := Parse([]byte(fitting + "0]")); err == nil || !strings.Contains(err.Error(), "limit of 1000000") {
			t.Errorf("one more than a million in %s: got %v", item, err)
		}
	}
}
