package author

import (
	"bytes"
	"cmp"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
)

var marker = lazy.Regexp(`^\s*<!--\s*/?(?:question|answer|output|key|mistake|option|rubric)\b.*-->\s*$`)

func isMarker(line string) bool { return marker().MatchString(line) }

// lintMarkdown finds what labbook would read rightly and GitHub would not.
func lintMarkdown(file *lesson.Lesson, folder fs.FS) (found findings) {
	source := []byte(file.Text())
	lineAt := func(offset int) int { return bytes.Count(source[:offset], []byte("\n")) + 1 }
	code := map[int]bool{}    // the lines inside fences
	prose := map[int]string{} // each line's text, outside code and markup
	document := goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote)).Parser().Parse(text.NewReader(source))
	lintFormulas(document, source, func(offset int, message locale.Text) { found.add(file, lineAt(offset), message) })
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.FencedCodeBlock:
			for i := range n.Lines().Len() {
				code[lineAt(n.Lines().At(i).Start)] = true
			}
		case *ast.CodeSpan:
			return ast.WalkSkipChildren, nil
		case *ast.Text:
			prose[lineAt(n.Segment.Start)] += string(n.Value(source))
		case *ast.Image:
			if err := pictureFault(folder, string(n.Destination)); err != nil {
				found.add(file, lineAt(max(bytes.Index(source, n.Destination), 0)), locale.Of(err))
			}
		}
		return ast.WalkContinue, nil
	})
	lines := strings.Split(file.Text(), "\n")
	blank := func(i int) bool { return i < 0 || i >= len(lines) || strings.TrimSpace(lines[i]) == "" }
	details := false
	for i, line := range lines {
		if code[i+1] {
			continue
		}
		if isMarker(line) && (!blank(i-1) || !blank(i+1)) {
			found.add(file, i+1, locale.F("a marker needs a blank line above and below it", "标记的上下都需要空行"))
		}
		if strings.Contains(formula().ReplaceAllString(prose[i+1], ""), "**") {
			found.add(file, i+1, locale.F("this ** is not bold in CommonMark: move the punctuation outside it, or put a space beside it",
				"此处的 ** 在 CommonMark 中不会加粗：请把标点移到 ** 之外，或在 ** 外侧加一个空格"))
		}
		details = details || strings.HasPrefix(line, "<details")
		if details && formula().MatchString(cmp.Or(prose[i+1], htmlText(line))) {
			found.add(file, i+1, locale.F("GitHub renders no TeX inside <details>: write it as code or in words", "GitHub 不会渲染 <details> 中的 TeX：请改用代码或文字"))
		}
		details = details && !strings.Contains(line, "</details>")
	}
	return found
}

// htmlText returns a line that opens with a tag, which Markdown leaves unparsed.
func htmlText(line string) string {
	if strings.HasPrefix(line, "<") {
		return line
	}
	return ""
}

// pictureFault returns why students would not see a picture, if they would not.
func pictureFault(folder fs.FS, destination string) error {
	u, err := url.Parse(destination)
	if err != nil || len(u.Scheme) > 1 && u.Scheme != "file" || u.Host != "" {
		return nil
	}
	name := path.Clean(u.Path)
	if u.Scheme != "" || !fs.ValidPath(name) {
		return locale.F("the picture %s is outside the chapter's folder, so students would not get it: copy it in", "图片 %s 不在本章的目录中，学生将看不到它：请把它复制进来", destination)
	} else if _, err := fs.Stat(folder, name); err != nil {
		return locale.F("the picture %s does not exist", "图片 %s 不存在", name)
	}
	return nil
}
