//go:build !linux

package guest

func preferHugePages(int64) {}
