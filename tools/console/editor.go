package console

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/google/shlex"

	"github.com/labbook/labbook/kernel/locale"
)

// edit lets the user change text in their editor, as a file called name.
func edit(name, text string) (string, error) {
	command, err := editor()
	if err != nil {
		return text, err
	}
	dir, err := os.MkdirTemp("", "labbook-")
	if err != nil {
		return text, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text+"\n"), 0o600); err != nil {
		return text, err
	}
	cmd := exec.Command(command[0], append(command[1:], path)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	failure := cmd.Run()
	data, err := os.ReadFile(path)
	if err != nil {
		return text, err
	}
	edited := strings.TrimRight(strings.ReplaceAll(strings.TrimPrefix(string(data), "\ufeff"), "\r\n", "\n"), "\n")
	// Some editors exit with an error after a good save, so what was saved counts.
	if failure != nil && edited == text {
		return text, locale.F("the editor %s failed (%v): set EDITOR to one that you have, such as nano or \"code --wait\"",
			"编辑器 %s 运行失败（%v）：请把 EDITOR 设为已安装的编辑器，如 nano 或 \"code --wait\"", command[0], failure)
	}
	return edited, nil
}

func editor() ([]string, error) {
	setting := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"))
	if _, err := exec.LookPath(setting); err == nil {
		return []string{setting}, nil
	}
	// Backslashes part a Windows path, and must not be read as escapes.
	if words, err := shlex.Split(filepath.ToSlash(setting)); err == nil && len(words) > 0 {
		return words, nil
	}
	for _, name := range []string{"nano", "notepad", "vi"} {
		if _, err := exec.LookPath(name); err == nil {
			return []string{name}, nil
		}
	}
	return nil, locale.F("no editor was found: set EDITOR to yours, such as nano or \"code --wait\"",
		"找不到编辑器：请把 EDITOR 设为你使用的编辑器，如 nano 或 \"code --wait\"")
}
