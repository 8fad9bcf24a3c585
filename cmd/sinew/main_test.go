package main

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain lets scripts run the test binary as sinew.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"sinew": main}) }

func TestAWrongCommandIsNamed(t *testing.T) {
	for args, want := range map[string]string{
		"bkae fox.glb -o out.glb": `no command "bkae"; did you mean "bake"?`,
		"chek":                    `did you mean "check"?`,
		"export fox.glb":          `choose from "window", "info", "bake"`,
		"help bkae":               `did you mean "bake"?`,
	} {
		code, stdout, stderr := callSinew(t, strings.Fields(args)...)
		if code != exitWrongCall || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit %d\n%s%s", args, code, stdout, stderr)
		}
	}
}

func TestFileScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/files", RequireExplicitExec: true})
}
