// Package archive lists the files in a download, through any folders and
// archives. Nothing is unpacked onto the disk, so a name such as ../x can do no
// harm, and a file that is past a limit costs only itself.
package archive

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding"

	"github.com/labbook/labbook/kernel/locale"
)

// An Entry is a file, or a folder or archive that holds none.
type Entry struct {
	Path     []string // from the download's own name down; no two entries have the same
	Modified time.Time
	Data     []byte
	Hidden   bool        // left by a system or an editor, and not read
	Empty    bool        // a folder or archive with no files
	Problem  locale.Text // why it was not read
}

// Options says how to read a download.
type Options struct {
	Names encoding.Encoding       // of names that are not UTF-8
	Limit func(name string) int64 // the most bytes that a file may have
	Skip  fs.FileInfo             // a folder to leave out, or nil
}

type walker struct {
	Options
	ctx     context.Context
	visit   func(Entry)
	folders [][]string
	given   map[string]int  // how often each path has been met
	filled  map[string]bool // the folders that hold one that is not hidden
}

// Walk calls visit for each entry at or under root.
func Walk(ctx context.Context, root string, o Options, visit func(Entry)) error {
	abs, err := filepath.Abs(root)
	if err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(abs)
	if err != nil {
		return locale.F("there is no file or folder %s", "找不到文件或目录 %s", root)
	}
	w := walker{Options: o, ctx: ctx, visit: visit, given: map[string]int{}, filled: map[string]bool{}}
	err = filepath.WalkDir(target, func(name string, d fs.DirEntry, err error) error {
		e := Entry{Path: w.segments(filepath.Base(abs)+filepath.ToSlash(strings.TrimPrefix(name, target)), false)}
		if len(e.Path) == 0 {
			e.Path = []string{abs}
		}
		var info fs.FileInfo
		if err == nil {
			info, err = d.Info()
		}
		switch {
		case err != nil:
			w.refuse(e, cannotRead(err))
		case d.IsDir() && o.Skip != nil && os.SameFile(info, o.Skip):
			return filepath.SkipDir
		case isHidden(e.Path[1:]):
			e.Hidden = true
			if w.give(e); d.IsDir() {
				return filepath.SkipDir
			}
		case d.IsDir():
			if name != target {
				w.folders = append(w.folders, e.Path)
			}
		case !info.Mode().IsRegular():
			w.refuse(e, notPlain())
		default:
			e.Path, e.Modified = w.unique(e.Path), info.ModTime()
			w.fromDisk(e, name, info.Size())
		}
		return ctx.Err()
	})
	// A student whose folder holds nothing still gets a row.
	for _, path := range w.folders {
		if !w.filled[strings.Join(path, "/")] && !isHidden(path[1:]) {
			w.refuse(Entry{Path: path, Empty: true}, locale.F("it holds no files", "其中没有文件"))
		}
	}
	return err
}

func (w *walker) give(e Entry) {
	for n := 1; n <= len(e.Path) && !e.Hidden; n++ {
		w.filled[strings.Join(e.Path[:n], "/")] = true
	}
	w.visit(e)
}

func (w *walker) refuse(e Entry, problem locale.Text) {
	e.Problem = problem
	w.give(e)
}

func (w *walker) fromDisk(e Entry, name string, size int64) {
	if !Is(name) && size > w.Limit(name) {
		w.refuse(e, tooLarge(w.Limit(name)))
		return
	}
	r, err := os.Open(name)
	if err != nil {
		w.refuse(e, cannotRead(err))
		return
	}
	defer r.Close()
	if Is(name) {
		w.unpack(e, io.NewSectionReader(r, 0, size), budgets{new(outerAllowance + expansion*size)})
	} else if e.Data, err = io.ReadAll(io.LimitReader(r, size)); err != nil {
		w.refuse(e, cannotRead(err))
	} else {
		w.give(e)
	}
}

// isHidden knows what systems and editors leave behind. A workspace's backups
// are among the hidden files.
func isHidden(path []string) bool {
	return slices.ContainsFunc(path, func(part string) bool {
		return strings.HasPrefix(part, ".") || strings.HasPrefix(part, "~$") || part == "__MACOSX" || part == "Thumbs.db" || part == "desktop.ini"
	})
}

// Is reports whether a file of that name is opened as an archive.
func Is(name string) bool {
	return slices.Contains([]string{".zip", ".7z", ".rar", ".tar", ".tgz", ".gz", ".xz", ".bz2"}, strings.ToLower(path.Ext(name)))
}

func cannotRead(err any) locale.Text {
	return locale.F("it cannot be read, and may be cut short, be one part of several or need a password (%v)", "无法读取，文件可能不完整、是分卷压缩的一部分，或设有密码（%v）", err)
}

func notPlain() locale.Text {
	return locale.F("it is a link or a device, and is not followed", "它是链接或设备文件，不予读取")
}

func tooLarge(limit int64) locale.Text {
	return locale.F("it is larger than the limit of %d MB", "文件超过了 %d MB 的上限", limit>>20)
}
