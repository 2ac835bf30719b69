package compiler

import (
	"errors"
	"io/fs"
	"regexp"
	"strings"
	"syscall"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// blameDisk says so if a build failed for a full disk or a folder that cannot be written to.
func blameDisk(err error) error {
	if _, inCell := errors.AsType[*event.Failure](err); err == nil || inCell || blamesCache(err) {
		return err
	}
	if trouble := diskTrouble(err); trouble != nil {
		return trouble
	}
	return err
}

// cacheError is a failure that another cache folder might not have.
type cacheError struct{ locale.Text }

func (e cacheError) Unwrap() error { return e.Text }

func blamesCache(err error) bool {
	_, blames := errors.AsType[cacheError](err)
	return blames
}

// blameStart says what to do if the system would not start a program that is in the cache.
// A school's machines often forbid that, and each system has its own errors for it.
func blameStart(err error) error {
	errno, _ := errors.AsType[syscall.Errno](err)
	passing := errno.Temporary() || errno == syscall.ENOMEM
	if _, refused := errors.AsType[*fs.PathError](err); !refused || passing || errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return cacheError{locale.F("the system would not start a program in labbook's cache: set LABBOOK_CACHE to a folder in which programs may run (%v)",
		"系统不允许启动 labbook 缓存中的程序：请把 LABBOOK_CACHE 设为允许运行程序的目录（%v）", err)}
}

// diskTrouble goes by the system's words, since the tools are other processes. It is nil if the disk is not the cause.
func diskTrouble(err error) error {
	full := regexp.MustCompile(`(?i)no space left|quota exceeded|not enough space on the disk`)
	unwritable := regexp.MustCompile(`(?i)\b(open|mkdir|mkdirtemp|rename|stat|write) .*(read-only file system|permission denied|access is denied|not a directory)`)
	for line := range strings.Lines(err.Error()) {
		switch line = strings.TrimSpace(line); {
		case full.MatchString(line):
			return cacheError{locale.F("the disk is full, so the Go compiler cannot build: free some space, or set LABBOOK_CACHE to a folder on another disk (%s)",
				"磁盘已满，Go 编译器无法构建：请腾出空间，或把 LABBOOK_CACHE 设为其他磁盘上的目录（%s）", line)}
		case unwritable.MatchString(line):
			return cacheError{locale.F("the Go compiler cannot write to a cache folder: make it writable, or move it with LABBOOK_CACHE, or an installed Go's own with GOCACHE and GOMODCACHE (%s)",
				"Go 编译器无法写入缓存目录：请让它可写，或用 LABBOOK_CACHE 另选目录；若是另行安装的 Go，其缓存用 GOCACHE 和 GOMODCACHE 指定（%s）", line)}
		}
	}
	return nil
}
