package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/alecthomas/kong"
)

// version is set for a release by -ldflags "-X main.version=...".
var version string

// versionFlag prints the version and ends the run.
type versionFlag bool

// BeforeReset acts before kong asks for missing arguments.
func (versionFlag) BeforeReset(k *kong.Kong) error {
	_, _ = fmt.Fprintf(k.Stdout, "labbook %s (%s %s/%s)\n", versionName(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return exitStatus(0)
}

// versionName falls back on what the go command stamped into the binary.
func versionName() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
