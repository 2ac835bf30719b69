package lesson

import (
	"bytes"
	"errors"
	"io"
	"os"
	"regexp"
	"sort"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
)

const (
	// Format is the newest version of the lesson format.
	Format = 1
	// MaxSize is the most bytes that a lesson may have.
	MaxSize = 4 << 20
)

// Front is a file's front matter. All of it is optional.
type Front struct {
	Chapter string `yaml:"chapter"`
	Format  int    `yaml:"format"`
	Minutes int    `yaml:"minutes"`
	Summary string `yaml:"summary"`
	// Student is from the keys student_name, student_number and student_class.
	Student Student `yaml:"-"`
	// Other holds the remaining keys, such as those that SetFront wrote.
	Other map[string]any `yaml:",inline"`
}

// file is a lesson's text, and how to write it back as it was saved.
type file struct {
	text      string // UTF-8 with \n line ends
	saved     []byte // the bytes it came from; nil after an edit
	bom, crlf bool
	body      int   // where the front matter ends
	breaks    []int // the offset of each \n
}

// span is a range of a file's text.
type span struct{ start, end int }

func (f *file) slice(s span) string { return f.text[s.start:s.end] }
func (f *file) line(offset int) int { return sort.SearchInts(f.breaks, offset) + 1 }

// ReadFile parses the file at path.
func ReadFile(path string) (*Lesson, error) { return Reread(path, nil) }

// Reread is ReadFile, but returns known itself if the file is still just that. known may be nil.
func Reread(path string, known *Lesson) (*Lesson, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, MaxNotebook+1))
	if err != nil {
		return nil, err
	}
	if known != nil && known.Name == path && bytes.Equal(data, known.Bytes()) {
		return known, nil
	}
	return Parse(path, data)
}

// Parse reads a lesson, a learner's copy or a key, as Markdown or as a Jupyter
// notebook. Markdown fails only if it is too large, is not Unicode text, or is
// in a newer format.
func Parse(name string, data []byte) (*Lesson, error) {
	if IsNotebook(data) {
		return ParseNotebook(name, data)
	}
	if len(data) > MaxSize {
		return nil, tooLarge(name)
	}
	plain, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	// A file that was cut short may end inside a character. Text with a NUL near
	// its start is binary, or UTF-16 with no mark; later on, one costs its line.
	whole := plain
	for n := 1; n < utf8.UTFMax && n <= len(plain); n++ {
		if !utf8.FullRune(plain[len(plain)-n:]) {
			whole = plain[:len(plain)-n]
		}
	}
	if err != nil || !utf8.Valid(whole) || bytes.IndexByte(plain[:min(len(plain), 64)], 0) >= 0 {
		return nil, NotUnicode{name}
	}
	return parse(name, file{
		text:  clean(string(whole)),
		saved: data,
		bom:   !bytes.Equal(plain, data),
		crlf:  bytes.Contains(plain, []byte("\r\n")),
	}, nil)
}

// ParseAs is Parse for a file that is in the given encoding unless it is
// Unicode, so that one setting serves a class whose editors differ. With a nil
// encoding it is Parse.
func ParseAs(name string, data []byte, otherwise encoding.Encoding) (*Lesson, error) {
	l, err := Parse(name, data)
	if _, foreign := errors.AsType[NotUnicode](err); !foreign || otherwise == nil {
		return l, err
	}
	decoded, failure := otherwise.NewDecoder().Bytes(data)
	if failure != nil {
		return nil, err
	}
	return Parse(name, decoded)
}

// NotUnicode is the error for a file that is neither UTF-8 nor marked as UTF-16.
type NotUnicode struct{ Name string }

func (e NotUnicode) Error() string { return e.Unwrap().Error() }

// Unwrap returns the message in both languages.
func (e NotUnicode) Unwrap() error {
	return locale.F("%s is not UTF-8 text: if it is Markdown in another encoding, such as GBK, save it again as UTF-8",
		"%s 不是 UTF-8 编码的文本：如果它是 GBK 等其他编码的 Markdown 文件，请另存为 UTF-8", e.Name)
}

func tooLarge(name string) error {
	return locale.F("%s is larger than %d MB, the limit for a lesson: remove pasted pictures or data",
		"%s 超过了课程文件 %d MB 的上限：请删去粘贴进来的图片或数据", name, MaxSize>>20)
}

func unixLines(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// Text returns the whole file as UTF-8 with \n line ends.
func (l *Lesson) Text() string { return l.file.text }

// Bytes returns the file for saving. It keeps the byte order mark and the
// line ends that it was read with; an edited UTF-16 file becomes UTF-8.
func (l *Lesson) Bytes() []byte {
	if l.file.saved != nil {
		return l.file.saved
	}
	text := l.file.text
	if l.file.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if l.file.bom {
		text = "\ufeff" + text
	}
	return []byte(text)
}

var frontMatter = lazy.Regexp(`\A\s*---[ \t]*\n+(\w+[:：].*\n(?:[^\x60<\n].*\n|\n)*?)---[ \t]*(?:\n|\z)`)

func (l *Lesson) readFront() error {
	m := frontMatter().FindStringSubmatch(l.file.text)
	if m == nil {
		return nil
	}
	l.file.body = len(m[0])
	student, keys := readStudent(m[1])
	l.Student = student
	if err := yaml.Unmarshal([]byte(keys), &l.Front); err != nil {
		l.problem(0, "", locale.F("the front matter is not valid YAML (%v)", "文件头不是合法的 YAML（%v）", err))
	}
	if l.Format > Format {
		return locale.F("%s is in lesson format %d, and this labbook reads up to %d: install a newer labbook",
			"%s 使用第 %d 版课程格式，而本程序只支持到第 %d 版：请安装新版 labbook", l.Name, l.Format, Format)
	}
	return nil
}

// SetFront sets one key of the front matter, which must exist.
func (l *Lesson) SetFront(key, value string) (*Lesson, error) {
	m := frontMatter().FindStringSubmatchIndex(l.file.text)
	if m == nil {
		return nil, locale.F("%s has no front matter", "%s 没有文件头", l.Name)
	}
	line, err := yaml.Marshal(map[string]string{key: value})
	if err != nil {
		return nil, err
	}
	at := span{m[3], m[3]}
	old := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(key) + `:.*\n`)
	if found := old.FindStringIndex(l.file.text[:m[3]]); found != nil {
		at = span{found[0], found[1]}
	}
	return l.apply(edit{at, string(line)})
}

// nextLine returns the first line from an offset on that is not blank, or "".
func (f *file) nextLine(offset int) string {
	line, _, _ := strings.Cut(strings.TrimSpace(f.text[offset:]), "\n")
	return line
}
