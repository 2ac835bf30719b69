// Labbook is a course in computational intelligence that you run.
//
// Each command has a file of its own, holding a struct with its arguments and
// a method Run(*app) error. Help is written in the tags help and zh.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/labbook/labbook/kernel/locale"
)

// commands is the grammar of the command line.
type commands struct {
	globals
}

// Exit statuses other than success.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusInterrupted = 130
)

// exitStatus ends a command that has already said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	os.Exit(execute(os.Args[1:], os.Stdout, os.Stderr))
}

// execute runs one command line and returns its exit status.
func execute(args []string, stdout, stderr io.Writer) int {
	var cli commands
	lang := language(args)
	ctx, err := newParser(&cli, lang, stdout).Parse(args)
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if err != nil {
		_, _ = fmt.Fprintf(stderr, "labbook: %s\n", usageError(err).In(lang))
		return statusUsage
	}
	cli.Lang = lang
	err = ctx.Run(&app{globals: cli.globals, stdout: stdout, stderr: stderr})
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if err != nil {
		_, _ = fmt.Fprintf(stderr, "labbook: %s\n", strings.TrimSpace(locale.Of(err).In(lang)))
		return statusFailed
	}
	return 0
}

func newParser(cli *commands, lang locale.Lang, stdout io.Writer) *kong.Kong {
	return kong.Must(cli, kong.Name("labbook"), kong.NoDefaultHelp(), kong.Bind(lang), kong.Writers(stdout, io.Discard))
}
