package export

import (
	"github.com/labbook/labbook/tools/export/docx"
	"github.com/labbook/labbook/tools/export/enclosure"
)

func (r report) word() ([]byte, error) {
	d := docx.Document{Title: r.Title, Author: r.Author, Date: r.Date, Attach: func(document []byte) string { return enclosure.Seal(r.Copies, document) }}
	d.Cover(r.Title, r.Subjects, r.Details)
	for _, e := range r.Entries {
		if e.Role == roleOption {
			d.AddTogether(docx.Option, e.KeepNext, e.Blocks...)
		} else if e.Figure == nil {
			d.Add(docx.Style(e.Role), e.KeepNext, e.Blocks...)
		} else if err := d.Figure(e.Figure); err != nil {
			return nil, err
		}
	}
	return d.Bytes()
}
