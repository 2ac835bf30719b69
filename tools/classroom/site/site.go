// Package site writes a chapter's marks and feedback in the forms that Canvas and Moodle import.
package site

import (
	"archive/zip"
	"bytes"
	"maps"
	"slices"
	"time"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/classroom/identity"
	"github.com/labbook/labbook/tools/classroom/record"
)

// Dir is the folder of these files, inside the marks folder.
const Dir = "upload"

// The ends of the files' names, which start with the chapter's.
const (
	feedbackZip = "-feedback.zip"
	canvasCSV   = "-canvas.csv"
	canvasZip   = "-canvas-feedback.zip"
	moodleCSV   = "-moodle.csv"
	moodleZip   = "-moodle-feedback.zip"
)

// Files returns each file of a chapter by name; one that it has no use for is nil.
// The notes say whose marks a site's file lacks. pages are the rows' feedback.
func Files(rows []*record.Row, pages map[*record.Row][]byte, lang locale.Lang) (files map[string][]byte, notes []locale.Text, err error) {
	name := rows[0].Chapter.Name
	zips := map[string]map[string][]byte{feedbackZip: {}, canvasZip: canvasFeedback(rows, pages), moodleZip: moodleFeedback(rows, pages)}
	for _, r := range rows {
		if len(r.Files) > 0 || r.HasMark() {
			zips[feedbackZip][r.Page] = pages[r]
		}
	}
	files = map[string][]byte{}
	for suffix, entries := range zips {
		if files[name+suffix], err = pack(entries); err != nil {
			return nil, nil, err
		}
	}
	for _, gradebook := range []struct {
		suffix string
		make   func([]*record.Row, locale.Lang) (data []byte, included map[*record.Row]bool)
	}{{canvasCSV, canvasGradebook}, {moodleCSV, moodleWorksheet}} {
		data, included := gradebook.make(rows, lang)
		left := slices.DeleteFunc(slices.Clone(rows), func(r *record.Row) bool { return included[r] || !r.HasMark() })
		if files[name+gradebook.suffix] = data; data != nil && len(left) > 0 {
			notes = append(notes, locale.F("%s/%s lacks %d marks that are incomplete or whose account is not known, the first being %s's",
				"%s/%s 中缺少 %d 个成绩（评分不完整，或不知道对应的账号），其中第一个是 %s 的", Dir, name+gradebook.suffix, len(left), left[0].Student.Label))
		}
	}
	return files, notes, nil
}

// ready reports whether a row's total may go to a site.
func ready(r *record.Row) bool {
	_, overridden := r.Override(record.Total)
	return overridden || r.HasMark() && r.Status() != record.Incomplete
}

// account returns the claim of the row's latest file from the student's own account on a site, or nil.
// A copy that came along with another chapter has the numbers of that assignment, and does not count.
func account(r *record.Row, site identity.Site) *identity.Claim {
	for _, f := range slices.Backward(append(slices.Clip(r.Files), r.File)) {
		if f != nil && !f.Along && f.Claim.Site == site && f.Claim.Account != "" && r.Student.Owns(&f.File) {
			return &f.Claim
		}
	}
	return nil
}

// accounts gives each account its row. One that two rows have, since the teacher
// divided its files, goes to the row that was left as it came.
func accounts(rows []*record.Row, of func(*record.Row) string) map[string]*record.Row {
	sharing := map[string][]*record.Row{}
	for _, r := range rows {
		sharing[of(r)] = append(sharing[of(r)], r)
	}
	owners := map[string]*record.Row{}
	for id, same := range sharing {
		if len(same) > 1 {
			same = slices.DeleteFunc(same, func(r *record.Row) bool { return r.File == nil || r.File.Assigned() })
		}
		if id != "" && len(same) == 1 {
			owners[id] = same[0]
		}
	}
	return owners
}

func pack(entries map[string][]byte) ([]byte, error) {
	if len(entries) == 0 {
		return nil, nil
	}
	var packed bytes.Buffer
	z := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		w, err := z.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = w.Write(entries[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := z.Close()
	return packed.Bytes(), err
}
