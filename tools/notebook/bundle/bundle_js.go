package bundle

import (
	"io/fs"
	"os"
)

// Files has only KaTeX in a browser, which fetches that when a report needs it.
var Files = os.DirFS("/bundle").(fs.ReadFileFS)
