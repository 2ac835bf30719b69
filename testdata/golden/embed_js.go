package golden

import "os"

// FS holds the pinned values of the checks. A browser fetches them with their chapter.
var FS = os.DirFS("/built-in/golden")
