package author

import (
	"bytes"
	"embed"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"text/template"
	"unicode"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/export"
)

//go:embed scaffold
var scaffold embed.FS

// New writes a small, complete chapter into the course in dir, with prose in
// lang, and returns its folder.
func New(dir, name string, lang locale.Lang) (string, error) {
	id, number, err := idAndNumber(dir, name)
	if err != nil {
		return "", err
	}
	templates, err := template.New("").Funcs(template.FuncMap{"pick": lang.Template}).ParseFS(scaffold, "scaffold/*")
	if err != nil {
		return "", err
	}
	title := []rune(strings.ReplaceAll(id, "-", " "))
	title[0] = unicode.ToUpper(title[0])
	chapter := map[string][]byte{}
	for _, file := range []string{lessonEN, keyEN, reportEN} {
		var text bytes.Buffer
		if err := templates.ExecuteTemplate(&text, file+".tmpl", map[string]any{"ID": id, "Number": number, "Title": string(title)}); err != nil {
			return "", err
		}
		chapter[file] = text.Bytes()
	}
	folder := filepath.Join(dir, fmt.Sprintf("%02d-%s", number, id))
	return folder, export.WriteFolder(folder, chapter)
}

// idAndNumber returns the id and number of a new chapter in the course in dir. A name without a number gets the next one.
func idAndNumber(dir, name string) (id string, number int, err error) {
	parts := regexp.MustCompile(`^(?:(\d{1,3})-)?(\pL[\pL\pN_-]{0,60})$`).FindStringSubmatch(name)
	if parts == nil {
		return "", 0, locale.F("%q cannot name a chapter: use letters, digits and hyphens, such as k-means or 07-k-means",
			"%q 不能用作章名：请使用字母、数字和连字符，如 k-means 或 07-k-means", name)
	}
	id, number = parts[2], 1
	// A course that cannot be opened has no chapters yet.
	if existing, err := course.Open(dir); err == nil {
		for _, ch := range existing.Chapters {
			if strings.EqualFold(ch.ID, id) || parts[1] != "" && strings.TrimLeft(parts[1], "0") == strings.TrimLeft(strconv.Itoa(ch.Number), "0") {
				return "", 0, locale.F("%s already has that name or number: choose another", "%s 已使用了这个名称或序号：请另选一个", ch.Dir)
			}
			number = max(number, ch.Number+1)
		}
	}
	if given, err := strconv.Atoi(parts[1]); err == nil {
		number = given
	}
	return id, number, nil
}
