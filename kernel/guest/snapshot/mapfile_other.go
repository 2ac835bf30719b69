//go:build !unix

package snapshot

import "os"

// mapFile reads the file, since a mapped one could not be replaced in the cache here.
func mapFile(path string) ([]byte, error) { return os.ReadFile(path) }
