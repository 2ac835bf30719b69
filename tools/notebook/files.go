package notebook

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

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
		const folder = "labbook-work"
		data, err := s.Workspace.Archive(folder)
		return handIn{Name: folder + ".zip", Data: data}, err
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

// addFile takes a copy of a chapter, a report that carries some, or else a data file. It says what became of it.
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
	return words, nil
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
