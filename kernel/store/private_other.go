//go:build !linux && !darwin && !windows

package store

import "errors"

// A browser has only the usual cache.

func spareParents() []string   { return nil }
func makePrivate(string) error { return errors.ErrUnsupported }
func isPrivate(string) bool    { return false }
func freeSpace(string) uint64  { return room }
