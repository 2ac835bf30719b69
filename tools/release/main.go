// Command release builds labbook's archives for every platform. Run it from the top of the checkout.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/labbook/labbook/kernel/engine/compiler"
	"github.com/labbook/labbook/kernel/store"
	"github.com/labbook/labbook/tools/release/notices"
)

const allPlatforms = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

// unreleased is the version of a trial build, whose copies no learner will have.
const unreleased = "devel"

// maxArchive keeps the download bearable on a slow line.
const maxArchive = 70_000_000

func main() {
	version := flag.String("version", unreleased, "what labbook --version is to say")
	out := flag.String("out", "dist", "folder for the archives")
	platforms := flag.String("platforms", allPlatforms, "which to build")
	flag.Parse()
	log.SetFlags(0)
	if *version != unreleased {
		if err := requireEditions(filepath.Join("chapters", "editions")); err != nil {
			log.Fatal(err)
		}
	}
	var sums bytes.Buffer
	for platform := range strings.SplitSeq(*platforms, ",") {
		name, archive, err := build(platform, *version)
		if err == nil && len(archive) > maxArchive {
			err = fmt.Errorf("the archive has %d bytes, and may have %d", len(archive), maxArchive)
		}
		if err == nil {
			err = store.WriteFile(filepath.Join(*out, name), archive)
		}
		if err != nil {
			log.Fatalf("%s: %v", platform, err)
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Printf("%s (%d MB)\n", filepath.Join(*out, name), len(archive)>>20)
	}
	if err := store.WriteFile(filepath.Join(*out, "SHA256SUMS"), sums.Bytes()); err != nil {
		log.Fatal(err)
	}
}

// target runs the go command for one platform.
type target struct{ os, arch string }

func (t target) run(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(cmd.Environ(), "CGO_ENABLED=0", "GOOS="+t.os, "GOARCH="+t.arch), os.Stderr
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}

// build returns the name and content of one platform's archive.
func build(platform, version string) (string, []byte, error) {
	var t target
	t.os, t.arch, _ = strings.Cut(platform, "/")
	stage, err := os.MkdirTemp("", "labbook-release-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	name := strings.Join([]string{"labbook", version, t.os, t.arch}, "-")
	dir := filepath.Join(stage, name)
	if _, err := t.run("build", "-trimpath", "-ldflags", "-s -w "+compiler.ReleaseFlag+" -X main.version="+version, "-o", dir+string(filepath.Separator), "./tools/labbook"); err != nil {
		return "", nil, err
	}
	if err := t.carry(dir); err != nil {
		return "", nil, err
	}
	licences, err := notices.Gather(t.run)
	readme, readErr := os.ReadFile("README.md")
	if err := errors.Join(err, readErr,
		os.WriteFile(filepath.Join(dir, "THIRD-PARTY-NOTICES.txt"), licences, 0o644),
		os.WriteFile(filepath.Join(dir, "README.md"), readme, 0o644),
		os.CopyFS(filepath.Join(dir, "tools", "docs"), os.DirFS(filepath.Join("tools", "docs")))); err != nil {
		return "", nil, err
	}
	if t.os == "windows" {
		archive, err := zipped(os.DirFS(stage))
		return name + ".zip", archive, err
	}
	archive, err := tarred(os.DirFS(stage))
	return name + ".tar.gz", archive, err
}

// carry puts the toolchain into the executable, which is the only file in dir.
func (t target) carry(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	path := filepath.Join(dir, entries[0].Name())
	executable, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if executable, err = compiler.Carry(context.Background(), executable, compiler.Target{OS: t.os, Arch: t.arch}); err != nil {
		return err
	}
	return store.WriteFile(path, executable)
}

func zipped(files fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	err := errors.Join(w.AddFS(files), w.Close())
	return archive.Bytes(), err
}

func tarred(files fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	packed := gzip.NewWriter(&archive)
	w := tar.NewWriter(packed)
	err := errors.Join(w.AddFS(files), w.Close(), packed.Close())
	return archive.Bytes(), err
}
