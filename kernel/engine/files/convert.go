package files

import (
	"bytes"
	"errors"
	"path"
	"strings"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// Convert does the part of a ReadTable or WriteTable request that needs no
// workspace. The file's bytes are in the request of the one, and the reply of the other.
func Convert(r event.Request) event.Reply {
	reply, err := convert(r)
	return replyOr(reply, inFile(r.Path, err))
}

// NeedsFormats reports whether Convert would need the libraries for workbooks and
// other encodings. They are large, so a browser fetches them as a program of their own.
func NeedsFormats(r event.Request) bool {
	if r.Op == event.WriteTable {
		return strings.EqualFold(path.Ext(r.Path), ".xlsx")
	}
	return isWorkbook(r.Data) || r.Options.Encoding != ""
}

func isWorkbook(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

func convert(r event.Request) (event.Reply, error) {
	if r.Op == event.WriteTable {
		data, err := formatTable(r.Path, r.Table)
		return event.Reply{Data: data}, err
	}
	return tableForCell(r.Data, r.Options)
}

// tableForCell is ParseTable with errors that name the options which a cell can pass.
func tableForCell(data []byte, options event.TableOptions) (event.Reply, error) {
	reply, err := ParseTable(data, options)
	if e, ok := errors.AsType[optionError](err); ok {
		err = locale.F("%v, or %v", "%v，或%v", e.Text, e.option)
	}
	return reply, err
}
