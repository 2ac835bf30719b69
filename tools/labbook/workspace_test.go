package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/labbook/labbook/tools/testing/must"
)

func TestDefaultWorkspace(t *testing.T) {
	top := t.TempDir()
	in := func(dir string) string {
		path := filepath.Join(top, dir)
		must.Do(os.MkdirAll(path, 0o755))
		return path
	}
	for name, dir := range map[string]string{"HOME": "home", "USERPROFILE": "home", "XDG_CONFIG_HOME": "config", "AppData": "config", "TMPDIR": "temp", "TMP": "temp"} {
		t.Setenv(name, in(dir))
	}
	in("old/" + workspaceName)
	usual := filepath.Join(top, "home", workspaceName)
	for _, step := range []struct {
		what, from  string
		noArguments bool
		want        string
	}{
		{"a command in a folder of one's choice", "project", false, workspaceName},
		{"labbook alone in such a folder", "project", true, workspaceName},
		{"a command in a temporary folder", "temp/unzipped", false, workspaceName},
		{"a double-click there", "temp/unzipped", true, usual},
		{"a double-click on another download", "temp/again", true, usual},
		{"a command after those", "project", false, usual},
		{"a command beside an existing workspace", "old", false, workspaceName},
		{"labbook alone beside it", "old", true, workspaceName},
	} {
		t.Chdir(in(step.from))
		if got := defaultWorkspace(step.noArguments); got != step.want {
			t.Errorf("%s: got %s, want %s", step.what, got, step.want)
		}
		if step.want == usual {
			in("home/" + workspaceName) // as the first answer would
		}
	}
}
