package prose

import (
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// HTML turns Markdown into HTML that is safe to put in a page. Of raw HTML,
// details and summary tags pass, comments vanish and the rest is shown as text.
// Formulas are left as TeX in spans of class "math" or "math display".
// link, if not nil, rewrites the destination of each link and image.
func HTML(prose string, link func(destination string) string) string {
	document, source := parseMarkdown(prose)
	if link != nil {
		_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
			if a, ok := n.(*ast.Link); ok && entering {
				a.Destination = []byte(link(string(a.Destination)))
			}
			if img, ok := n.(*ast.Image); ok && entering {
				img.Destination = []byte(link(string(img.Destination)))
			}
			return ast.WalkContinue, nil
		})
	}
	var b strings.Builder
	_ = markdown().Renderer().Render(&b, source, document) // a Builder takes every write
	return balanced(b.String())
}

// balanced keeps a stray details tag from closing or swallowing the page around it.
func balanced(page string) string {
	var b strings.Builder
	open := 0
	splitHTML(page, func(tag string) {
		if strings.HasPrefix(tag, "<details") {
			open++
		}
		if open > 0 {
			b.WriteString(tag)
		}
		if tag == "</details>" {
			open = max(open-1, 0)
		}
	}, func(text string) { b.WriteString(text) })
	return b.String() + strings.Repeat("</details>", open)
}

// htmlNodes renders the nodes that goldmark does not know, or would render otherwise.
type htmlNodes struct{}

func (htmlNodes) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	for _, kind := range []ast.NodeKind{kindFormula, kindFormulaBlock, ast.KindFencedCodeBlock, ast.KindHTMLBlock, ast.KindRawHTML} {
		r.Register(kind, func(w util.BufWriter, source []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
			if !entering {
				return ast.WalkContinue, nil
			}
			_, err := w.WriteString(nodeHTML(n, source))
			return ast.WalkSkipChildren, err
		})
	}
}

func nodeHTML(n ast.Node, source []byte) string {
	if tex, ok := blockTeX(n, source); ok {
		return BlocksHTML([]Block{Paragraph{{Kind: DisplayFormula, Text: tex}}})
	}
	switch n := n.(type) {
	case *formula:
		return Paragraph{{Kind: n.kind, Text: n.tex}}.HTML()
	case *ast.FencedCodeBlock:
		return Code{string(n.Language(source)), string(n.Lines().Value(source))}.html()
	}
	var b strings.Builder
	splitHTML(rawText(n, source), func(tag string) { b.WriteString(tag) }, func(text string) { b.WriteString(html.EscapeString(text)) })
	return b.String()
}
