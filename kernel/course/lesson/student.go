package lesson

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
)

// Student is whose work a copy is. Each field is text, so a number keeps its
// leading zeros, and any of them may be empty.
type Student struct {
	Name, Number, Class string
}

// longestDetail is the most characters in one field of a Student.
const longestDetail = 200

// Students type these lines too, and seldom as valid YAML: the colon may be
// full-width or have no space after it, and the value may hold another, or a #.
var studentLine = lazy.Regexp(`(?m)^student_(name|number|class)[ \t]*[:：](.*)\n`)

// readStudent returns the student that front matter names, and the rest of it.
func readStudent(front string) (s Student, rest string) {
	fields := map[string]*string{"name": &s.Name, "number": &s.Number, "class": &s.Class}
	for _, m := range studentLine().FindAllStringSubmatch(front, -1) {
		value := strings.TrimSpace(m[2])
		var unquoted string
		if strings.IndexAny(value, `"'`) == 0 && yaml.Unmarshal([]byte(value), &unquoted) == nil {
			value = unquoted
		}
		*fields[m[1]] = value
	}
	return s, studentLine().ReplaceAllString(front, "\n")
}

// SetStudent writes the student into the front matter, in place of any that
// was there. A file with no front matter gains one.
func (l *Lesson) SetStudent(s Student) (*Lesson, error) {
	if s == l.Student {
		return l, nil
	}
	var lines strings.Builder
	for _, field := range [][2]string{{"name", s.Name}, {"number", s.Number}, {"class", s.Class}} {
		if utf8.RuneCountInString(field[1]) > longestDetail {
			return nil, locale.F("a name, student number or class may have at most %d characters", "姓名、学号和班级都不能超过 %d 个字符", longestDetail)
		}
		if field[1] != "" {
			// Each of Go's escapes means the same in YAML.
			fmt.Fprintf(&lines, "student_%s: %s\n", field[0], strconv.QuoteToGraphic(strings.ToValidUTF8(field[1], "\ufffd")))
		}
	}
	m := frontMatter().FindStringSubmatchIndex(l.file.text)
	if m == nil {
		return l.apply(edit{text: fmt.Sprintf("---\nformat: %d\n%s---\n\n", Format, &lines)})
	}
	keys := span{m[2], m[3]}
	front := studentLine().ReplaceAllString(l.file.slice(keys), "") + lines.String()
	if strings.TrimSpace(front) == "" {
		return l.apply(edit{span: span{0, l.file.body}})
	}
	return l.apply(edit{keys, front})
}
