package chapters

import "os"

// FS holds the chapters' folders. In a browser they are not embedded,
// so that each is fetched when it is opened, and a teacher's site holds no key.
var FS = os.DirFS("/built-in/chapters")

// Editions holds the folder "editions", which is fetched in the same way.
var Editions = FS
