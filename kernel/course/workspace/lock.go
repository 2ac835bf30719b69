//go:build !js

package workspace

import "github.com/gofrs/flock"

// lock waits until no other labbook, or goroutine, holds the lock that the file at path stands for.
func lock(path string) (unlock func() error, err error) {
	file := flock.New(path)
	return file.Unlock, file.Lock()
}
