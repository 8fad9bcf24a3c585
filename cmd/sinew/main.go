// Sinew previews rigs on glTF characters, and bakes them to few, verified keyframes.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"sinew/assets"
	"sinew/solver/parallel"
	"sinew/solver/suggest"
)

// The exit codes, beside 0.
const (
	exitFailure   = 1
	exitWrongCall = 2
)

// version is set by the linker for a release.
var version = ""

// command is a subcommand: a struct of kong flags that can run.
type command interface {
	Run(ctx context.Context) error
}

// subcommand is a command's entry in the help.
type subcommand struct {
	order      int // its place in the list
	name, help string
	command    command
	tags       []string // kong's, such as default:"withargs"
	draws      bool     // needs the program's first thread
}

// subcommands is filled by each command's own file.
var subcommands []subcommand

// wrongCall is an error in how a command was called, which parsing could not see.
type wrongCall struct{ error }

func (w wrongCall) Unwrap() error { return w.error }

// errReported fails a command that has already said why.
var errReported = errors.New("already reported")

func main() {
	// Go collects whenever its heap has doubled, a tenth of a small bake's time. These pages are never touched.
	ballast := make([]byte, 32<<20)
	code := run(os.Args[1:])
	runtime.KeepAlive(ballast)
	os.Exit(code)
}

// run carries out a command line, and returns the exit code.
func run(args []string) int {
	args = spelledAsFlags(args)
	stdout.err = nil
	// Go's own exit code for a panic would say that the call was wrong.
	err := parallel.Guard(func() error { return dispatch(args) })
	if lost := stdout.failure(); lost != nil {
		if !errors.Is(err, stdout.err) {
			exitCode(err, args)
		}
		err = lost
	}
	return exitCode(err, args)
}

// versionFlag is kong's own, but for noticing that the version could not be written.
type versionFlag bool

func (versionFlag) BeforeReset(app *kong.Kong) error {
	show("sinew %s", buildVersion())
	if stdout.err == nil {
		app.Exit(0)
	}
	return stdout.err
}

// printHelp leaves kong the real standard output, whose width it measures.
func printHelp(options kong.HelpOptions, parsed *kong.Context) error {
	stdout.keep(kong.DefaultHelpPrinter(options, parsed))
	return stdout.err
}

func dispatch(args []string) error {
	var global struct {
		Version versionFlag `help:"Print the version."`
	}
	options := []kong.Option{
		kong.Name("sinew"),
		kong.Description("Preview constraint stacks, springs and cloth on a rigged glTF model, and bake them to few, " +
			"verified keyframes.\n\n" +
			"With no command it opens the window. MODEL is a .glb, .gltf, .vrm, .vrma, .fbx or .bvh, " +
			"or the word demo."),
		kong.Help(printHelp),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	}
	slices.SortFunc(subcommands, func(a, b subcommand) int { return a.order - b.order })
	commands := reachable(args)
	if !slices.ContainsFunc(commands, func(s subcommand) bool { return s.draws }) {
		runtime.UnlockOSThread() // the window's packages lock it, and a locked goroutine is slow to wake
	}
	for _, s := range commands {
		options = append(options, kong.DynamicCommand(s.name, s.help, "", s.command, s.tags...))
	}
	if err := misspeltCommand(args); err != nil {
		return wrongCall{err}
	}
	parsed, err := kong.Must(&global, options...).Parse(args)
	if err != nil {
		return wrongCall{err}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends it at once
	parsed.BindTo(ctx, (*context.Context)(nil))
	return parsed.Run()
}

// reachable returns the command that the first word names, or else all, since kong reads every flag that it is given.
func reachable(args []string) []subcommand {
	named := func(s subcommand) bool { return len(args) > 0 && s.name == args[0] }
	if i := slices.IndexFunc(subcommands, named); i >= 0 {
		return subcommands[i : i+1]
	}
	return subcommands
}

func commandNames() (names []string) {
	for _, s := range subcommands {
		names = append(names, s.name)
	}
	return names
}

// spelledAsFlags turns "help [COMMAND]" and "version" into their flags.
func spelledAsFlags(args []string) []string {
	if len(args) > 0 && (args[0] == "help" || args[0] == "version") {
		return slices.Concat(args[1:], []string{"--" + args[0]})
	}
	return args
}

// misspeltCommand refuses a first word that is no command, and that the window could not open either.
func misspeltCommand(args []string) error {
	if len(args) == 0 {
		return nil
	}
	word, known := args[0], append(commandNames(), assets.DemoPath)
	_, err := os.Stat(word)
	if err == nil || strings.HasPrefix(word, "-") || strings.ContainsAny(word, `./\`) || slices.Contains(known, word) {
		return nil
	}
	_, near := suggest.Closest(word, known)
	if !near && (len(args) == 1 || strings.HasPrefix(args[1], "-")) {
		return nil // a model without its extension, more likely
	}
	return fmt.Errorf("there is no command %q; %s", word, suggest.Hint(word, known))
}

// exitCode prints an error, if there is one.
func exitCode(err error, args []string) int {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errReported):
		return exitFailure
	case errors.Is(err, context.Canceled):
		say("sinew: interrupted")
		return exitFailure
	}
	say("sinew: %v", err)
	if _, wrong := errors.AsType[wrongCall](err); !wrong {
		return exitFailure
	}
	if len(args) > 0 && slices.Contains(commandNames(), args[0]) {
		say("See sinew %s --help.", args[0])
	} else {
		say("See sinew --help.")
	}
	return exitWrongCall
}

func buildVersion() string {
	info, ok := debug.ReadBuildInfo()
	if version == "" && ok && info.Main.Version != "(devel)" && info.Main.Version != "" {
		return info.Main.Version
	}
	if version == "" {
		return "0.1.0-dev"
	}
	return version
}
