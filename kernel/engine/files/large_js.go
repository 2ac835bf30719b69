package files

import (
	"embed"
	"errors"

	"golang.org/x/text/encoding"
)

// A browser's parent leaves out what is large. kernel/engine/browser fetches MNIST
// when a cell asks for it, and has another program do the requests that NeedsFormats picks out.

var mnistFiles embed.FS

func encodingNamed(string) (encoding.Encoding, error) { return nil, errors.ErrUnsupported }

func sheetRecords([]byte, string) ([]record, error) { return nil, errors.ErrUnsupported }

func formatWorkbook([][]string) ([]byte, error) { return nil, errors.ErrUnsupported }
