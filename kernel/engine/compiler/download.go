package compiler

import (
	"context"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/labbook/labbook/kernel/locale"
)

// patience is how long the go command may give no answer, or its download bring nothing. Tests lower it.
var patience = 30 * time.Second

// download writes the libraries' sources into a draft, and fetches the modules that they need unless Go has them.
func (tc *installed) download(ctx context.Context, draft string) error {
	if err := writeModule(filepath.Join(draft, moduleDir)); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func(patience time.Duration) {
		for before := int64(-1); ; {
			now := tc.downloaded()
			if now == before {
				cancel(locale.F("nothing arrived for %v", "%v 内没有收到任何数据", patience))
			}
			before = now
			select {
			case <-time.After(patience):
			case <-ctx.Done():
				return
			}
		}
	}(patience)
	_, err := thisMachine.execute(ctx, filepath.Join(draft, moduleDir), false, tc.command, "mod", "download")
	if err == nil || diskTrouble(err) != nil {
		return err
	}
	return locale.F("the Go compiler's first build could not download gonum: check the network and GOPROXY (%v)",
		"Go 编译器首次构建时无法下载 gonum：请检查网络和 GOPROXY 设置（%v）", err)
}

// downloaded returns how many bytes of worker.mod's modules have arrived.
func (tc *installed) downloaded() (total int64) {
	for _, module := range []string{"gonum.org/v1/gonum", "golang.org/x/sys"} {
		// A folder that is not there yet holds nothing.
		_ = filepath.WalkDir(filepath.Join(tc.modules, "cache", "download", module), func(_ string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			if info, err := entry.Info(); err == nil {
				total += info.Size()
			}
			return nil
		})
	}
	return total
}
