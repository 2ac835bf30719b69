// Package gradebook writes the sheets of a marks folder from the term's record,
// and reads what the teacher has typed into them back into it.
//
// Each line carries a stamp of what was written there. Only cells that differ
// from it are the teacher's, so a sheet may be sorted, or be left open through
// several runs and saved afterwards, and still change only what they changed.
package gradebook

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/store"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/classroom/sheet"
)

// The names of the sheets. Their titles are the same in both languages, so that
// they can be read back whichever language the next run speaks.
const (
	GradesCSV     = "grades.csv"
	GradesXLSX    = "grades.xlsx"
	TermCSV       = "term.csv"
	TermXLSX      = "term.xlsx"
	FilesCSV      = "files.csv"
	FilesXLSX     = "files.xlsx"
	WrittenXLSX   = "written.xlsx"
	OverridesXLSX = "overrides.xlsx"
	// EditedDir keeps each sheet as the teacher left it.
	EditedDir = "edited"

	digestsFile = "sheets.json"
)

// A Folder is a marks folder that one run has to itself.
type Folder struct {
	*record.Record
	Notes []locale.Text // for the teacher, on what was done with their sheets

	dir       string
	lock      *flock.Flock
	read      map[string][]byte // each sheet as this run found it
	digests   map[string]string // of each sheet as labbook wrote it
	untouched []locale.Text     // the lines that lack an edit which an earlier run took from the same sheet
	rebuilt   bool              // the record was made from the sheets
}

// Open returns the marks folder in dir, which need not exist.
func Open(dir string) (_ *Folder, err error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, locale.F("--out %s is a file: name a folder", "--out %s 是一个文件：请指定一个目录", dir)
	}
	if err := os.MkdirAll(filepath.Join(dir, record.Dir), 0o755); err != nil {
		return nil, err
	}
	f := &Folder{dir: dir, lock: flock.New(filepath.Join(dir, record.Dir, "lock")), read: map[string][]byte{}, digests: map[string]string{}}
	// A network drive may have no locks at all, which is no reason to refuse it.
	if mine, err := f.lock.TryLock(); err == nil && !mine {
		return nil, locale.F("another labbook is grading into %s: wait for it to finish", "另一个 labbook 正在向 %s 写入成绩：请等它结束", dir)
	}
	defer func() {
		if err != nil {
			f.Close()
		}
	}()
	for _, name := range []string{GradesCSV, GradesXLSX, TermCSV, TermXLSX, FilesCSV, FilesXLSX, WrittenXLSX, OverridesXLSX} {
		if f.read[name], err = os.ReadFile(f.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, locale.F("cannot read %s (%v): close it if it is open, and run again", "无法读取 %s（%v）：如果它已被打开，请关闭后重新运行", f.path(name), err)
		}
	}
	// Without the digests, every sheet is kept as if it had been edited.
	if data, err := os.ReadFile(f.path(record.Dir, digestsFile)); err == nil {
		_ = json.Unmarshal(data, &f.digests)
	}
	if f.Record, err = record.Open(dir); err == nil && f.Record == nil {
		f.Record, f.rebuilt = record.New(), true
		err = f.rebuild()
	}
	return f, err
}

// Close lets another run use the folder.
func (f *Folder) Close() { _ = f.lock.Close() } // the lock ends with the process anyway

func (f *Folder) path(names ...string) string { return filepath.Join(f.dir, filepath.Join(names...)) }

func digest(data []byte) string { return fmt.Sprintf("%.16x", sha256.Sum256(data)) }

// edited reports whether a sheet is there, and is not as labbook wrote it.
func (f *Folder) edited(name string) bool {
	return f.read[name] != nil && digest(f.read[name]) != f.digests[name]
}

// grids returns the sheets of a workbook that has been edited, or none.
func (f *Folder) grids(name string) ([]sheet.Grid, error) {
	if !f.edited(name) && !f.rebuilt || f.read[name] == nil {
		return nil, nil
	}
	grids, err := sheet.ReadWorkbook(f.read[name], false)
	if err != nil {
		return nil, locale.F("cannot read %s: %v. If you move it away it is written afresh, without what you have typed since the last run",
			"无法读取 %s：%v。把它移走即可重新生成，但上次运行之后填写的内容将不会保留", f.path(name), err)
	}
	return grids, nil
}

