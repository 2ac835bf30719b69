package author

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"go/scanner"
	"go/token"
	"io/fs"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
)

const (
	stampFile   = "synced.json"
	stampFormat = 1
)

// stamp is what Sync last saw. It lets Lint tell that a chapter is stale
// without running it.
type stamp struct {
	Format int `json:"format"`
	// Files holds, for each file, a digest of its code and its outputs.
	Files map[string]string `json:"files"`
	// Data is a digest of the chapter's data files, if it has any.
	Data string `json:"data,omitempty"`
	// Ran holds, for each cell, a digest of the code that its output came from.
	Ran map[string]string `json:"ran"`
	// Long holds the cells that only run on request.
	Long map[string]longRun `json:"long,omitempty"`
	// Translated holds, for each Chinese file and each section of it, digests
	// of the English prose and of the Chinese that was written for it.
	Translated map[string]map[string]string `json:"translated,omitempty"`
	// Figures lists the files that Sync drew, and so may delete.
	Figures []string `json:"figures,omitempty"`
}

// longRun is the code and data that a long cell's output came from.
type longRun struct {
	Needs string `json:"needs"` // cell ids, with spaces between
	Code  string `json:"code"`
}

func readStamp(ch *course.Chapter) (stamp, error) {
	var s stamp
	data, err := fs.ReadFile(ch.FS, stampFile)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	if err := json.Unmarshal(data, &s); err != nil {
		return s, locale.F("%s cannot be read (%v): restore it, or delete it and sync again with --long",
			"无法读取 %s（%v）：请恢复此文件，或删除后加上 --long 重新同步", pathOf(ch, stampFile), err)
	}
	if s.Format > stampFormat {
		return s, locale.F("%s was written by a newer labbook: install that one", "%s 由更新版本的 labbook 写入：请安装新版", pathOf(ch, stampFile))
	}
	return s, nil
}

func (s stamp) bytes() ([]byte, error) {
	s.Format = stampFormat
	data, err := json.MarshalIndent(s, "", "\t")
	return append(data, '\n'), err
}

// otherData reports whether the chapter's data files have changed since it was synced.
func (s stamp) otherData(ch *course.Chapter) bool { return s.Files != nil && s.Data != ch.DataDigest() }

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:5])
}

// cellsDigest changes with any cell's code or output.
func cellsDigest(l *lesson.Lesson) string {
	var parts []string
	for _, c := range l.Cells {
		parts = append(parts, c.ID, tokens(c.Source), c.Output)
	}
	return digest(parts...)
}

// tokens is code without its comments and layout, which change no output.
func tokens(code string) string {
	var s scanner.Scanner
	var text strings.Builder
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	for _, tok, literal := s.Scan(); tok != token.EOF; _, tok, literal = s.Scan() {
		text.WriteString(cmp.Or(literal, tok.String()) + " ")
	}
	return text.String()
}

func newLongRun(solved *lesson.Lesson, id string, needs []string, data string) longRun {
	parts := strings.Fields(data)
	for _, id := range append(slices.Clone(needs), id) {
		if c := solved.Cell(id); c != nil {
			parts = append(parts, tokens(c.Source))
		}
	}
	return longRun{strings.Join(needs, " "), digest(parts...)}
}

// stampKey names a cell in Ran and Long. A Chinese cell has entries of its own
// only if its strings, or those of a cell that it needs, are translated.
func stampKey(lang locale.Lang, id string) string {
	if lang == locale.English {
		return id
	}
	return string(lang) + ":" + id
}

func (s stamp) ran(lang locale.Lang, id string) string {
	return cmp.Or(s.Ran[stampKey(lang, id)], s.Ran[id])
}

func (s stamp) long(lang locale.Lang, id string) longRun {
	return cmp.Or(s.Long[stampKey(lang, id)], s.Long[id])
}

// staleLong returns the long cells that have not been run as they now stand.
func (s stamp) staleLong(ch *course.Chapter, lang locale.Lang) (ids []string, err error) {
	l, err := ch.Lesson(lang)
	if err != nil {
		return nil, err
	}
	key, err := ch.Key(lang)
	if err != nil {
		return nil, err
	}
	solved, err := key.Solve(l)
	if err != nil {
		return nil, err
	}
	data := ch.DataDigest()
	for _, c := range l.Cells {
		_, recorded := s.Long[c.ID]
		if last := s.long(lang, c.ID); (recorded || c.Has(lesson.TagLong)) && last != newLongRun(solved, c.ID, strings.Fields(last.Needs), data) {
			ids = append(ids, c.ID)
		}
	}
	return ids, nil
}
