package guest

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest/cellenv"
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
		if miss, ok := cellenv.Missed(f.Line); ok && strings.HasPrefix(words, "mat: ") && strings.HasSuffix(words, "index out of range") {
			f.Message = locale.Gloss("panic: "+words, miss)
		}
		if shapes, ok := cellenv.Shapes(f.Place); ok && isMismatch(words) {
			f.Message = locale.F("the shapes do not fit (%s): %v", "形状不匹配（%s）：%v", words, shapes)
		}
	}
	return f
}

func isMismatch(words string) bool {
	return (strings.HasPrefix(words, "mat: ") || strings.HasPrefix(words, "floats: ")) &&
		(strings.Contains(words, "match") || strings.Contains(words, "square"))
}

// Panicked keeps Go's own words for a panic, and adds advice for the common ones.
func Panicked(words string) locale.Text {
	const maxWords = 2000
	if len(words) > maxWords {
		words = strings.ToValidUTF8(words[:maxWords], "") + "…"
	}
	return locale.Gloss("panic: "+words, adviceFor(words))
}

// adviceFor goes by the start of Go's and gonum's words, so as not to advise on a cell's own panic.
func adviceFor(words string) locale.Text {
	words = strings.TrimPrefix(words, "runtime error: ")
	starts := func(prefix string) bool { return strings.HasPrefix(words, prefix) }
	_, after, _ := strings.Cut(words, "] with length ")
	length, err := strconv.Atoi(after)
	pastEnd := starts("index out of range [") && err == nil
	switch {
	case starts("index out of range [-"):
		return locale.F("an index cannot be negative: the last element is x[len(x)-1]", "下标不能为负，最后一个元素是 x[len(x)-1]")
	case pastEnd && length == 0:
		return locale.F("it is empty or nil: make([]float64, n) makes a slice with n elements, and append adds one",
			"下标越界，它是空的或 nil：make([]float64, n) 创建含 n 个元素的切片，append 追加元素")
	case pastEnd:
		return locale.F("the indices are 0 to %d", "下标越界，有效的下标是 0 到 %d", length-1)
	case starts("slice bounds out of range"):
		return locale.F("x[a:b] needs 0 <= a <= b <= len(x)", "切片范围越界，x[a:b] 应满足 0 <= a <= b <= len(x)")
	case starts("invalid memory address or nil pointer"):
		return locale.F("a matrix, pointer or function used here is nil, as it is after var or make until it is given a value; mat.NewDense(rows, cols, nil) makes a matrix",
			"这里用到的矩阵、指针或函数是 nil，用 var 或 make 声明后还须赋值；矩阵用 mat.NewDense(行数, 列数, nil) 创建")
	case starts("assignment to entry in nil map"):
		return locale.F("make the map first, as in m := map[string]int{}", "映射要先创建才能写入，如 m := map[string]int{}")
	case starts("mat: reuse of non-empty matrix"):
		return locale.F("this matrix has a shape already: take out ReuseAs, or call Reset before it", "这个矩阵已经有形状了：请去掉 ReuseAs，或在它之前调用 Reset")
	case starts("integer divide by zero"):
		return locale.F("", "除数为零")
	case starts("interface conversion"):
		return locale.F("", "类型断言失败")
	case starts("mat: zero length"):
		return locale.F("a matrix needs at least one row and one column", "矩阵至少要有一行一列")
	case starts("mat: ") && strings.HasSuffix(words, "index out of range"):
		return locale.F("indices start at 0, and Dims() gives the shape", "下标越界：下标从 0 开始，矩阵的形状可用 Dims() 查看")
	case starts("invalid argument to Int"):
		return locale.F("the bound of a random number must be above 0", "随机整数的上界必须大于 0")
	case starts("makeslice"), starts("runtime: allocation size out of range"):
		return locale.F("the size is negative or too large", "长度为负数或过大")
	}
	return locale.Text{}
}
