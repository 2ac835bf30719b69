//go:build !js

package files

import (
	"embed"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

//go:embed data/*.gz
var mnistFiles embed.FS

func encodingNamed(name string) (encoding.Encoding, error) { return htmlindex.Get(name) }
