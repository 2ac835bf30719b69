package prose

import (
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"github.com/labbook/labbook/kernel/render"
)

// Blocks reads an author's Markdown. picture is as for Typed; a picture that it
// does not find leaves its description.
func Blocks(markdown string, picture func(destination string) string) []Block {
	document, source := parseMarkdown(markdown)
	return blockReader{source, picture}.blocks(document)
}

// Line reads Markdown that is one line of text, such as a heading or an option.
func Line(markdown string) Paragraph {
	// The word keeps a leading "1." from starting a list.
	const word = "x "
	if blocks := Blocks(word+render.OneLine(markdown), nil); len(blocks) == 1 {
		if p, ok := blocks[0].(Paragraph); ok && strings.HasPrefix(p[0].Text, word) {
			p[0].Text = p[0].Text[len(word):]
			return p
		}
	}
	return Paragraph{{Text: render.OneLine(markdown)}}
}

// String returns the paragraph's words, with its formulas as plain text.
func (p Paragraph) String() string {
	var b strings.Builder
	for _, s := range p {
		if s.Kind == Formula || s.Kind == DisplayFormula {
			s.Text = TeXText(s.Text)
		}
		b.WriteString(s.Text)
	}
	return b.String()
}

type blockReader struct {
	source  []byte
	picture func(string) string
}

func (r blockReader) blocks(parent ast.Node) (blocks []Block) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if block := r.block(n); block != nil {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func (r blockReader) block(n ast.Node) Block {
	if tex, ok := blockTeX(n, r.source); ok {
		return Paragraph{{Kind: DisplayFormula, Text: tex}}
	}
	switch n := n.(type) {
	case *ast.Heading:
		return Heading{n.Level, r.spans(nil, n, Span{})}
	case *ast.FencedCodeBlock:
		return Code{string(n.Language(r.source)), strings.TrimSuffix(string(n.Lines().Value(r.source)), "\n")}
	case *ast.CodeBlock:
		return Code{Text: strings.TrimSuffix(string(n.Lines().Value(r.source)), "\n")}
	case *ast.Blockquote:
		return Quote(r.blocks(n))
	case *ast.List:
		list := List{Numbered: n.IsOrdered(), Start: n.Start}
		for item := n.FirstChild(); item != nil; item = item.NextSibling() {
			list.Items = append(list.Items, r.blocks(item))
		}
		return list
	case *east.Table:
		return r.table(n)
	case *ast.HTMLBlock:
		if text := strings.TrimSpace(r.raw(n)); text != "" {
			return Paragraph{{Text: text}}
		}
	default:
		if p := r.spans(nil, n, Span{}); p != nil {
			return p
		}
	}
	return nil
}

func (r blockReader) table(n *east.Table) Table {
	t := Table{Header: true}
	for _, a := range n.Alignments {
		if a == east.AlignNone {
			a = east.AlignLeft
		}
		t.Align = append(t.Align, a.String())
	}
	for row := n.FirstChild(); row != nil; row = row.NextSibling() {
		cells := make([]Paragraph, len(t.Align))
		for j, cell := 0, row.FirstChild(); cell != nil && j < len(cells); j, cell = j+1, cell.NextSibling() {
			cells[j] = r.spans(nil, cell, Span{})
		}
		t.Rows = append(t.Rows, cells)
	}
	return t
}

func (r blockReader) raw(n ast.Node) (out string) {
	splitHTML(rawText(n, r.source), func(string) {}, func(text string) { out += text })
	return out
}

// spans adds the children of parent to p, each looking like style at the least.
func (r blockReader) spans(p Paragraph, parent ast.Node, style Span) Paragraph {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		s := style
		switch n := n.(type) {
		case *ast.Text:
			s.Text = textOf(n, r.source)
			if n.HardLineBreak() {
				s.Text += "\n"
			} else if n.SoftLineBreak() {
				s.Text += " "
			}
		case *formula:
			s.Kind, s.Text = n.kind, n.tex
		case *ast.AutoLink:
			s.Text = string(n.URL(r.source))
		case *ast.RawHTML:
			s.Text = r.raw(n)
		case *ast.Image:
			if s.Text = r.spans(nil, n, Span{}).String(); r.picture != nil {
				if s.Link = r.picture(string(n.Destination)); s.Link != "" {
					s.Kind = Picture
				}
			}
		case *ast.CodeSpan:
			s.Kind = InlineCode
		case *ast.Emphasis:
			s.Bold, s.Italic = s.Bold || n.Level == 2, s.Italic || n.Level == 1
		case *east.Strikethrough:
			s.Struck = true
		}
		if s.Text == "" && s.Kind != Picture {
			p = r.spans(p, n, s)
		} else {
			p = p.with(s)
		}
	}
	return p
}

// with adds a span, as part of the last if they look alike.
func (p Paragraph) with(s Span) Paragraph {
	if n := len(p); n > 0 && (s.Kind == Words || s.Kind == InlineCode) {
		last := p[n-1]
		if last.Text = s.Text; last == s {
			p[n-1].Text += s.Text
			return p
		}
	}
	return append(p, s)
}

// textOf returns the characters that Markdown text stands for, on one line.
func textOf(n *ast.Text, source []byte) string {
	if n.IsRaw() {
		return render.OneLine(string(n.Value(source)))
	}
	// An entity may spell a control character.
	return render.OneLine(html.UnescapeString(string(util.UnescapePunctuations(n.Value(source)))))
}
