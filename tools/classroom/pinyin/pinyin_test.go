package pinyin

import (
	"slices"
	"testing"
)

func TestSpellings(t *testing.T) {
	for _, c := range []struct {
		name, spelling string
		is             bool
	}{
		{"张三", "zhangsan", true},
		{"王小明", "xiaomingwang", true},
		{"欧阳娜娜", "nanaouyang", true},
		{"曾乐", "zengyue", true},
		{"单喆", "shanzhe", true},
		{"吕伟", "lvwei", true},
		{"吕伟", "weilyu", true},
		{"張三", "zhangsan", true},
		{"张三丰", "zhangsan", false},
		{"张a", "zhang", false},
		{"李", "li", false},
	} {
		if got := Spellings(c.name); slices.Contains(got, c.spelling) != c.is {
			t.Errorf("%s and %s: %v", c.name, c.spelling, got)
		}
	}
}
