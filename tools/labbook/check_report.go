package main

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/export/enclosure"
)

// A checking marks one copy.
type checking func(ctx context.Context) (passed bool, err error)

// inReport returns a checking for each copy that the argument carries, or nil if that is no lab report.
func (c *checkCmd) inReport(a *app) (all []checking, err error) {
	if info, err := os.Stat(c.Chapter); err != nil || !info.Mode().IsRegular() {
		return nil, nil
	}
	f, err := os.Open(c.Chapter)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, enclosure.MaxReport))
	if err != nil {
		return nil, err
	}
	report, err := enclosure.Open(data)
	switch {
	case errors.Is(err, enclosure.ErrNotReport) && !enclosure.NamedAsReport(c.Chapter):
		return nil, nil
	case len(data) == enclosure.MaxReport:
		return nil, uncheckable(c.Chapter, locale.F("a report must be under %d MB", "实验报告必须小于 %d MB", enclosure.MaxReport>>20))
	case err != nil:
		return nil, uncheckable(c.Chapter, err)
	case c.Watch:
		return nil, locale.F("--watch follows the copy that you edit, and %s is a report: give its chapter instead", "--watch 监视的是你正在编辑的副本，而 %s 是实验报告：请改为指定章节", c.Chapter)
	case report.Warning != (locale.Text{}):
		a.note(locale.F("%s: %v", "%s：%v", c.Chapter, report.Warning))
	}
	for _, carried := range report.Copies {
		all = append(all, func(ctx context.Context) (bool, error) { return c.checkCarried(ctx, a, carried) })
	}
	return all, nil
}

func (c *checkCmd) checkCarried(ctx context.Context, a *app, carried enclosure.Copy) (passed bool, err error) {
	all, err := a.course()
	if err != nil {
		return false, err
	}
	file, err := lesson.Parse(c.Chapter, []byte(carried.Text))
	if err != nil {
		return false, err
	}
	ch, err := all.Identify(file)
	if err != nil {
		return false, uncheckable(c.Chapter, err)
	}
	mine, err := a.workspace().CopyIn(c.Chapter, file, ch, a.Lang)
	if err != nil {
		return false, err
	}
	return c.mark(ctx, a, mine, true)
}

func uncheckable(name string, why error) error {
	return locale.F("%s cannot be checked: %v", "无法检查 %s：%v", name, why)
}
