package app_test

import (
	"fmt"
	"testing"

	"sinew/app"
)

func TestOnlyAChannelThatEndsElsewhereJumpsAtTheLoop(t *testing.T) {
	for end, want := range map[string]bool{"10.123456789": false, "30": true} {
		d, _ := openFox(t, fmt.Sprintf(`{"version": 1, "clips": [{"clip": "Run", "tracks": [{"node": "tail_8", "keys": [
			{"time": 0, "rotation": [0, 0, 10.123456789]}, {"time": 0.1}, {"time": 0.2, "rotation": [0, 0, %s]}]}]}]}`,
			end))
		must(t, d.Playback.FindClip("Run"))
		if got := d.Keys.JumpsAtLoop(app.Channel{Name: "tail_8"}); got != want {
			t.Errorf("with the last key at %s°, it jumps: %t", end, got)
		}
	}
}
