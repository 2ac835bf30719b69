package files

import (
	"bytes"
	"embed"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/store"
)

// Limits on the data files of one workspace, which stop a loop from filling the disk.
const (
	maxTotalBytes = 512 << 20
	maxFiles      = 1000
	maxDepth      = 4
)

// writable lists the endings of the files that a cell may write: data, and
// nothing that the system or another tool would run.
const writable = ".csv .tsv .txt .xlsx .json .dat .bin .weights .idx"

func isData(name string) bool {
	return slices.Contains(strings.Fields(writable), strings.ToLower(path.Ext(name)))
}

func tooLarge() error {
	return locale.F("it is larger than the limit of %d MB; use a part of it", "文件超过了 %d MB 的上限；请只使用其中一部分", event.MaxFile>>20)
}

// allowed returns a cell's path in clean, slashed form, if a cell may touch it.
// The rules are the same on every system, so that a lesson is too.
func allowed(name string) (string, error) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !filepath.IsLocal(name) || name == "." || strings.Contains(name, ":") {
		return "", locale.F("a cell reaches only files inside the workspace; copy the file there and give its name, such as \"data.csv\"",
			"单元格只能访问工作区内的文件；请把文件复制到工作区，再给出文件名，例如 \"data.csv\"")
	}
	parts := strings.Split(strings.ToLower(name), "/")
	for _, part := range parts {
		// Windows drops a final dot or space and has short names with a tilde,
		// and macOS ignores format characters: each would be a second name for a guarded file.
		odd := func(r rune) bool { return strings.ContainsRune(`~<>"|?*`, r) || unicode.In(r, unicode.Cc, unicode.Cf) }
		if len(parts) > maxDepth || strings.TrimRight(part, ". ") != part || strings.ContainsFunc(part, odd) {
			return "", locale.F("use a plainer name: none of ~<>\"|?*, no dot or space at the end, and at most %d folders deep",
				"请使用更简单的文件名：不含 ~<>\"|?*，不以点或空格结尾，目录不超过 %d 层", maxDepth-1)
		}
		endings := strings.Split(part, ".")[1:]
		if part[0] == '.' || part == "backups" || slices.Contains(endings, "md") || slices.Contains(endings, "markdown") {
			return "", locale.F("a cell cannot touch Markdown files, backups or names that start with a dot; use a name such as \"data.txt\"",
				"单元格不能访问 Markdown 文件、备份或以点开头的文件；请改用 \"data.txt\" 这样的文件名")
		}
	}
	return name, nil
}

// open returns the workspace, having made sure that the
// name is no link and no device. Even a link that stays inside could lead to a lesson.
func open(workspace, name string) (*os.Root, error) {
	if workspace == "" {
		return nil, locale.F("there is no workspace here, so cells have no files", "当前没有工作区，单元格无法读写文件")
	}
	root, err := os.OpenRoot(workspace)
	if err != nil {
		return nil, err
	}
	for at := name; at != "."; at = path.Dir(at) {
		if info, err := root.Lstat(at); err == nil && !info.Mode().IsRegular() && (at == name || !info.IsDir()) {
			return nil, errors.Join(locale.F("it is a folder, a link or a device; give an ordinary file, copied into the workspace",
				"它是目录、链接或设备；请使用复制到工作区中的普通文件"), root.Close())
		}
	}
	return root, nil
}

func read(workspace storage, name string) ([]byte, error) {
	name, err := allowed(name)
	if err != nil {
		return nil, err
	}
	data, err := workspace.load(name)
	if err == nil && strings.EqualFold(path.Ext(name), ".gz") {
		return gunzip(bytes.NewReader(data), 0)
	}
	return data, err
}

// folder is a workspace as it is on the disk.
type folder string

func (f folder) load(name string) ([]byte, error) {
	data, err := readWithin(string(f), name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, locale.F("there is no such file in the workspace (%s); put it there, or run the cell that writes it",
			"工作区（%s）中没有这个文件；请把文件放进去，或先运行写出它的单元格", string(f))
	}
	return data, err
}

func (f folder) save(name string, data []byte) error {
	if err := mayWrite(string(f), name, map[string]int{name: len(data)}); err != nil {
		return err
	}
	return replace(string(f), name, data)
}

func readWithin(workspace, name string) ([]byte, error) {
	root, err := open(workspace, name)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	f, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > event.MaxFile {
		return nil, tooLarge()
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(f, data)
	return data, err
}

func write(workspace storage, name string, data []byte) error {
	name, err := allowed(name)
	switch {
	case err != nil:
		return err
	case !isData(name):
		return locale.F("a cell writes only data files; end the name in one of %s", "单元格只能写数据文件；文件名应以下列之一结尾：%s", writable)
	case len(data) > event.MaxFile:
		return tooLarge()
	}
	return workspace.save(name, data)
}

// mayWrite checks that name can be written, along with the other files whose sizes are given.
func mayWrite(workspace, name string, sizes map[string]int) error {
	root, err := open(workspace, name)
	if errors.Is(err, fs.ErrNotExist) {
		return roomFor(embed.FS{}, sizes) // the first write makes the folder
	} else if err != nil {
		return err
	}
	defer root.Close()
	return roomFor(root.FS(), sizes)
}

// removeIfNew removes a file, if the error of an earlier read says that it was not there.
func removeIfNew(workspace, name string, earlier error) error {
	if !errors.Is(earlier, fs.ErrNotExist) {
		return inFile(name, earlier)
	}
	return os.Remove(filepath.Join(workspace, name))
}

func replace(workspace, name string, data []byte) error {
	if err := os.MkdirAll(workspace, 0o755); err != nil {
		return err
	}
	root, err := open(workspace, name)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := store.WriteInRoot(root, name, data); err != nil {
		return locale.F("cannot write it (%v); close it in other programs, and check the free space",
			"无法写入（%v）；请在其他程序中关闭它，并检查磁盘空间", err)
	}
	return nil
}

// roomFor checks the limits as they would stand once the files whose sizes are given have been written.
func roomFor(workspace fs.FS, sizes map[string]int) error {
	var total int64
	for _, size := range sizes {
		total += int64(size)
	}
	count := len(sizes)
	return fs.WalkDir(workspace, ".", func(at string, entry fs.DirEntry, err error) error {
		switch _, replaced := sizes[at]; {
		case err != nil || at == "." || replaced: // what cannot be listed was not written by a cell
		case entry.IsDir():
			if _, err := allowed(at); err != nil {
				return fs.SkipDir
			}
		case isData(at):
			if info, err := entry.Info(); err == nil {
				total, count = total+info.Size(), count+1
			}
		}
		if total > maxTotalBytes || count > maxFiles {
			return locale.F("the workspace is full: it may hold %d data files and %d MB of them; delete some",
				"工作区已满：最多容纳 %d 个数据文件，总共 %d MB；请删除一些", maxFiles, maxTotalBytes>>20)
		}
		return nil
	})
}
