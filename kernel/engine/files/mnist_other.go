//go:build !js

package files

import "embed"

//go:embed data/*.gz
var mnistFiles embed.FS
