//go:build !js

package files

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

func damagedWorkbook(reason any) error {
	return locale.F("cannot read it as an xlsx workbook (%v); it may be cut short or unzip to over %d MB: save it again, or as CSV",
		"无法作为 xlsx 工作簿读取（%v）；文件可能不完整，或解压后超过 %d MB：请重新保存，或另存为 CSV", reason, event.MaxFile>>20)
}

// sheetRecords reads the named sheet, or else the first visible one that holds anything.
func sheetRecords(data []byte, sheet string) (records []record, err error) {
	// This is the parent process, which a fault of the library on a strange file must not end.
	defer func() {
		if reason := recover(); reason != nil {
			records, err = nil, damagedWorkbook(reason)
		}
	}()
	// With both limits equal, nothing is unzipped into temporary files.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: event.MaxFile, UnzipXMLSizeLimit: event.MaxFile})
	if err != nil {
		return nil, damagedWorkbook(err)
	}
	defer book.Close()
	sheets := book.GetSheetList()
	if sheet != "" {
		if !slices.Contains(sheets, sheet) {
			return nil, locale.F("it has no sheet %q; its sheets are %s", "工作簿中没有工作表 %q；现有的工作表是 %s", sheet, strings.Join(sheets, ", "))
		}
		return readSheet(book, sheet)
	}
	for _, sheet := range sheets {
		if visible, err := book.GetSheetVisible(sheet); err == nil && visible {
			if records, err := readSheet(book, sheet); err != nil || len(records) > 0 {
				return records, err
			}
		}
	}
	return nil, nil
}

func readSheet(book *excelize.File, sheet string) (records []record, err error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return nil, damagedWorkbook(err)
	}
	widest := 0
	for line := 1; rows.Next(); line++ {
		// Raw values have every digit, whatever the sheet displays.
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, damagedWorkbook(err)
		}
		if r, ok := newRecord(line, cells); ok {
			records = append(records, r)
		}
		if widest = max(widest, len(cells)); widest*len(records) > maxCells || line > maxCells {
			return nil, tooManyCells()
		}
	}
	if err := errors.Join(rows.Error(), rows.Close()); err != nil {
		return nil, damagedWorkbook(err)
	}
	for i, r := range records {
		records[i].cells = append(r.cells, make([]string, widest-len(r.cells))...)
	}
	return records, nil
}

func formatWorkbook(rows [][]string) ([]byte, error) {
	book := excelize.NewFile()
	defer book.Close()
	for i, row := range rows {
		for j, cell := range row {
			name, err := excelize.CoordinatesToCellName(j+1, i+1)
			if err != nil {
				return nil, err
			}
			// A word such as 007 stays a word. Numbers are given as digits, for SetCellFloat keeps only 15.
			if v, _ := strconv.ParseFloat(cell, 64); isPlain(cell) && (strconv.FormatFloat(v, 'g', -1, 64) == cell || strconv.FormatFloat(v, 'f', -1, 64) == cell) {
				err = book.SetCellDefault("Sheet1", name, cell)
			} else {
				err = book.SetCellStr("Sheet1", name, cell)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	data, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return data.Bytes(), nil
}
