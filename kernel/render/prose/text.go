package prose

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/render/terminal"
)

// Text sets Markdown for reading in a terminal: wrapped, with Go highlighted and formulas in Unicode.
func Text(t terminal.Terminal, markdown string) string {
	document, source := parseMarkdown(markdown)
	text := textWriter{t, source}.blocks(document, t.Columns(), "\n\n")
	if text == "" {
		return ""
	}
	return text + "\n"
}

// textWriter's methods return text with no final line end.
type textWriter struct {
	terminal.Terminal
	source []byte
}

func (t textWriter) blocks(parent ast.Node, room int, between string) string {
	var blocks []string
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if block := t.block(n, max(room, 20)); block != "" {
			blocks = append(blocks, block)
		}
	}
	return strings.Join(blocks, between)
}

func (t textWriter) block(n ast.Node, room int) string {
	if tex, ok := blockTeX(n, t.source); ok {
		return t.display(tex, room)
	}
	switch n := n.(type) {
	case *ast.Heading:
		title := fillLines(t.inline(n), room)
		if n.Level <= 2 {
			return t.In(terminal.Bold, title) + "\n" + t.In(terminal.Faint, strings.Repeat("=-"[n.Level-1:n.Level], min(render.Width(title), room)))
		}
		return t.In(terminal.Bold, title)
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		code := render.ExpandTabs(string(n.Lines().Value(t.source)))
		if fence, ok := n.(*ast.FencedCodeBlock); ok && string(fence.Language(t.source)) == "go" {
			code = t.Code(code)
		}
		return indent(strings.TrimRight(code, "\n"), "    ", "    ")
	case *ast.Blockquote:
		return indent(t.blocks(n, room-2, "\n\n"), t.In(terminal.Faint, "│")+" ", t.In(terminal.Faint, "│")+" ")
	case *ast.List:
		return t.list(n, room)
	case *ast.ThematicBreak:
		return t.In(terminal.Faint, strings.Repeat("-", room))
	case *ast.HTMLBlock:
		return fillLines(strings.TrimSpace(t.raw(n)), room)
	case *east.Table:
		return t.table(n, room)
	}
	if f, ok := n.FirstChild().(*formula); ok && f.kind == DisplayFormula && n.ChildCount() == 1 {
		return t.display(f.tex, room)
	}
	return fillLines(t.inline(n), room)
}

func fillLines(s string, room int) string {
	return strings.Join(render.Wrap(s, room, render.Width), "\n")
}

func indent(s, first, rest string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i], first = strings.TrimRight(first+line, " "), rest
	}
	return strings.Join(lines, "\n")
}

func (t textWriter) display(tex string, room int) string {
	return indent(t.In(terminal.Cyan, fillLines(TeXText(tex), room-4)), "    ", "    ")
}

func (t textWriter) list(list *ast.List, room int) string {
	between := "\n\n"
	if list.IsTight {
		between = "\n"
	}
	var items []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		bullet := "• "
		if list.IsOrdered() {
			bullet = strconv.Itoa(list.Start+len(items)) + ". "
		}
		items = append(items, indent(t.blocks(item, room-render.Width(bullet), between), bullet, render.Spaces(render.Width(bullet))))
	}
	return strings.Join(items, between)
}

// table narrows its widest columns, wrapping their cells, until it fits.
func (t textWriter) table(table *east.Table, room int) string {
	var rows [][]string
	widths := make([]int, len(table.Alignments))
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		cells := make([]string, len(table.Alignments))
		for j, cell := 0, row.FirstChild(); cell != nil && j < len(cells); j, cell = j+1, cell.NextSibling() {
			cells[j] = t.inline(cell)
			widths[j] = max(widths[j], render.Width(cells[j]))
		}
		rows = append(rows, cells)
	}
	limit := room
	for ; limit > 10; limit-- {
		total := -2
		for _, width := range widths {
			total += min(width, limit) + 2
		}
		if total <= room {
			break
		}
	}
	lines := rows[:1:1]
	for _, row := range rows[1:] {
		first := len(lines)
		for j, cell := range row {
			for i, line := range render.Wrap(cell, limit, render.Width) {
				if first+i == len(lines) {
					lines = append(lines, make([]string, len(row)))
				}
				lines[first+i][j] = line
			}
		}
	}
	return strings.TrimSuffix(render.AlignedText(lines, true), "\n")
}

func (t textWriter) raw(n ast.Node) (out string) {
	splitHTML(rawText(n, t.source), func(tag string) {
		if tag == "<summary>" {
			out += "▸ "
		}
	}, func(text string) { out += text })
	return out
}

func (t textWriter) inline(parent ast.Node) string {
	var b strings.Builder
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		b.WriteString(t.span(n))
		if text, ok := n.(*ast.Text); ok && text.HardLineBreak() {
			b.WriteByte('\n')
		} else if ok && text.SoftLineBreak() {
			b.WriteByte(' ')
		}
	}
	return b.String()
}

func (t textWriter) span(n ast.Node) string {
	switch n := n.(type) {
	case *ast.Text:
		return textOf(n, t.source)
	case *formula:
		return t.In(terminal.Cyan, strings.ReplaceAll(TeXText(n.tex), "\n", "; "))
	case *ast.CodeSpan:
		if t.Color {
			return t.In(terminal.Yellow, t.inline(n))
		}
		return "`" + t.inline(n) + "`"
	case *ast.Emphasis:
		if n.Level == 2 {
			return t.In(terminal.Bold, t.inline(n))
		}
		return t.In(terminal.Italic, t.inline(n))
	case *east.Strikethrough:
		return t.In(terminal.Struck, t.inline(n))
	case *ast.Link:
		if destination := string(n.Destination); strings.Contains(destination, "://") {
			return t.inline(n) + " " + t.In(terminal.Faint, "<"+render.OneLine(destination)+">")
		}
	case *ast.AutoLink:
		return render.OneLine(string(n.URL(t.source)))
	case *ast.Image:
		return t.In(terminal.Faint, locale.F("[figure: ", "[图：").In(t.Lang)+t.inline(n)+"]")
	case *east.TaskCheckBox:
		if n.IsChecked {
			return "[x] "
		}
		return "[ ] "
	case *ast.RawHTML:
		return t.raw(n)
	}
	return t.inline(n)
}
