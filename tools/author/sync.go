package author

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/store"
)

// SyncOptions say how much Sync does.
type SyncOptions struct {
	Long       bool     // run every long cell
	Cells      []string // or just these, with the long cells that they need
	Translated bool     // the Chinese prose is right for the English as it stands
	// Run runs the cells of a script and returns what became of them. Its
	// session must have workspace and data for its files.
	Run func(s *script.Script, workspace string, data fs.FS) ([]script.Outcome, error)
}

// syncer gathers a chapter's new files, so that a failure writes none.
type syncer struct {
	ch        *course.Chapter
	files     files
	phrases   *phrasebook
	old, next stamp
	pending   map[string][]byte // by path
}

// Sync runs a chapter with its solutions and brings up to date all that is
// generated: outputs, figures, pinned values, and the code in the Chinese
// files. Long cells keep their outputs unless they are asked for. It returns
// the files that it changed, and what is still stale.
func Sync(ctx context.Context, ch *course.Chapter, o SyncOptions) (changed []string, stale []Finding, err error) {
	if ch.Dir == "" {
		return nil, nil, errBuiltIn()
	}
	s := &syncer{ch: ch, pending: map[string][]byte{}}
	if s.files, err = readFiles(ch); err != nil {
		return nil, nil, err
	}
	if s.old, err = readStamp(ch); err != nil {
		return nil, nil, err
	}
	if s.phrases, err = readPhrasebook(ch); err != nil {
		return nil, nil, err
	}
	stale = s.phrases.faults
	for name, file := range s.files.inOrder {
		stale = append(stale, damage(name, file)...)
	}
	if stale != nil {
		return nil, stale, nil
	}
	read := maps.Clone(s.files)
	s.next = stamp{Data: ch.DataDigest(), Files: map[string]string{}, Ran: map[string]string{}, Long: map[string]longRun{}, Translated: map[string]map[string]string{}}
	if err := s.translate(o.Translated); err != nil {
		return nil, nil, err
	}
	en, zh, err := s.run(o)
	if err != nil {
		return nil, nil, err
	}
	if err := cmp.Or(s.fill(lessonEN, locale.English, en), s.fill(lessonZH, locale.Chinese, zh), s.checkChinese(ctx), s.pin(ctx, o)); err != nil {
		return nil, nil, err
	}
	if changed, err = s.write(read); err != nil {
		return changed, nil, err
	}
	stale, err = lintStale(ch, s.files)
	return changed, stale, err
}

func (s *syncer) translate(vouched bool) (err error) {
	for _, p := range s.files.pairs() {
		if p.zh, err = copyCode(p.en, p.zh, s.phrases); err != nil {
			return err
		}
		old := s.old.Translated[p.name]
		if vouched {
			old = nil
		}
		s.files[p.name] = p.zh
		s.next.Translated[p.name], _ = p.translations(old)
	}
	return nil
}

// fill writes the outputs into one of the two lessons. While a cell's code is
// the same, what differs only as processors do is left as it is.
func (s *syncer) fill(name string, lang locale.Lang, outcomes []script.Outcome) (err error) {
	file := s.files[name]
	if file == nil {
		return nil
	}
	outputs := map[string]string{}
	for _, o := range outcomes {
		c := file.Cell(o.ID)
		if c == nil {
			continue
		}
		outputs[o.ID] = cmp.Or(c.Output, s.files[lessonEN].Cell(o.ID).Output)
		if o.Status != script.Ran {
			continue
		}
		output, pictures := outputOf(o.ID, o.Events, lang, s.picture)
		sameCode := s.old.ran(lang, o.ID) == s.next.ran(lang, o.ID)
		if en := s.files[lessonEN].Cell(o.ID); lang == locale.Chinese && !s.phrases.sameNumbers(en, en.Output, output) {
			return otherNumbers(o.ID)
		}
		drifted := sameCode && c.Output != output && c.Output != "" && c.CompareOutput(output, c.Output) == nil
		if !drifted {
			outputs[o.ID] = output
		}
		for _, p := range pictures {
			s.next.Figures = append(s.next.Figures, p.name)
			old, err := fs.ReadFile(s.ch.FS, p.name)
			if err != nil || !drifted && (!sameCode || !samePicture(old, p.svg)) {
				s.pending[pathOf(s.ch, p.name)] = p.svg
			}
		}
	}
	s.files[name], err = file.SetOutputs(outputs)
	return err
}

// picture returns a figure's file as it will be; nil if there is none.
func (s *syncer) picture(name string) []byte {
	if svg, ok := s.pending[pathOf(s.ch, name)]; ok {
		return svg
	}
	svg, _ := fs.ReadFile(s.ch.FS, name)
	return svg
}

// pin records the checks' pinned values.
func (s *syncer) pin(ctx context.Context, o SyncOptions) error {
	if s.files[keyEN] == nil {
		return nil
	}
	grader, err := grade.New(s.ch, grade.Options{Platform: native.Platform})
	if err != nil {
		return err
	}
	long := o.Long || slices.ContainsFunc(o.Cells, func(id string) bool { return s.files[lessonEN].Question(id) != nil })
	goldens, err := grader.Goldens(ctx, long)
	if err != nil {
		return err
	}
	for name, data := range goldens {
		path := filepath.Join(s.ch.GoldenDir, name)
		if old, err := os.ReadFile(path); err != nil || !grade.SameGolden(old, data) {
			s.pending[path] = data
		}
	}
	return nil
}

// write saves the new files, unless the author has saved one of them since it
// was read, and deletes the figures that no cell draws any more.
func (s *syncer) write(read files) (changed []string, err error) {
	shown := ""
	for name, file := range s.files {
		if now, err := fs.ReadFile(s.ch.FS, name); err != nil || !bytes.Equal(now, read[name].Bytes()) {
			return nil, locale.F("%s changed while its cells were running, so nothing was written: sync again",
				"%s 在单元格运行期间被修改，未写入任何文件：请重新同步", file.Name)
		}
		s.next.Files[name] = cellsDigest(file)
		if file.Text() != read[name].Text() {
			s.pending[pathOf(s.ch, name)] = file.Bytes()
		}
		shown += file.Text()
	}
	for _, name := range s.old.Figures {
		if strings.Contains(shown, "("+course.LinkedAs(name)+")") {
			s.next.Figures = append(s.next.Figures, name)
		} else if ours, _ := path.Match("figures/*.svg", name); ours && filepath.IsLocal(name) && os.Remove(pathOf(s.ch, name)) == nil {
			changed = append(changed, pathOf(s.ch, name))
		}
	}
	slices.Sort(s.next.Figures)
	s.next.Figures = slices.Compact(s.next.Figures)
	if s.pending[pathOf(s.ch, stampFile)], err = s.next.bytes(); err != nil {
		return nil, err
	}
	for _, path := range slices.Sorted(maps.Keys(s.pending)) {
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, s.pending[path]) {
			continue
		}
		if err := store.WriteFile(path, s.pending[path]); err != nil {
			return changed, err
		}
		changed = append(changed, path)
	}
	return changed, nil
}
