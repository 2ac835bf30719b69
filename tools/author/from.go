package author

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/grade"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/export"
)

// NewFrom copies a chapter into the course in dir under another name, and
// returns its folder. The copy is in sync if the source was.
func NewFrom(dir, name string, source *course.Chapter) (string, error) {
	id, number, err := idAndNumber(dir, name)
	if err != nil {
		return "", err
	}
	all, err := readFiles(source)
	if err != nil {
		return "", err
	} else if source.ForStudents() {
		return "", errStudents(source)
	}
	if builtIn, err := course.Open(""); err == nil {
		for _, ch := range builtIn.Chapters {
			if strings.EqualFold(ch.ID, id) {
				return "", locale.F("a built-in chapter is called %s, and copies of the two could not be told apart: choose another name, such as %[1]s-exam",
					"已有名为 %s 的内置章节，两者的作答文件将无法区分：请另选一个名称，如 %[1]s-exam", ch.ID)
			}
		}
	}
	last, err := readStamp(source)
	if err != nil {
		return "", err
	}
	chapter, renamed := map[string][]byte{}, files{}
	for name, file := range all {
		if renamed[name], err = rename(file, id, number, dir); err != nil {
			return "", err
		}
		chapter[name] = renamed[name].Bytes()
	}
	for _, p := range renamed.pairs() {
		if last.Translated != nil {
			last.Translated[p.name], _ = p.translations(last.Translated[p.name])
		}
	}
	if chapter[stampFile], err = last.bytes(); err != nil {
		return "", err
	}
	own := source.OwnFiles()
	if _, err := fs.Stat(source.FS, phraseFile); err == nil {
		own = append(own, phraseFile)
	}
	goldens, _ := fs.Glob(source.Goldens, "*"+grade.GoldenSuffix) // the pattern is sound
	if err := cmp.Or(addFiles(chapter, "", source.FS, own), addFiles(chapter, "golden", source.Goldens, goldens)); err != nil {
		return "", err
	}
	folder := filepath.Join(dir, fmt.Sprintf("%02d-%s", number, id))
	return folder, export.WriteFolder(folder, chapter)
}

// rename gives a file the new chapter's name, in its title too, which still
// tells the two apart in a copy that has lost its front matter. Links to
// chapters that the course in dir lacks become plain text.
func rename(file *lesson.Lesson, id string, number int, dir string) (*lesson.Lesson, error) {
	text := file.Text()
	if file.Title != "" && !isReport(filepath.Base(file.Name)) {
		title := regexp.MustCompile(`^\d+\.\s*`).ReplaceAllString(file.Title, "")
		text = strings.Replace(text, "# "+file.Title+"\n", fmt.Sprintf("# %d. %s (%s)\n", number, title, id), 1)
	}
	link := regexp.MustCompile(`\[([^\[\]]*)\]\((\.\./[^)#]*)[^)]*\)`)
	text = link.ReplaceAllStringFunc(text, func(whole string) string {
		parts := link.FindStringSubmatch(whole)
		if _, err := os.Stat(filepath.Join(dir, path.Join(id, parts[2]))); err == nil {
			return whole
		}
		return parts[1]
	})
	renamed, err := lesson.Parse(file.Name, []byte(text))
	if err != nil || file.Chapter == "" {
		return renamed, err
	}
	return renamed.SetFront("chapter", id)
}
