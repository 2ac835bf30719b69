//go:build !js

package store

import "github.com/gofrs/flock"

// Lock waits until no other labbook, or goroutine, holds the lock that the file at path stands for.
func Lock(path string) (unlock func() error, err error) {
	lock := flock.New(path)
	return lock.Unlock, lock.Lock()
}
