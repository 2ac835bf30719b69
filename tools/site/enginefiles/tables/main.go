// Tables reads and writes workbooks, and text in other encodings, for a browser.
package main

import (
	"bytes"
	"encoding/gob"
	"log"
	"os"

	"github.com/labbook/labbook/kernel/engine/browser"
	"github.com/labbook/labbook/kernel/engine/files"
	"github.com/labbook/labbook/kernel/event"
)

func main() {
	if err := convert(); err != nil {
		log.Fatal(err)
	}
}

func convert() error {
	data, err := os.ReadFile(browser.TablesRequest)
	if err != nil {
		return err
	}
	var request event.Request
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&request); err != nil {
		return err
	}
	var reply bytes.Buffer
	if err := gob.NewEncoder(&reply).Encode(files.Convert(request)); err != nil {
		return err
	}
	return os.WriteFile(browser.TablesReply, reply.Bytes(), 0o644)
}
