package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestCastScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/cast", RequireExplicitExec: true})
}

func TestABatchOfThirtyGoesOnPastADamagedFile(t *testing.T) {
	bakeFolder(t)
	fox, err := os.ReadFile("fox.glb")
	err = errors.Join(err, os.Mkdir("cast", 0o700))
	var models []string
	for i := range 30 {
		models = append(models, filepath.Join("cast", fmt.Sprintf("fox%02d.glb", i)))
		err = errors.Join(err, os.WriteFile(models[i], fox, 0o600))
	}
	damaged := models[11]
	if err := errors.Join(err, os.Truncate(damaged, int64(len(fox)/2))); err != nil {
		t.Fatal(err)
	}
	flags := []string{"--rig", "fox.rig.json", "--frames", "0:2"}
	code, stdout, stderr := callBake(t, append(flags, "cast/*.glb", "-o", "out/", "--report", "report.json")...)
	written, _ := filepath.Glob("out/*")
	if code != exitFailure || len(written) != 29 || !strings.HasSuffix(stdout, "Baked 29 of 30 models into out.\n") ||
		!strings.HasSuffix(stderr, "1 of 30 models failed:\n    "+damaged+"\n") {
		t.Fatalf("exit %d, and %d files\n%s%s", code, len(written), stdout, stderr)
	}
	var report castReport[bakedModel]
	text, err := os.ReadFile("report.json")
	if err := errors.Join(err, json.Unmarshal(text, &report)); err != nil || len(report.Models) != 30 ||
		!slices.Equal(report.Failed, []string{damaged}) {
		t.Fatalf("%v\n%s", err, text)
	}
	callBake(t, append(flags, "fox.glb", "-o", "alone.glb")...)
	alone, _ := os.ReadFile("alone.glb")
	for i, entry := range report.Models {
		if fails := models[i] == damaged; entry.Model != models[i] || (entry.Error != nil) != fails ||
			(entry.Report == nil) != fails {
			t.Errorf("entry %d is %+v", i, entry)
		}
		for _, file := range entry.Files {
			if data, err := os.ReadFile(file); err != nil || !bytes.Equal(data, alone) {
				t.Errorf("%s is not what the model gives alone: %v", file, err)
			}
		}
	}
}
