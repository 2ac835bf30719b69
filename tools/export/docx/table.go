package docx

import (
	"slices"

	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/render/prose"
)

const (
	cellPadding  = 220
	cellTextSize = 18 // in half points, as the style Cell has it
	smallestText = 13
	// mostColumns fit across the page. Word itself allows 63.
	mostColumns = 16
	// shortTable is the most rows that are kept on one page.
	shortTable = 16
)

// table writes a table with a rule above, below and under its header. One with too many columns is cut into several.
func (d *Document) table(f format, t prose.Table) {
	for from := 0; from < len(t.Align); from += mostColumns {
		to := min(from+mostColumns, len(t.Align))
		letters := make([]int, to-from)
		for _, row := range t.Rows {
			for j, cell := range row[from:to] {
				letters[j] = max(letters[j], render.Width(cell.String())+1)
			}
		}
		widths, size := columnWidths(letters)
		d.openTable(`<w:tblStyle w:val="Ruled"/>`, widths)
		for i, row := range t.Rows {
			header := i == 0 && t.Header
			d.write("<w:tr><w:trPr><w:cantSplit/>%s</w:trPr>", when(header, "<w:tblHeader/>"))
			keep := header || i < len(t.Rows)-1 && len(t.Rows) <= shortTable || f.keepNext && i == len(t.Rows)-1
			for j, cell := range row[from:to] {
				d.cell(widths[j], header, format{style: "Cell", keepNext: keep, align: t.Align[from+j], run: look{bold: header, size: size}}, cell)
			}
			d.write("</w:tr>\n")
		}
		d.closeTable()
	}
}

// columnWidths fits columns of so many letters on the page. It makes the text
// smaller if they are all narrow, and otherwise wraps the widest.
func columnWidths(letters []int) (widths []int, size int) {
	const narrow = 12
	fit := func(limit, size int) (total int) {
		widths = widths[:0]
		for _, n := range letters {
			// A letter is a little over half as wide as it is high.
			widths = append(widths, min(n, limit)*size*6+cellPadding)
			total += widths[len(widths)-1]
		}
		return total
	}
	limit := min(slices.Max(letters), 100)
	for size = cellTextSize; fit(limit, size) > textWidth; {
		if limit > narrow || size == smallestText {
			limit--
		} else {
			size--
		}
	}
	if size == cellTextSize {
		size = 0
	}
	return widths, size
}

func (d *Document) openTable(style string, widths []int) {
	total := 0
	for _, w := range widths {
		total += w
	}
	d.write(`<w:tbl><w:tblPr>%s<w:tblW w:w="%d" w:type="dxa"/><w:jc w:val="center"/><w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid>`, style, total)
	for _, w := range widths {
		d.write(`<w:gridCol w:w="%d"/>`, w)
	}
	d.write("</w:tblGrid>")
}

// closeTable adds a paragraph, without which Word joins two tables into one.
func (d *Document) closeTable() {
	d.write("</w:tbl>")
	d.gap()
}

func (d *Document) gap() { d.write("<w:p>%s</w:p>\n", format{style: "Gap"}.xml()) }

func (d *Document) cell(width int, underlined bool, f format, text prose.Paragraph) {
	d.write(`<w:tc><w:tcPr><w:tcW w:w="%d" w:type="dxa"/>%s<w:vAlign w:val="center"/></w:tcPr>`, width,
		when(underlined, `<w:tcBorders><w:bottom w:val="single" w:sz="4" w:space="0" w:color="auto"/></w:tcBorders>`))
	outer := d.room
	d.room = width - cellPadding
	d.paragraph(f, text)
	d.room = outer
	d.write("</w:tc>")
}

// AddTogether is Add for blocks that no page may divide. They stand in a table of
// one cell with no rules, since LibreOffice breaks a long chain of paragraphs that each keep with the next.
func (d *Document) AddTogether(style Style, keepNext bool, blocks ...prose.Block) {
	d.openTable("", []int{textWidth})
	d.write(`<w:tr><w:trPr><w:cantSplit/></w:trPr><w:tc><w:tcPr><w:tcW w:w="%d" w:type="dxa"/></w:tcPr>`, textWidth)
	for _, block := range blocks {
		d.block(format{style: style, keepNext: keepNext}, block)
	}
	d.write("</w:tc></w:tr></w:tbl><w:p>%s</w:p>\n", format{style: "Gap", keepNext: keepNext}.xml())
}
