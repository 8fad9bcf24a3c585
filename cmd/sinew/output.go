package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// stdout takes every result. It keeps the first failure to write, which then fails the command, so
// code that prints need not check. Only the main goroutine uses it.
var stdout = &checkedOutput{}

type checkedOutput struct{ err error }

func (o *checkedOutput) Write(text []byte) (int, error) {
	if o.err != nil {
		return 0, o.err
	}
	written, err := os.Stdout.Write(text)
	o.keep(err)
	return written, err
}

func (o *checkedOutput) keep(err error) { o.err = cmp.Or(o.err, err) }

// failure explains why a result was lost, or is nil.
func (o *checkedOutput) failure() error {
	if o.err == nil {
		return nil
	}
	cause := o.err
	if inPath, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = inPath.Err
	}
	return fmt.Errorf("cannot write to standard output: %w; send it somewhere else", cause)
}

// show prints a line of a command's result.
func show(format string, args ...any) { fmt.Fprintf(stdout, format+"\n", args...) }

// say prints a line of progress or advice, which is not a result.
func say(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

// printer is show, say, or something that keeps the lines for later.
type printer func(format string, args ...any)

func (p printer) all(lines []string) {
	for _, line := range lines {
		p("%s", line)
	}
}
