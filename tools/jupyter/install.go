package jupyter

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"

	"github.com/labbook/labbook/kernel/store"
)

// Install registers the kernel for this user, and returns the folder of its
// spec. Jupyter will run this executable with args and the connection file.
//
// The executable is copied there, since that of go run is gone once it ends.
func Install(args ...string) (string, error) {
	data, err := dataDir()
	if err != nil {
		return "", err
	}
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(data, "kernels", "labbook")
	installed := filepath.Join(dir, "labbook"+filepath.Ext(self))
	if err := store.WriteFile(installed, program); err != nil {
		return "", err
	}
	if err := os.Chmod(installed, 0o755); err != nil {
		return "", err
	}
	spec, err := json.MarshalIndent(object{
		"argv":         append(append([]string{installed}, args...), "{connection_file}"),
		"display_name": "Go (labbook)", "language": "go", "interrupt_mode": "message",
	}, "", "  ")
	if err != nil {
		return "", err
	}
	return dir, store.WriteFile(filepath.Join(dir, "kernel.json"), append(spec, '\n'))
}

// dataDir follows jupyter_core.paths.jupyter_data_dir.
func dataDir() (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	home, err := os.UserHomeDir()
	switch runtime.GOOS {
	case "darwin":
		return filepath.Join(home, "Library", "Jupyter"), err
	case "windows":
		return filepath.Join(os.Getenv("APPDATA"), "jupyter"), err
	}
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "jupyter"), err
}
