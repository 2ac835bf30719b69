package files

import "embed"

// mnistFiles is empty in a browser, whose workers fetch MNIST when a cell asks for it.
var mnistFiles embed.FS
