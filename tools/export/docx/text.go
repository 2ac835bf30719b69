package docx

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/render/prose"
)

// Style is how some blocks look. It is the id of a style in styles.xml, and
// with "Code" added, that of the style for listings.
type Style string

// The styles. Output and Failure are for code alone; Option, Remark and Caption are for paragraphs alone.
const (
	Text    Style = "Text"
	Answer  Style = "Answer"
	Output  Style = "Output"
	Failure Style = "Failure"
	Option  Style = "Option"
	Remark  Style = "Remark"
	Caption Style = "Caption"
)

// format is the properties of a paragraph.
type format struct {
	style     Style
	keepNext  bool
	keepLines bool
	list      int // the numbering that marks it, if any does
	depth     int // of lists and quotations around it
	align     string
	run       look
}

func (f format) xml() string {
	const step = 420
	s := `<w:pPr><w:pStyle w:val="` + string(f.style) + `"/>`
	if f.keepNext {
		s += `<w:keepNext/>`
	}
	if f.keepLines {
		s += `<w:keepLines/>`
	}
	if f.list != 0 {
		s += fmt.Sprintf(`<w:numPr><w:ilvl w:val="0"/><w:numId w:val="%d"/></w:numPr><w:ind w:left="%d" w:hanging="300"/>`, f.list, f.depth*step)
	} else if f.depth > 0 {
		s += fmt.Sprintf(`<w:ind w:left="%d"/>`, f.depth*step)
	}
	if f.align != "" {
		s += `<w:jc w:val="` + f.align + `"/>`
	}
	return s + "</w:pPr>"
}

// look is the properties of a run of text.
type look struct {
	code, bold, italic, struck bool
	color                      string
	size                       int // in half points; 0 is the style's
}

func when(wanted bool, xml string) string {
	if wanted {
		return xml
	}
	return ""
}

func run(text string, l look) string {
	if text == "" {
		return ""
	}
	// The hint gives quotation marks and dashes among Chinese characters the Chinese font.
	chinese := strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) })
	properties := when(l.code, `<w:rStyle w:val="InlineCode"/>`) + when(chinese, `<w:rFonts w:hint="eastAsia"/>`) +
		when(l.bold, `<w:b/>`) + when(l.italic, `<w:i/>`) + when(l.struck, `<w:strike/>`) +
		when(l.color != "", `<w:color w:val="`+l.color+`"/>`) + when(l.size > 0, fmt.Sprintf(`<w:sz w:val="%d"/>`, l.size))
	const opening, closing = `<w:t xml:space="preserve">`, `</w:t>`
	inside := strings.ReplaceAll(strings.ReplaceAll(escape(text), "&#xA;", closing+"<w:br/>"+opening), "&#x9;", closing+"<w:tab/>"+opening)
	return "<w:r>" + when(properties != "", "<w:rPr>"+properties+"</w:rPr>") + strings.ReplaceAll(opening+inside+closing, opening+closing, "") + "</w:r>"
}

// Add writes blocks. With keepNext, the last stays on a page with what comes next.
func (d *Document) Add(style Style, keepNext bool, blocks ...prose.Block) {
	for i, block := range blocks {
		d.block(format{style: style, keepNext: keepNext && i == len(blocks)-1}, block)
	}
}

func (d *Document) block(f format, block prose.Block) {
	switch b := block.(type) {
	case prose.Paragraph:
		d.paragraphs(f, b)
	case prose.Heading:
		d.paragraph(format{style: Style(fmt.Sprint("Heading", min(b.Level, 4)))}, b.Text)
	case prose.Code:
		d.code(f, b)
	case prose.Table:
		d.table(f, b)
	case prose.Quote:
		f.depth++
		for _, inside := range b {
			d.block(f, inside)
		}
	case prose.List:
		list := bullets
		if b.Numbered {
			d.lists = append(d.lists, b.Start)
			list += len(d.lists)
		}
		f.depth++
		for _, item := range b.Items {
			f.list = list
			for _, inside := range item {
				d.block(f, inside)
				f.list = 0
			}
		}
	}
}

