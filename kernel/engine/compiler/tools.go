package compiler

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// runCompiler compiles sources as the package with the given import path.
func (b Builder) runCompiler(ctx context.Context, scratch, path, config, out string, sources ...string) error {
	args := []string{
		"-o", out, "-p", path, "-lang", language, "-complete", "-nolocalimports", "-dwarf=false",
		"-c", strconv.Itoa(b.Threads), "-trimpath", scratch, "-importcfg", config, "-pack",
	}
	for i, source := range sources {
		file := filepath.Join(scratch, fmt.Sprintf("cells%d.go", i))
		if err := b.WriteFile(file, []byte(source)); err != nil {
			return err
		}
		args = append(args, file)
	}
	return b.Run(ctx, "compile", args...)
}

// runLinker links a main package as the file "out" of scratch.
func (b Builder) runLinker(ctx context.Context, scratch, config, archive string) error {
	args := []string{"-o", filepath.Join(scratch, "out"), "-importcfg", config, "-s", "-w"}
	if b.Target == Browser {
		args = append(args, BrowserBuildMode)
	} else if b.Target.Arch == "amd64" {
		// Otherwise a loop's place in the processor's cache lines, and so its speed, moves with unrelated code.
		args = append(args, "-funcalign", "64")
	}
	err := b.Run(ctx, "link", append(args, archive)...)
	// A huge constant value passes the compiler, and only the linker has to write it out.
	if err != nil && regexp.MustCompile(`file too large|too much data`).MatchString(err.Error()) {
		return tooLarge()
	}
	return err
}

func tooLarge() error {
	return worker.Fail(event.Limit, locale.F("this code is too large to compile", "这段代码过于庞大，无法编译"))
}

// blameCell turns the compiler's objection to a cell into that cell's failure.
// The type checker has passed the code, but the compiler has limits of its own.
func blameCell(err error) error {
	if err == nil {
		return nil
	}
	if m := regexp.MustCompile(`(?m)^(.*\.cell):(\d+)(?::\d+)?: (.*?)(?:: exit status \d+)?$`).FindStringSubmatch(err.Error()); m != nil {
		line, _ := strconv.Atoi(m[2])
		place, _ := event.PlaceIn(m[1], line)
		return &event.Failure{Cause: event.Compile, Problem: event.Problem{Place: place, Message: locale.Same(m[3])}}
	}
	if regexp.MustCompile(`out of memory|cannot allocate memory|file too large|signal: killed`).MatchString(err.Error()) {
		return tooLarge()
	}
	return err
}