// Write replaces the sheets. One that cannot be written does not stop the others.
func (f *Folder) Write(chapters [][]*record.Row, others record.Alike, lang locale.Lang) error {
	w := writer{f.Record, chapters, lang}
	grades, term, files := w.grades(), w.term(others), w.files()
	var errs []error
	for _, book := range []struct {
		name   string
		sheets []sheet.Sheet
	}{
		{WrittenXLSX, w.written()}, {OverridesXLSX, w.overrides()}, {FilesXLSX, w.assignments(files)},
		{TermXLSX, term}, {GradesXLSX, append(grades, sheet.Sheet{Name: "files", Table: files, Widths: []float64{60, 26, 16, 60}})},
	} {
		if len(book.sheets) == 0 && f.read[book.name] == nil {
			continue
		} else if len(book.sheets) == 0 {
			book.sheets = []sheet.Sheet{{Name: "written", Table: sheet.Titled(writtenColumns...)}}
		}
		data, err := sheet.Workbook(book.sheets...)
		if err == nil {
			err = f.replace(book.name, data)
		}
		errs = append(errs, err)
	}
	errs = append(errs, f.replace(FilesCSV, files.CSV()), f.replace(TermCSV, term[0].Table.CSV()), f.replace(GradesCSV, grades[0].Table.CSV()))
	digests, _ := json.Marshal(f.digests) // strings always encode
	return Failures(append(errs, Save(f.path(record.Dir, digestsFile), digests))...)
}

var errSavedMeanwhile = errors.New("saved meanwhile")

func (f *Folder) replace(name string, data []byte) error {
	path, kept := f.path(name), f.path(EditedDir, time.Now().Format("2006-01-02-150405.000-")+name)
	err := store.WriteFileIf(path, data, func() error {
		if now, _ := os.ReadFile(path); now != nil && !bytes.Equal(now, f.read[name]) {
			return errSavedMeanwhile
		} else if f.edited(name) {
			return store.WriteFile(kept, now)
		}
		return nil
	})
	switch {
	case errors.Is(err, errSavedMeanwhile):
		f.Notes = append(f.Notes, locale.F("%s was saved during this run, and is left as it is. Run again to take in its changes.",
			"%s 在本次运行期间被保存过，因此保持原样。请再运行一次，以读入其中的改动。", path))
		return nil
	case err != nil:
		return cannotWrite(path, err)
	case f.edited(name) && !f.rebuilt && filepath.Ext(name) == ".csv":
		f.Notes = append(f.Notes, locale.F("changes to %s are not read: make them in the workbook of that name. As you left it, it is %s",
			"对 %s 的改动不会被读入：请在同名的 xlsx 文件中修改。你编辑过的版本保存在 %s", name, kept))
	case f.edited(name) && !f.rebuilt:
		f.Notes = append(f.Notes, locale.F("%s is written afresh; as you left it, it is %s", "%s 已重新生成；你编辑过的版本保存在 %s", name, kept))
	}
	f.digests[name] = digest(data)
	return nil
}

// Save replaces a file of the folder that is not read back.
func Save(path string, data []byte) error {
	if err := store.WriteFile(path, data); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

func cannotWrite(path string, err error) error {
	return locale.F("cannot write %s (%v): close it if it is open, and run again; the marks are kept",
		"无法写入 %s（%v）：如果它已被打开，请关闭后重新运行；已评的分数不会丢失", path, err)
}

// Failures is errors.Join that keeps both languages.
func Failures(errs ...error) error {
	var texts []locale.Text
	for _, err := range errs {
		if err != nil {
			texts = append(texts, locale.Of(err))
		}
	}
	if texts == nil {
		return nil
	}
	return locale.Join(locale.Same("\n"), texts...)
}
