package enginefiles

import (
	"bytes"
	"compress/gzip"

	"github.com/labbook/labbook/kernel/engine/browser/wasmfile"
)

// PackModule makes a module that Go has linked ready to be fetched and run by a browser.
func PackModule(module []byte) ([]byte, error) {
	module, err := wasmfile.Adapt(module)
	if err != nil {
		return nil, err
	}
	if module, err = wasmfile.JoinSegments(module); err != nil {
		return nil, err
	}
	if err := dropLines(module); err != nil {
		return nil, err
	}
	return Gzip(module), nil
}

// Gzip compresses a file. Not every host would, and some take no file as large as the compiler is unzipped.
func Gzip(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, 8) // the level is valid; 9 takes far longer to save a thousandth
	_, _ = w.Write(data)                    // a Buffer takes every write
	_ = w.Close()
	return packed.Bytes()
}
