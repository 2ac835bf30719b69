// Package classroom grades a whole class, week by week, into one marks folder.
// It reads the downloads (archive), decides whose each file is (identity, roster),
// marks it with kernel/course/grade, and keeps it in the term's record (record). From that
// it writes the sheets (gradebook), the pages (page) and the sites' files (site).
// Nothing in one submission can stop the run or touch another's row.
package classroom

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/gradebook"
	"github.com/labbook/labbook/tools/classroom/page"
	"github.com/labbook/labbook/tools/classroom/record"
	"github.com/labbook/labbook/tools/classroom/site"
)

// Options says what to grade, and how.
type Options struct {
	Course *course.Course
	Paths  []string // files, folders and archives; with none, only the teacher's edits are taken in
	Out    string
	Lang   locale.Lang // of the pages and notes
	Limits worker.Limits

	Chapter        string // grade only this one
	Pattern        string // a regular expression that finds the student in a file's path
	Rosters        []string
	Worksheet      string // Moodle's grading worksheet for the chapter
	RosterEncoding string // of those two; UTF-8 if empty
	ZipEncoding    string // of names that are not UTF-8; GB18030 if empty
	Encoding       string // of copies that are not Unicode; they are refused if it is empty
	Secret         string // gives each student their own seeded cases
	Partial        *bool  // whether the chapters of this run give credit by cases; nil leaves them as they are

	// Progress, if set, hears how many submissions are marked so far.
	Progress func(done, total int)
}

// Grade marks a class. If ctx ends first, the folder stays as it was, and the next
// run takes up the marking where this one stopped. If only some of the folder's
// files cannot be written, it returns the summary with the error.
func Grade(ctx context.Context, o Options) (*Summary, error) {
	folder, err := gradebook.Open(o.Out)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	// A slip in a sheet is better heard of before the marking than after.
	if err := folder.ReadEdits(); err != nil {
		return nil, err
	}
	s := &Summary{Rows: map[record.Status]int{}}
	before, err := totals(folder.Record)
	if err != nil {
		return nil, err
	}
	if s.Notes, err = o.enrol(folder.Record); err != nil {
		return nil, err
	}
	given, err := o.collect(ctx, folder.Record)
	if err != nil {
		return nil, err
	}
	journal, err := record.OpenJournal(o.Out)
	if err != nil {
		return nil, err
	}
	defer journal.Close()
	m := &marker{Options: o, journal: journal}
	chapters, err := m.prepare(ctx, folder.Record, given)
	if err != nil {
		return nil, err
	}
	if err := m.markAll(ctx, chapters); err != nil {
		return nil, err
	}
	if err := folder.Save(o.Out); err != nil {
		return nil, err
	}
	journal.Discard()
	s.Reused = m.reused
	rows := slices.Concat(chapters...)
	others := record.MayBeOne(rows)
	s.compare(before, rows)
	s.count(folder.Record, rows)
	s.noteLines(folder.Record, rows, others)
	err = o.publish(folder, chapters, others, s)
	s.Notes = append(s.Notes, folder.Notes...)
	return s, err
}

// publish writes all that is made from the record.
func (o Options) publish(folder *gradebook.Folder, chapters [][]*record.Row, others record.Alike, s *Summary) error {
	page.Name(slices.Concat(chapters...))
	pages, err := page.Write(o.Out, chapters, o.Course, o.Lang)
	errs := []error{err, folder.Write(chapters, others, o.Lang)}
	for _, rows := range chapters {
		if rows[0].Chapter.Name == "" || pages == nil {
			continue
		}
		files, notes, err := site.Files(rows, pages, o.Lang)
		errs, s.Notes = append(errs, err), append(s.Notes, notes...)
		for name, data := range files {
			if path := filepath.Join(o.Out, site.Dir, name); data != nil {
				errs = append(errs, gradebook.Save(path, data))
			} else if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
				errs = append(errs, err)
			}
		}
	}
	return gradebook.Failures(errs...)
}
