package main

import (
	"errors"
	"regexp"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/locale"
)

// usageError says what is wrong with a command line and how to write it.
func usageError(err error) locale.Text {
	problem, ours := errors.AsType[locale.Text](err)
	if !ours {
		problem = locale.Text{EN: err.Error(), ZH: translateKong(err.Error())}
	}
	parse, ok := errors.AsType[*kong.ParseError](err)
	if !ok || parse.Context == nil {
		return problem
	}
	node := named(parse.Context)
	// Kong takes a mistyped command for an argument of the default one.
	if typed, ok := strings.CutPrefix(err.Error(), "unexpected argument "); ok && node.Parent == nil {
		var names []string
		for _, command := range node.Children {
			names = append(names, command.Name)
		}
		problem = locale.Of(course.Unknown(locale.F("command", "命令"), typed, names))
	}
	return locale.F("%v\nUsage: %s\nFor help: %s --help", "%v\n用法：%s\n查看帮助：%s --help", problem, usage(node), node.FullPath())
}

// translateKong puts kong's messages into Chinese. They are untyped strings,
// so they are matched by wording; the transcript tests pin each one.
func translateKong(message string) string {
	for _, rule := range [][2]string{
		{`, did you mean (?:one of )?(.*)\?$`, "，是不是想写 ${1}？"},
		{`; perhaps try .*$`, ""},
		{`^unknown flag `, "没有这个选项："},
		{`^unexpected (?:flag )?argument `, "无法识别的参数："},
		{`^missing flags: `, "缺少选项："},
		{`^(?:missing positional arguments|expected(?: one of)?) `, "缺少："},
		{`^(\S+) must be one of (.*) but got (.*)$`, "$1 只能是 $2 之一，不能是 $3"},
		{`^(\S+) and (\S+) can't be used together$`, "$1 与 $2 不能同时使用"},
		{`^flag (\S+) applies to the default command (\S+), not (\S+)$`, "$1 是命令 $2 的选项，不能用于 $3"},
		{`^(\S+): expected duration but got ("[^"]*").*$`, "$1 需要一个时长（如 30s、5m），不能是 $2"},
		{`^(\S+): expected a valid \d+ bit u?int but got (.*)$`, "$1 需要一个有效的整数，不能是 $2"},
		{`^(\S+): bool value must be .* but got (.*)$`, "$1 只能是 true 或 false，不能是 $2"},
		{`^(\S+): expected \w+ value but got .*$`, "$1 后面缺少取值"},
	} {
		message = regexp.MustCompile(rule[0]).ReplaceAllString(message, rule[1])
	}
	return message
}
