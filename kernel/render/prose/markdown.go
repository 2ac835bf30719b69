// Package prose sets Markdown and its formulas as HTML and as terminal text.
package prose

import (
	"bytes"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/render"
)

// markdown reads GitHub's dialect, formulas included, and writes safe HTML.
var markdown = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.Strikethrough, extension.TaskList),
		goldmark.WithParserOptions(
			parser.WithBlockParsers(util.Prioritized(formulaBlockParser{}, 650)),
			parser.WithInlineParsers(util.Prioritized(formulaParser{}, 50))),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(htmlNodes{}, 1))),
	)
})

// tooLongToParse bounds the text and its lines, since some shapes of Markdown
// take quadratic time. Such text is shown as it is.
func tooLongToParse(source []byte) bool {
	for line := range bytes.Lines(source) {
		if len(line) > 8<<10 {
			return true
		}
	}
	return len(source) > 256<<10
}

func parseMarkdown(prose string) (ast.Node, []byte) {
	source := []byte(render.Clean(prose))
	if tooLongToParse(source) {
		document, block := ast.NewDocument(), ast.NewCodeBlock()
		block.Lines().Append(text.NewSegment(0, len(source)))
		document.AppendChild(document, block)
		return document, source
	}
	document := markdown().Parser().Parse(text.NewReader(source))
	joinChineseLines(document, source)
	return document, source
}

// joinChineseLines drops a line end between Chinese characters, where it would
// show as a space. goldmark's option for this also drops English ones before code.
func joinChineseLines(parent ast.Node, source []byte) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		joinChineseLines(n, source)
		line, isText := n.(*ast.Text)
		if next, ok := n.NextSibling().(*ast.Text); ok && isText && line.SoftLineBreak() {
			last, _ := utf8.DecodeLastRune(line.Value(source))
			first, _ := utf8.DecodeRune(next.Value(source))
			line.SetSoftLineBreak(render.RuneWidth(last) < 2 || render.RuneWidth(first) < 2)
		}
	}
}

// formula is TeX between dollar signs within a paragraph.
type formula struct {
	ast.BaseInline
	tex  string
	kind SpanKind // Formula or DisplayFormula
}

// formulaBlock is TeX in lines of its own, which may look like a list or a heading.
type formulaBlock struct {
	ast.BaseBlock
	closed bool
}

var kindFormula, kindFormulaBlock = ast.NewNodeKind("Formula"), ast.NewNodeKind("FormulaBlock")

func (*formula) Kind() ast.NodeKind                   { return kindFormula }
func (n *formula) Dump(source []byte, level int)      { ast.DumpHelper(n, source, level, nil, nil) }
func (*formulaBlock) Kind() ast.NodeKind              { return kindFormulaBlock }
func (n *formulaBlock) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }
func (*formulaBlock) IsRaw() bool                     { return true }

type formulaParser struct{}

func (formulaParser) Trigger() []byte { return []byte{'$'} }

const longestFormula = 2000

// formulaMarks returns the marks around the formula that line starts with: $…$, $$…$$ or $`…`$.
func formulaMarks(line []byte) (opening, closing string) {
	switch {
	case bytes.HasPrefix(line, []byte("$$")):
		return "$$", "$$"
	case bytes.HasPrefix(line, []byte("$`")):
		return "$`", "`$"
	}
	return "$", "$"
}

func kindOf(opening string) SpanKind {
	if opening == "$$" {
		return DisplayFormula
	}
	return Formula
}

// isFormula keeps prices from being formulas: a single dollar sign must touch
// the TeX, and no digit may follow the closing one.
func isFormula(opening string, tex, after []byte) bool {
	return len(tex) > 0 && (opening != "$" || len(bytes.TrimSpace(tex)) == len(tex) && (len(after) == 0 || !util.IsNumeric(after[0])))
}

func (formulaParser) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	opening, closing := formulaMarks(line)
	startLine, start := block.Position()
	block.Advance(len(opening))
	var tex []byte
	for line, _ = block.PeekLine(); line != nil && len(tex) < longestFormula; line, _ = block.PeekLine() {
		end := unescapedIndex(line, closing)
		if end < 0 {
			tex = append(tex, line...)
			block.AdvanceLine()
			continue
		}
		tex = append(tex, line[:end]...)
		if !isFormula(opening, tex, line[end+len(closing):]) {
			break
		}
		block.Advance(end + len(closing))
		if parent.Kind() == east.KindTableCell {
			tex = bytes.ReplaceAll(tex, []byte(`\|`), []byte("|"))
		}
		return &formula{tex: string(tex), kind: kindOf(opening)}
	}
	block.SetPosition(startLine, start)
	return nil
}

func unescapedIndex(line []byte, mark string) int {
	for i := 0; i < len(line); i++ {
		if bytes.HasPrefix(line[i:], []byte(mark)) {
			return i
		}
		if line[i] == '\\' {
			i++
		}
	}
	return -1
}

type formulaBlockParser struct{}

func (formulaBlockParser) Trigger() []byte                             { return []byte{'$'} }
func (formulaBlockParser) Close(ast.Node, text.Reader, parser.Context) {}
func (formulaBlockParser) CanInterruptParagraph() bool                 { return true }
func (formulaBlockParser) CanAcceptIndentedLine() bool                 { return false }

func (formulaBlockParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if !bytes.HasPrefix(bytes.TrimSpace(line), []byte("$$")) || bytes.Count(line, []byte("$$")) > 1 {
		return nil, parser.NoChildren
	}
	node := &formulaBlock{}
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

func (formulaBlockParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, segment := reader.PeekLine()
	block := node.(*formulaBlock)
	if block.closed || util.IsBlank(line) {
		return parser.Close
	}
	block.closed = bytes.Contains(line, []byte("$$"))
	block.Lines().Append(segment)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// blockTeX returns the TeX of a formula block or a math fence, and whether n is one.
func blockTeX(n ast.Node, source []byte) (string, bool) {
	fence, isFence := n.(*ast.FencedCodeBlock)
	if n.Kind() != kindFormulaBlock && (!isFence || string(fence.Language(source)) != "math") {
		return "", false
	}
	return strings.TrimSpace(strings.ReplaceAll(string(n.Lines().Value(source)), "$$", "")), true
}

// rawText returns the source of an HTML block or an inline tag.
func rawText(n ast.Node, source []byte) string {
	if inline, ok := n.(*ast.RawHTML); ok {
		return string(inline.Segments.Value(source))
	}
	raw := string(n.Lines().Value(source))
	if block := n.(*ast.HTMLBlock); block.HasClosure() {
		raw += string(block.ClosureLine.Value(source))
	}
	return raw
}

// knownHTML matches all the HTML that a lesson may hold: comments, and the tags of a hint.
var knownHTML = lazy.Regexp(`(?s)<!--.*?-->|</?(details|summary)>|<details open>`)

// splitHTML hands over raw HTML as known tags and as text, and drops its comments.
func splitHTML(raw string, tag, text func(string)) {
	done := 0
	for _, at := range knownHTML().FindAllStringIndex(raw, -1) {
		text(raw[done:at[0]])
		if done = at[1]; !strings.HasPrefix(raw[at[0]:], "<!--") {
			tag(raw[at[0]:at[1]])
		}
	}
	text(raw[done:])
}
