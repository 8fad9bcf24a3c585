package speed

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"sinew/solver/testenv"
)

var (
	programFlag = flag.String("sinew", "", "the program to measure; by default it is built from this tree")
	keepFlag    = flag.String("keep", "", "a folder in which to leave the generated characters, for profiling")
)

// program returns the path of the headless program.
func program(b *testing.B) string {
	if *programFlag != "" {
		return *programFlag
	}
	return build(b, testenv.Repository())
}

// build compiles the headless program from a source tree.
func build(b *testing.B, tree string) string {
	path := filepath.Join(b.TempDir(), "sinew")
	command := exec.Command("go", "build", "-buildvcs=false", "-o", path, "./cmd/sinew")
	command.Dir, command.Env = tree, append(os.Environ(), "CGO_ENABLED=0")
	if output, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	return path
}

// cost is what one run took.
type cost struct {
	cpu, wall time.Duration
	megabytes float64
}

// least returns the lower of each figure, since noise only ever adds.
func (c cost) least(other cost) cost {
	if c == (cost{}) {
		return other
	}
	return cost{min(c.cpu, other.cpu), min(c.wall, other.wall), min(c.megabytes, other.megabytes)}
}

// measure runs a program. GNU time starts it, because Linux counts a parent's peak memory toward its child's.
func measure(b *testing.B, program string, args ...string) cost {
	b.Helper()
	var stderr bytes.Buffer
	command := exec.Command(testenv.Tool(b, "time"), append([]string{"-f", "%M", program}, args...)...)
	command.Stderr = &stderr
	start := time.Now()
	err := command.Run()
	wall, messages := time.Since(start), stderr.String()
	// A check that finds an error ends with 1 too, but not with a message in the program's name.
	if err != nil && (args[0] != "check" || strings.Contains(messages, "sinew: ")) {
		b.Fatalf("%v: %v\n%s", args, err, messages)
	}
	words := strings.Fields(messages)
	kibibytes, err := strconv.ParseFloat(words[len(words)-1], 64)
	if err != nil {
		b.Fatal(err)
	}
	return cost{command.ProcessState.UserTime() + command.ProcessState.SystemTime(), wall, kibibytes * 1024 / 1e6}
}
