// Package enclosure carries a learner's copies inside a lab report, and finds
// them there again. It stands apart from the writing of reports so that
// grading needs nothing else of that.
package enclosure

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
)

// These tell a report from any other file, even once it has lost its copies.
const (
	// Generator is near the start of every HTML report.
	Generator = `<meta name="generator" content="labbook">`
	// Style starts the name of a style that every Word report uses. A style
	// outlives the removal of a document's properties, and goes with pasted text.
	Style = "labbook"
)

const (
	prefix = "labbook-copies:"
	// largest bounds what one part of a report may unpack to.
	largest = 16 * lesson.MaxSize
)

var (
	// ErrNotReport says that a file is not a report that labbook made.
	ErrNotReport error = locale.F("it is not a report that labbook made", "它不是 labbook 生成的实验报告")
	// ErrCopyGone says that a report no longer holds its copies.
	ErrCopyGone error = locale.F(
		"it is a report that labbook made, but the copy of the answers inside it is gone, as happens when it is converted or pasted into another document: export it again, or hand in the Markdown copy",
		"它是 labbook 生成的实验报告，但其中附带的作答文件已丢失（转换格式或粘贴到别的文档都会如此）：请重新导出报告，或提交 Markdown 作答文件")
)

// MaxReport is the size of the largest report that is read. It holds the student's pictures.
const MaxReport = 64 << 20

// NamedAsReport reports whether a file's name is that of a web page or a Word document.
func NamedAsReport(name string) bool {
	return slices.Contains([]string{".html", ".htm", ".docx"}, strings.ToLower(path.Ext(name)))
}

// Copy is a learner's copy of one chapter.
type Copy struct {
	Name string // such as "01-perceptron.md"
	Text string
}

// Contents is what a report carries.
type Contents struct {
	Copies []Copy
	// Warning is not empty if the report's text was changed after it was made,
	// so that what it shows may not be what its copies hold.
	Warning locale.Text
}

// sealed is the stored form.
type sealed struct {
	Copies []Copy
	Words  string `json:",omitempty"` // the digest of a Word report's text
}

// Seal returns the copies as one word that needs no escaping in HTML or XML.
// For a Word report, document is its document.xml; otherwise it is nil.
func Seal(copies []Copy, document []byte) string {
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	// Strings always encode, and a Buffer takes every write.
	_ = json.NewEncoder(z).Encode(sealed{copies, wordsDigest(document)})
	_ = z.Close()
	return prefix + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// Open returns what an HTML or Word report carries, whatever the file is
// called. Its error is ErrNotReport or ErrCopyGone.
func Open(data []byte) (Contents, error) {
	if bytes.HasPrefix(data, []byte("PK")) {
		return openWord(data)
	}
	if !patterns().html.Match(data[:min(len(data), 4096)]) {
		return Contents{}, ErrNotReport
	}
	s, ok := unseal(data)
	if !ok {
		return Contents{}, ErrCopyGone
	}
	return Contents{Copies: s.Copies}, nil
}

var patterns = sync.OnceValue(func() (p struct{ html, style, sealed *regexp.Regexp }) {
	// A browser that saves the page again may put a comment first, and spell the tag otherwise.
	p.html = regexp.MustCompile(`(?is)\A\x{feff}?\s*<.*<meta name="?generator"? content="?labbook\b`)
	p.style = regexp.MustCompile(`(?i)(?:w:val|style:name)="` + Style)
	p.sealed = regexp.MustCompile(`^[\w-]+`)
	return p
})

// unseal goes by the first seal, which stands before anything that the learner typed.
func unseal(data []byte) (s sealed, ok bool) {
	_, rest, _ := bytes.Cut(data, []byte(prefix))
	z, err := gzip.NewReader(base64.NewDecoder(base64.RawURLEncoding, bytes.NewReader(patterns().sealed.Find(rest))))
	if err != nil {
		return s, false
	}
	plain, err := io.ReadAll(io.LimitReader(z, largest))
	ok = err == nil && json.Unmarshal(plain, &s) == nil && len(s.Copies) > 0
	return s, ok
}

func openWord(data []byte) (Contents, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return Contents{}, ErrNotReport
	}
	// One allowance covers all the parts, however many there are.
	left := int64(largest)
	read := func(name string) []byte {
		f, err := archive.Open(name)
		if err != nil {
			return nil
		}
		defer f.Close()
		part, _ := io.ReadAll(io.LimitReader(f, left)) // a part that is cut short holds no seal
		left -= int64(len(part))
		return part
	}
	// Word processors number these parts anew when they save.
	for _, f := range archive.File {
		if !strings.EqualFold(path.Dir(f.Name), "customXml") {
			continue
		}
		if s, ok := unseal(read(f.Name)); ok {
			c := Contents{Copies: s.Copies}
			if s.Words != wordsDigest(read("word/document.xml")) {
				c.Warning = locale.F("the report was edited after labbook made it; the answers are taken from the copy inside it, which does not have those edits",
					"这份报告在导出后被修改过；作答取自报告中附带的作答文件，不含这些修改")
			}
			return c, nil
		}
	}
	// The second is where a report that was saved as OpenDocument has its styles.
	if patterns().style.Match(read("word/styles.xml")) || patterns().style.Match(read("styles.xml")) {
		return Contents{}, ErrCopyGone
	}
	return Contents{}, ErrNotReport
}
