package main

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/tools/testing/must"
)

func TestAReleaseNeedsItsEditions(t *testing.T) {
	dir := t.TempDir()
	if requireEditions(dir) == nil {
		t.Error("a release was allowed with no editions")
	}
	if err := requireEditions(dir); err != nil {
		t.Errorf("once they are added: %v", err)
	}
	files := must.Get(os.ReadDir(dir))
	if want := 2 * len(must.Get(course.Open("")).Chapters); len(files) != want {
		t.Errorf("%d editions were added, not %d", len(files), want)
	}
	for _, file := range files {
		packed := strings.NewReader(string(must.Get(os.ReadFile(filepath.Join(dir, file.Name())))))
		if text := must.Get(io.ReadAll(must.Get(gzip.NewReader(packed)))); !strings.Contains(string(text), strings.TrimSuffix(file.Name(), ".md.gz")) {
			t.Errorf("%s is not a copy of that edition", file.Name())
		}
	}
}
