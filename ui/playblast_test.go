package ui

import (
	"bytes"
	"image/gif"
	"os"
	"path/filepath"
	"testing"

	"sinew/ui/internal/platform"
)

func TestAPlayblastIsOnePassOfTheLoop(t *testing.T) {
	u := openAsItIs(t, "demo")
	folder := t.TempDir()
	u.Resize(900, 500, 0.75) // a software renderer is slow at high quality
	u.Key("Right")
	u.menu("Playblast…")
	u.Do(func() { u.viewport.Recorder.Size = 0 })
	u.Fill("Playblast/Output", filepath.Join(folder, "missing", "run.gif"))
	u.Sees("create its folder first")
	u.Fill("Playblast/Output", filepath.Join(folder, "run.gif"))
	u.Snap("playblast")
	u.Click("Playblast/Record")
	u.Sees("Wrote")

	data, _ := os.ReadFile(filepath.Join(folder, "run.gif"))
	movie, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	hundredths := 0
	for _, delay := range movie.Delay {
		hundredths += delay
	}
	if len(movie.Image) != 18 || hundredths != 60 || movie.LoopCount != 0 || movie.Image[9].Rect.Dx() < 30 {
		t.Errorf("the 0.6 s loop has %d frames in %d hundredths", len(movie.Image), hundredths)
	}
	u.Frames(2)
	if u.Doc.Playback.Frame() != 1 || u.Has("Playblast/Cancel") {
		t.Error("the window is not as it was")
	}

	u.Click("Clips/Idle")
	u.menu("Playblast…")
	u.Click("Playblast/Format", "Format/Numbered PNG files", "Playblast/Record")
	u.Until("some frames", func() bool { return u.viewport.Recorder.Taken > 3 })
	u.Click("Playblast/Cancel")
	u.Until("the cancelled frames to go", func() bool {
		files, _ := os.ReadDir(folder)
		return len(files) == 1
	})
	u.Do(u.Toasts.Clear)
	if u.Rest() != platform.Forever {
		t.Errorf("the window still wants a frame in %v", u.Rest())
	}
}
