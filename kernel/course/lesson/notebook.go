package lesson

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
)

// MaxNotebook is the most bytes that a Jupyter notebook may have. It is more
// than MaxSize because a notebook holds its figures.
const MaxNotebook = 32 << 20

// ProseCell starts the id of each Markdown cell in an exported notebook.
const ProseCell = "labbook--"

// NotebookCell is one cell of a lesson laid out as a Jupyter notebook.
type NotebookCell struct {
	Markdown string
	Code     *Cell // nil for a Markdown cell
}

// An empty Markdown cell is all but invisible in Jupyter.
var answerHere = locale.F("*Double-click to write your answer here.*", "*双击此处作答。*")

// Jupyter draws a choice's boxes, but a click does not tick them.
var howToTick = locale.F("*To tick a box, double-click this text, change its `[ ]` to `[x]`, and press Shift-Enter.*\n\n",
	"*勾选方法：双击这段文字，把所选项前的 `[ ]` 改成 `[x]`，再按 Shift-Enter。*\n\n")

// Notebook cuts a lesson into its front matter and a notebook's cells. Markers
// stay in the Markdown, where Jupyter hides them. A written answer has a cell
// of its own, and its markers are in the cells around it, out of harm's way.
func (l *Lesson) Notebook(lang locale.Lang) (front string, cells []NotebookCell) {
	at, next := l.file.body, l.Cells
	prose := func(end int) {
		var marked strings.Builder
		from := at
		for _, t := range l.tokens {
			if t.name == optionToken && at <= t.start && t.start < end && slices.ContainsFunc(l.Questions, func(q *Question) bool { return len(q.Options) > 0 && q.Options[0].box == t.inside }) {
				marked.WriteString(l.file.slice(span{from, t.start}) + howToTick.In(lang))
				from = t.start
			}
		}
		if text := trimLines(marked.String() + l.file.slice(span{from, max(from, end)})); text != "" {
			cells = append(cells, NotebookCell{Markdown: text})
		}
	}
	for _, t := range l.tokens {
		switch t.name {
		case cellToken:
			prose(t.start)
			cells = append(cells, NotebookCell{Code: next[0]})
			at, next = next[0].output.end, next[1:]
		case "answer":
			prose(t.inside.start)
			cells = append(cells, NotebookCell{Markdown: cmp.Or(trimLines(l.file.slice(t.inside)), answerHere.In(lang))})
			at = t.inside.end
		}
	}
	prose(len(l.file.text))
	return l.file.text[:l.file.body], cells
}

// IsNotebook reports whether data is a Jupyter notebook and not Markdown.
func IsNotebook(data []byte) bool {
	return notebookStart().Match(data[:min(len(data), 256)])
}

// FromNotebook reports whether the lesson was read from a Jupyter notebook.
func (l *Lesson) FromNotebook() bool { return IsNotebook(l.file.saved) }

var notebookStart = lazy.Regexp(`\A\x{feff}?\s*\{\s*"(?:cells|metadata|nbformat|nbformat_minor)"\s*:`)

// lines is nbformat's "multiline string": a string or a list of them.
type lines string

func (s *lines) UnmarshalJSON(data []byte) error {
	var parts []string
	if json.Unmarshal(data, &parts) == nil {
		*s = lines(strings.Join(parts, ""))
		return nil
	}
	return json.Unmarshal(data, (*string)(s))
}

// ParseNotebook reads a Jupyter notebook as the lesson that it came from,
// without its outputs. The lesson's line numbers are not the notebook's.
func ParseNotebook(name string, data []byte) (*Lesson, error) {
	if len(data) > MaxNotebook {
		return nil, locale.F("%s is larger than %d MB, the limit for a notebook: clear its outputs and save it again",
			"%s 超过了笔记本 %d MB 的上限：请清除输出后重新保存", name, MaxNotebook>>20)
	}
	if !utf8.Valid(data) {
		return nil, NotUnicode{name}
	}
	var notebook struct {
		Metadata struct{ Labbook struct{ Front string } }
		Cells    []struct {
			Type     string `json:"cell_type"`
			ID       string
			Source   lines
			Metadata struct {
				ID   any
				Tags []string
			}
		}
	}
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &notebook); err != nil {
		return nil, locale.F("%s is a damaged Jupyter notebook (%v): open it in Jupyter and save it again",
			"%s 是已损坏的 Jupyter 笔记本（%v）：请在 Jupyter 中打开后重新保存", name, err)
	}
	var text strings.Builder
	text.WriteString(clean(notebook.Metadata.Labbook.Front))
	for i, c := range notebook.Cells {
		source := strings.TrimRight(clean(string(c.Source)), "\n")
		id, _ := c.Metadata.ID.(string)
		// One key changes a cell's type in Jupyter, so what a cell was exported as counts for more.
		wasCode := id != "" && !strings.Contains(source, "```") && (c.Type == "raw" || slices.Contains(c.Metadata.Tags, TagExercise) || codeLength(source) == len(source))
		wasProse := id == "" && (strings.HasPrefix(c.ID, ProseCell) && !declaresFunction(source) || hasMarker(source))
		if wasProse || c.Type != "code" && !wasCode {
			source = strings.NewReplacer(answerHere.EN, "", answerHere.ZH, "", howToTick.EN, "", howToTick.ZH, "").Replace(source)
			text.WriteString("\n" + source + "\n")
			continue
		}
		// Some tools drop metadata, and some replace the notebook's own ids.
		if id = cmp.Or(id, c.ID); !validID(id) {
			id = fmt.Sprintf("notebook-%d", i+1)
		}
		tags, err := json.Marshal(append([]string{}, c.Metadata.Tags...))
		if err != nil {
			return nil, err
		}
		text.WriteString("\n" + Fence(`go id="`+id+`" tags=`+strings.ReplaceAll(string(tags), "`", ""), source))
	}
	if text.Len() > MaxSize {
		return nil, tooLarge(name)
	}
	return parse(name, file{text: text.String(), saved: data}, nil)
}

func hasMarker(source string) bool {
	return slices.ContainsFunc(bytes.Split([]byte(source), []byte("\n")), func(line []byte) bool { return markerName(line) != "" })
}
