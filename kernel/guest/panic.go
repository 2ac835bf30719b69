package guest

import (
	"fmt"
	"strings"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/host"
	"github.com/labbook/labbook/kernel/locale"
)

func explain(value any, frames []event.Place) *event.Failure {
	f := &event.Failure{Cause: event.Panic}
	f.Locate(frames)
	switch value := value.(type) {
	case *event.Failure: // the engine's own verdict
		f.Cause, f.Message = value.Cause, value.Message
	case locale.Text:
		f.Message = value
	default:
		words := fmt.Sprint(value)
		f.Message = Panicked(words)
		if shapes, ok := host.Shapes(f.Line); ok && isMismatch(words) {
			f.Message = locale.F("the shapes do not fit (%s): %v", "形状不匹配（%s）：%v", words, shapes)
		}
	}
	return f
}

func isMismatch(words string) bool {
	return (strings.HasPrefix(words, "mat: ") || strings.HasPrefix(words, "floats: ")) &&
		(strings.Contains(words, "match") || strings.Contains(words, "square"))
}

// Panicked keeps Go's own words for a panic, and adds the Chinese for the common ones.
func Panicked(words string) locale.Text {
	const maxWords = 2000
	if len(words) > maxWords {
		words = strings.ToValidUTF8(words[:maxWords], "") + "…"
	}
	message := locale.Same("panic: " + words)
	for _, gloss := range [][2]string{
		{"out of range", "下标或长度越界"},
		{"nil pointer", "使用了空指针 nil"},
		{"nil map", "映射尚未用 make 创建"},
		{"divide by zero", "除数为零"},
		{"interface conversion", "类型断言失败"},
	} {
		if strings.Contains(words, gloss[0]) {
			message.ZH += "（" + gloss[1] + "）"
			break
		}
	}
	return message
}
