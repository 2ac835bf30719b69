package event

import "github.com/labbook/labbook/kernel/locale"

// Request asks the parent for something that a cell cannot reach itself.
type Request struct {
	Path string
}

// Reply answers a Request.
type Reply struct {
	Data []byte
	Err  *locale.Text
}
