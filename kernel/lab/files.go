package lab

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// Option tells ReadTable something that the file does not say about itself.
type Option struct{ set event.TableOptions }

// Encoding names the text encoding, such as "gbk", of a file that is not UTF-8.
func Encoding(name string) Option { return Option{event.TableOptions{Encoding: name}} }

// Sheet names the sheet of a workbook to read in place of the first.
func Sheet(name string) Option { return Option{event.TableOptions{Sheet: name}} }

// Decimal says whether "." or "," is the decimal mark, which settles what 1,234 means.
func Decimal(mark string) Option { return Option{event.TableOptions{Decimal: mark}} }

// HeaderLine says which line, from 1, names the columns. What is above it is skipped.
func HeaderLine(line int) Option {
	if line < 1 {
		panic(locale.F("lab.HeaderLine counts lines from 1; for a file with no header use lab.NoHeader()",
			"lab.HeaderLine 的行号从 1 开始；文件没有表头时请用 lab.NoHeader()"))
	}
	return Option{event.TableOptions{Header: line}}
}

// NoHeader says that the first row is data.
func NoHeader() Option { return Option{event.TableOptions{Header: -1}} }

// ReadTable reads a workspace file: an xlsx workbook, or text divided by
// commas, semicolons, tabs or spaces. If it has no header, its columns are
// called "1", "2", ...
//
//	lab.ReadTable("scores.csv", lab.Encoding("gbk")).Matrix("conduct", "method")
func ReadTable(path string, options ...Option) *Table {
	var all event.TableOptions
	for _, o := range options {
		all.Encoding, all.Sheet = cmp.Or(o.set.Encoding, all.Encoding), cmp.Or(o.set.Sheet, all.Sheet)
		all.Decimal, all.Header = cmp.Or(o.set.Decimal, all.Decimal), cmp.Or(o.set.Header, all.Header)
	}
	return tableFrom(path, ask(event.Request{Op: event.ReadTable, Path: path, Options: all}))
}

// WriteTable writes a table to the workspace with every digit of its numbers.
// The name's ending chooses the format: .csv, .tsv, .txt (spaces) or .xlsx.
func WriteTable(path string, t *Table) {
	out := &event.Table{}
	// Columns that are only numbered get no header, which would read back as data.
	if !slices.Equal(t.header, numbered(len(t.header))) {
		out.Header = t.header
	}
	for _, row := range t.rows {
		cells := make([]string, len(row.cells))
		for j, cell := range row.cells {
			cells[j] = fmt.Sprint(cell)
		}
		out.Rows = append(out.Rows, cells)
	}
	ask(event.Request{Op: event.WriteTable, Path: path, Table: out})
}

// ReadBytes returns a workspace file, unzipped if its name ends in .gz.
func ReadBytes(path string) []byte { return ask(event.Request{Op: event.ReadFile, Path: path}).Data }

// ReadText returns a workspace file as a string.
func ReadText(path string) string { return string(ReadBytes(path)) }

// WriteBytes creates or replaces a workspace file.
func WriteBytes(path string, data []byte) {
	if len(data) > event.MaxFile {
		panic(locale.F("%s would be larger than the limit of %d MB; write less", "%s 将超过 %d MB 的上限；请减少写入的内容", path, event.MaxFile>>20))
	}
	ask(event.Request{Op: event.WriteFile, Path: path, Data: data})
}

// WriteText creates or replaces a workspace file.
func WriteText(path, text string) { WriteBytes(path, []byte(text)) }
