package main

import (
	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/script"
)

type replCmd struct {
	Chapter string `arg:"" optional:"" help:"A chapter whose names are to be in scope, with your answers." zh:"载入某一章定义的名字（包括你的答案）。"`
	cellFlags
}

func (c *replCmd) Run(a *app) error {
	s, ch := script.Empty(), &course.Chapter{Name: "repl"}
	s.Lang = a.Lang
	if c.Chapter != "" {
		mine, err := a.load(c.Chapter)
		if err != nil {
			return err
		}
		if s, err = script.OfCopy(mine, c.options()); err != nil {
			return err
		}
		a.warnOf(mine)
		ch = mine.Chapter
	}
	r := a.runner(s, ch, a.sessionOptions(c.Engine, true))
	defer r.Close()
	return r.REPL()
}
