package files

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/labbook/labbook/kernel/locale"
)

func decode(data []byte, name string) (string, error) {
	from := encoding.Nop
	if name != "" {
		var err error
		if from, err = encodingNamed(name); err != nil {
			return "", locale.F("%q is not a known encoding; try \"gbk\", \"big5\", \"utf-16le\" or \"windows-1252\"",
				"无法识别编码 %q；可以试试 \"gbk\"、\"big5\"、\"utf-16le\" 或 \"windows-1252\"", name)
		}
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(from.NewDecoder()), data)
	text := string(data)
	// Both ways of failing, a byte that is invalid and one that was replaced, match RuneError.
	if err != nil || strings.ContainsRune(text, utf8.RuneError) || strings.ContainsRune(text, 0) {
		if name != "" {
			return "", locale.F("it is not %s text; name another encoding, or save it as \"CSV UTF-8\"",
				"它不是 %s 编码的文本；请换一种编码，或另存为“CSV UTF-8”", name)
		}
		return "", optionError{
			locale.F("it is not UTF-8 text; save it as \"CSV UTF-8\"", "它不是 UTF-8 文本；请另存为“CSV UTF-8”"),
			locale.F("name its encoding: lab.Encoding(\"gbk\") for a file from Chinese Windows", "指明编码：中文 Windows 保存的文件请传入 lab.Encoding(\"gbk\")"),
		}
	}
	return unixLines(text), nil
}

func unixLines(text string) string {
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(strings.TrimSuffix(text, "\x1a"))
}

func textRecords(data []byte, encodingName string) (records []record, separator rune, err error) {
	text, err := decode(data, encodingName)
	if err != nil {
		return nil, 0, err
	}
	// Excel lets a first line name the separator. It is blanked, to keep the line numbers.
	if len(text) > 5 && strings.HasPrefix(text, "sep=") && text[5] == '\n' {
		separator, text = rune(text[4]), text[5:]
	} else {
		separator = separatorOf(text)
	}
	records, err = split(text, separator, false)
	if parse, ok := errors.AsType[*csv.ParseError](err); ok {
		err = locale.F("line %d has a quotation mark out of place; put the whole value in quotes and double those inside it, or if the file was cut short copy it again",
			"第 %d 行的引号不配对；请把整个值放在引号内，并把其中的引号写两遍；如果文件不完整请重新复制", parse.StartLine)
	}
	return records, separator, err
}

// separatorOf returns the first separator that divides most of the opening
// lines. Commas come late because they may be decimal marks, and spaces last.
func separatorOf(text string) rune {
	text = text[:min(len(text), 1<<16)]
	for _, separator := range "\t;|,， " {
		records, _ := split(text, separator, true) // being lenient, it fails on nothing that matters here
		divided := slices.DeleteFunc(slices.Clone(records), func(r record) bool { return len(r.cells) < 2 })
		if 2*len(divided) <= len(slices.DeleteFunc(records, func(r record) bool { return r.isComment() && len(r.cells) < 2 })) {
			continue
		}
		// Without numbers, spaces more likely stand inside a single column of names.
		if separator != ' ' || slices.ContainsFunc(divided, func(r record) bool { return slices.ContainsFunc(r.cells, isNumeral) }) {
			return separator
		}
	}
	return ','
}

func split(text string, separator rune, lenient bool) (records []record, err error) {
	if separator == ' ' {
		text = strings.NewReplacer("\t", " ", "\u3000", " ", "\u00a0", " ").Replace(text)
	}
	// One line is read whole, so its cells are counted before it is.
	if strings.Count(text, string(separator)) > 8*maxCells {
		return nil, tooManyCells()
	}
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = separator, -1, lenient, separator != '\t'
	for total := 0; ; {
		cells, err := r.Read()
		if err == io.EOF {
			return records, nil
		}
		if err != nil {
			return records, err
		}
		if total += len(cells); total > maxCells {
			return nil, tooManyCells()
		}
		line, _ := r.FieldPos(0)
		if rec, ok := newRecord(line, cells); ok {
			if separator == ' ' {
				rec.cells = rec.cells[:rec.width()]
			}
			records = append(records, rec)
		}
	}
}