// paragraphs gives each displayed formula and each picture a paragraph of its own.
func (d *Document) paragraphs(f format, p prose.Paragraph) {
	for len(p) > 0 {
		n := slices.IndexFunc(p, func(s prose.Span) bool { return s.Kind == prose.DisplayFormula || s.Kind == prose.Picture })
		if n < 0 {
			n = len(p)
		}
		piece, own := slices.Clone(p[:max(n, 1)]), f
		if n == 0 {
			own.align = "center"
		} else {
			// The line breaks around a displayed formula are now those of the paragraphs.
			piece[0].Text = strings.TrimPrefix(piece[0].Text, "\n")
			piece[n-1].Text = strings.TrimSuffix(piece[n-1].Text, "\n")
		}
		if n == 0 || strings.TrimSpace(piece.String()) != "" {
			d.paragraph(own, piece)
			f.list = 0
		}
		p = p[len(piece):]
	}
}

func (d *Document) paragraph(f format, p prose.Paragraph) {
	d.write("<w:p>%s", f.xml())
	for _, s := range p {
		l := f.run
		l.code, l.bold, l.italic, l.struck = s.Kind == prose.InlineCode, l.bold || s.Bold, s.Italic, s.Struck
		switch s.Kind {
		case prose.Formula, prose.DisplayFormula:
			d.body.WriteString(formula(s.Text, s.Kind == prose.DisplayFormula, l))
		case prose.Picture:
			d.picture(s)
		default:
			d.body.WriteString(run(s.Text, l))
		}
	}
	d.write("</w:p>\n")
}

var tokenColors = map[string]string{"keyword": "0B4A80", "builtin": "0B4A80", "string": "7A3B00", "number": "7A3B00", "comment": "5C635C"}

// code writes a listing as paragraphs of several lines, between which a page may break.
// LibreOffice gives up on keeping a heading with its text if that takes a long chain of paragraphs.
func (d *Document) code(f format, c prose.Code) {
	const mostLines = 10
	piece := func(class, text string) string {
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			lines[i] = run(line, look{color: tokenColors[class]})
		}
		return strings.Join(lines, "\n")
	}
	runs := piece("", c.Text)
	if c.Language == "go" {
		runs = render.Highlight(c.Text, piece)
	}
	// Two listings in a row would look like one.
	if d.listingEnd == d.body.Len() {
		d.gap()
	}
	defer func() { d.listingEnd = d.body.Len() }()
	lines := strings.Split(runs, "\n")
	parts := (len(lines) + mostLines - 1) / mostLines
	for i := range parts {
		part := format{style: f.style + "Code", keepNext: f.keepNext && i == parts-1, keepLines: true, depth: f.depth}
		d.write("<w:p>%s%s</w:p>\n", part.xml(), strings.Join(lines[i*len(lines)/parts:(i+1)*len(lines)/parts], "<w:r><w:br/></w:r>"))
	}
}

// Cover writes the first page: a title, its subjects, and pairs of a label and a value on a line.
func (d *Document) Cover(title string, subjects []prose.Paragraph, details [][2]string) {
	d.paragraph(format{style: "Title"}, prose.Paragraph{{Text: title}})
	for _, subject := range subjects {
		d.paragraph(format{style: "Subtitle"}, subject)
	}
	widths := []int{2700, 4000}
	d.openTable("", widths)
	for _, pair := range details {
		d.write("<w:tr>")
		d.cell(widths[0], false, format{style: "Cover", align: "right"}, prose.Paragraph{{Text: pair[0]}})
		d.cell(widths[1], true, format{style: "Cover", align: "center"}, prose.Paragraph{{Text: pair[1]}})
		d.write("</w:tr>")
	}
	d.closeTable()
}
