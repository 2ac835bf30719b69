package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/labbook/labbook/kernel/engine/browser"
	"github.com/labbook/labbook/kernel/engine/compiler"
	"github.com/labbook/labbook/tools/site/enginefiles"
)

const kernelPackage = "./tools/site/kernel"

// seldomRun is compiled without inlining, since the first cell waits for its bytes and hardly for its speed.
var seldomRun = []string{
	"./tools/export/...", "./kernel/course/grade/relation", "./kernel/course/project", "./kernel/engine/program/advice", "./kernel/render/terminal",
	"archive/...", "crypto/...", "encoding/xml", "go/build/...", "go/doc/...", "go/printer", "image/...", "math/big", "net/...", "regexp/syntax", "text/...",
	"go.yaml.in/...", "golang.org/x/image/...", "golang.org/x/text/...",
}

// programs is the part of a site that is the same for every course.
type programs struct {
	kernel   []byte // gzipped
	goScript []byte // what Go's runtime needs of JavaScript, from the Go that built the kernel
	engine   folder
	onDemand []string // the engine's files that are fetched only when a cell needs them
	notices  []byte
}

func buildPrograms(ctx context.Context) (programs, error) {
	kernel, goScript, err := buildKernel(ctx)
	if err != nil {
		return programs{}, err
	}
	p := programs{kernel: kernel, goScript: goScript, engine: folder{}}
	built, err := enginefiles.Build(ctx)
	if err != nil {
		return p, err
	}
	for _, f := range built {
		if f.Name == enginefiles.NoticesFile {
			p.notices = f.Data
			continue
		}
		if p.engine[f.Name] = f.Data; f.Part == string(browser.MNIST) {
			p.onDemand = append(p.onDemand, f.Name)
		}
	}
	return p, nil
}

func buildKernel(ctx context.Context) (packed, goScript []byte, err error) {
	scratch, err := os.MkdirTemp("", "labbook-site-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "kernel.wasm")
	goCommand := enginefiles.GoFor(ctx, compiler.Target{OS: "js", Arch: "wasm"})
	build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path}
	for _, pattern := range seldomRun {
		build = append(build, "-gcflags="+pattern+"=-l")
	}
	if _, err := goCommand(append(build, kernelPackage)...); err != nil {
		return nil, nil, err
	}
	module, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	if packed, err = enginefiles.PackModule(module); err != nil {
		return nil, nil, err
	}
	goRoot, err := goCommand("env", "GOROOT")
	if err != nil {
		return nil, nil, err
	}
	goScript, err = os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	return packed, goScript, err
}
