package notebook

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/engine/files"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/export/enclosure"
)

// Files pass in and out of the workspace through the page, since in a browser's storage it is no folder that can be opened.

type filesView struct {
	Copies []files.Own `json:"copies"`
	Data   []files.Own `json:"data"`
}

func (s *Notebook) answerFiles(r request) (any, error) {
	switch r.Op {
	case "files":
		// The pictures of the book's text are not the learner's.
		data := slices.DeleteFunc(files.ListOwn(s.Workspace.Dir), func(f files.Own) bool { return path.Dir(f.Name) == "figures" })
		return filesView{s.copies(), data}, nil
	case "addFile":
		return s.addFile(r.Name, r.Data)
	case "removeFile":
		return nil, files.RemoveOwn(s.Workspace.Dir, r.Name)
	case "archive":
		data, err := s.Workspace.Archive()
		return handIn{Name: workspace.ArchiveFolder + ".zip", Data: data}, err
	}
	if slices.ContainsFunc(s.copies(), func(f files.Own) bool { return f.Name == r.Name }) {
		data, err := os.ReadFile(filepath.Join(s.Workspace.Dir, r.Name))
		return handIn{Name: r.Name, Data: data}, err
	}
	data, err := files.ReadOwn(s.Workspace.Dir, r.Name)
	return handIn{Name: path.Base(r.Name), Data: data}, err
}

func (s *Notebook) copies() (found []files.Own) {
	for _, ch := range slices.Concat(s.Course.Chapters, s.projects()) {
		if info, err := os.Stat(s.Workspace.Path(ch)); err == nil {
			found = append(found, files.Own{Name: info.Name(), Size: info.Size()})
		}
	}
	return found
}

// addFile takes a copy of a chapter, a report that carries some, an archive of a workspace, or else a data file.
// It says what became of it.
func (s *Notebook) addFile(name string, data []byte) (said []locale.Text, err error) {
	var copies []enclosure.Copy
	switch ending := strings.ToLower(path.Ext(name)); {
	case ending == ".html" || ending == ".htm" || ending == ".docx":
		report, err := enclosure.Open(data)
		if err != nil {
			return nil, locale.F("%.200s: %v", "%.200s：%v", name, err)
		}
		copies = report.Copies
	case strings.Contains(strings.ToLower(name)+".", ".md.") || ending == ".markdown" || ending == ".ipynb":
		copies = []enclosure.Copy{{Name: name, Text: string(data)}}
	case ending == ".zip":
		archived, err := workspace.ReadArchive(data)
		if err != nil {
			return nil, locale.F("%.200s: %v", "%.200s：%v", name, err)
		} else if len(archived) > 0 {
			return s.addArchive(name, archived)
		}
		fallthrough
	default:
		return []locale.Text{locale.F("Cells can now read %q.", "单元格现在可以读取 %q 了。", name)}, files.AddOwn(s.Workspace.Dir, name, data)
	}
	var errs []error
	for _, c := range copies {
		words, err := s.addCopy(c.Name, []byte(c.Text))
		said, errs = append(said, words), append(errs, err)
	}
	return said, errors.Join(errs...)
}

// addArchive brings back all that is not here, marks and history too, and merges the chapters that both have.
// An archive may be old, so it replaces no project and no data file.
func (s *Notebook) addArchive(name string, archived map[string][]byte) ([]locale.Text, error) {
	differing, err := s.Workspace.AddMissing(archived)
	if err != nil {
		return nil, err
	}
	said := []locale.Text{locale.F("The work in %s has been added.", "已加入 %s 中的作答。", name)}
	own := files.ListOwn(s.Workspace.Dir)
	for _, file := range differing {
		_, isProject := s.Workspace.ProjectPath(file)
		if slices.ContainsFunc(s.Course.Chapters, func(ch *course.Chapter) bool { return filepath.Base(s.Workspace.Path(ch)) == file }) {
			words, err := s.addCopy(file, archived[file])
			if err != nil {
				words = locale.Of(err)
			}
			said = append(said, words)
		} else if isProject || slices.ContainsFunc(own, func(f files.Own) bool { return f.Name == file }) {
			said = append(said, locale.F("%s differs from the one here, which stays. To replace it, unpack the zip and add that file.",
				"%s 与这里现有的文件不同，已保留现有文件。如需替换，请解压后单独添加该文件。", file))
		}
	}
	return said, nil
}

func (s *Notebook) addCopy(name string, data []byte) (locale.Text, error) {
	copied, err := lesson.Parse(name, data)
	if err != nil {
		return locale.Text{}, err
	}
	if copied.FromNotebook() {
		return locale.Text{}, locale.F("%.200s is a Jupyter notebook: add its Markdown copy, which `labbook export` writes",
			"%.200s 是 Jupyter 笔记本：请先用 `labbook export` 导出 Markdown 副本，再添加", name)
	}
	ch := s.Course.Recognise(copied)
	if path, ok := s.Workspace.ProjectPath(name); ch == nil && ok {
		return locale.F("%s is now among your projects.", "%s 已加入你的项目。", name), s.Workspace.Replace(path, data)
	} else if ch == nil {
		return locale.Text{}, locale.F("%.200s is not a copy of a chapter of this course, nor a project, whose name is like project-NAME.md",
			"%.200s 既不是本课程某一章的副本，也不是项目（项目的文件名形如 project-名称.md）", name)
	}
	c, err := s.Workspace.Import(ch, data)
	if err != nil {
		return locale.Text{}, err
	}
	words := locale.F("%s is now your copy of “%v”.", "%s 已成为你的“%v”副本。", name,
		locale.Text{EN: headingOf(ch, locale.English).Title, ZH: headingOf(ch, locale.Chinese).Title})
	if len(c.Conflicts)+len(c.Restored) > 0 {
		words = locale.F("%v The work that was here is kept too: open the chapter to see it.", "%v这里原有的作答也都保留着，请打开该章查看。", words)
	}
	if n := s.unchecked(c); n > 0 {
		words = locale.F("%v A copy carries no marks: open the chapter and press Check all. Answers to be checked: %d.",
			"%v副本中不含得分记录：有 %d 个答案尚待检查，请打开该章并点击“全部检查”。", words, n)
	}
	return words, nil
}

// unchecked counts a copy's answers that a check would mark, and that have no mark here.
func (s *Notebook) unchecked(c *workspace.Copy) (n int) {
	p, _ := s.Workspace.Progress(c) // the chapter's page reports marks that cannot be read
	for _, q := range c.Original.Questions {
		if q.Kind != lesson.Written && standingOf(p.Questions[q.ID]) == answered {
			n++
		}
	}
	return n
}

// download returns the learner's file byte for byte, or with the fields that it could not take.
func (d *openChapter) download(lang locale.Lang, unsaved map[string]string) (handIn, error) {
	c, err := d.Workspace.Load(d.chapter, lang)
	if err != nil {
		return handIn{}, err
	}
	whole := c.Lesson
	for id, text := range unsaved {
		if whole, err = workspace.WithField(whole, id, text); err != nil {
			return handIn{}, err
		}
	}
	return handIn{Name: filepath.Base(c.Path), Data: whole.Bytes()}, nil
}
