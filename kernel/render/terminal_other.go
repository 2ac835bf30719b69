//go:build !windows

package render

import "os"

func enableColor(*os.File) bool { return true }
