package author

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/lazy"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
)

var (
	numeral     = lazy.Regexp(`-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?`)
	figureLink  = lazy.Regexp(`(?m)^!\[.*\)$`)
	columnBreak = lazy.Regexp(`： *| +`)
)

// reworded returns the numbers that a translation adds or drops, as "five" does in becoming "5 个".
func (b *phrasebook) reworded() map[string]bool {
	numbers := map[string]bool{}
	for _, t := range b.entries {
		if isComment(t.en) || t.zh == "" || t.zh == unchanged {
			continue
		}
		count := map[string]int{}
		for _, n := range numeral().FindAllString(content(t.en), -1) {
			count[n]++
		}
		for _, n := range numeral().FindAllString(content(t.zh), -1) {
			count[n]--
		}
		for n, surplus := range count {
			numbers[n] = numbers[n] || surplus != 0
		}
	}
	return numbers
}

// sameNumbers reports whether a cell's English and Chinese outputs, as Markdown, hold the same numbers in any order.
func (b *phrasebook) sameNumbers(c *lesson.Cell, en, zh string) bool {
	reworded := b.reworded()
	numbers := func(output string) string {
		all := numeral().FindAllString(figureLink().ReplaceAllString(output, ""), -1)
		all = slices.DeleteFunc(all, func(n string) bool { return reworded[n] })
		slices.SortFunc(all, func(a, b string) int {
			x, _ := strconv.ParseFloat(a, 64)
			y, _ := strconv.ParseFloat(b, 64)
			return cmp.Compare(x, y)
		})
		return strings.Join(all, "\n")
	}
	// What chance or the clock decides differs between any two runs.
	return c.Pin != nil || c.CompareOutput(numbers(zh), numbers(en)) == nil
}

// samePlots reports whether two runs of a cell drew the same data, whatever they called it.
func samePlots(c *lesson.Cell, en, zh []event.Event) bool {
	return c.Pin != nil || c.CompareOutput(plotted(zh), plotted(en)) == nil
}

func plotted(events []event.Event) string {
	var b []byte
	var walk func(f *event.Figure)
	walk = func(f *event.Figure) {
		var lists [][]float64
		for _, l := range f.Layers {
			lists = append(lists, l.X, l.Y, l.Z, l.W[:])
		}
		grids := []*event.Grid{f.Regions, f.Surface}
		if f.Contour != nil {
			grids = append(grids, &f.Contour.Grid)
		}
		if f.Heatmap != nil {
			grids = append(grids, &f.Heatmap.Grid)
		}
		if f.Images != nil {
			grids = append(grids, &f.Images.Grid)
		}
		for i := 0; f.Network != nil && i < len(f.Network.Weights); i++ {
			grids = append(grids, &f.Network.Weights[i])
		}
		for _, g := range grids {
			if g != nil {
				lists = append(lists, g.Values)
			}
		}
		for _, x := range slices.Concat(lists...) {
			b = append(strconv.AppendFloat(b, x, 'g', -1, 64), '\n')
		}
		for i := range f.Panels {
			walk(&f.Panels[i])
		}
	}
	for _, e := range events {
		if e.Figure != nil {
			walk(e.Figure)
		}
	}
	return string(b)
}

// stops returns the columns at which a line's words start, and whether each follows padding.
func stops(line string) map[int]bool {
	padded := map[int]bool{}
	for _, at := range columnBreak().FindAllStringIndex(line, -1) {
		if at[0] > 0 && at[1] < len(line) {
			padded[render.Width(line[:at[1]])] = strings.HasSuffix(line[:at[1]], "  ")
		}
	}
	return padded
}

// aligned reports whether two lines have a column in common, and whether padding brought that about.
func aligned(a, b string) (at, byPadding bool) {
	below := stops(b)
	for column, padded := range stops(a) {
		if alsoPadded, shared := below[column]; shared {
			at, byPadding = true, byPadding || padded != alsoPadded
		}
	}
	return at, byPadding
}

// lintOutputs compares what the two lessons show. It leaves out the cells that are stale in Chinese.
func (b *phrasebook) lintOutputs(en, zh *lesson.Lesson, stale func(id string) bool) (found findings) {
	for _, c := range zh.Cells {
		original := en.Cell(c.ID)
		if original == nil || stale(c.ID) {
			continue
		}
		if !b.sameNumbers(original, original.Output, c.Output) {
			found.add(zh, c.Line-1, otherNumbers(c.ID))
		}
		want, got := strings.Split(original.Output, "\n"), strings.Split(c.Output, "\n")
		for i := 1; i < len(want) && len(want) == len(got); i++ {
			_, wanted := aligned(want[i-1], want[i])
			if kept, _ := aligned(got[i-1], got[i]); wanted && !kept && !strings.HasPrefix(want[i], "|") {
				found.add(zh, c.Line-1, locale.F("cell %s prints columns that line up in English and not in Chinese: pad its strings in %s, counting two columns for a Chinese character",
					"单元格 %s 打印的各列在英文中是对齐的，在中文中却没有对齐：请在 %s 中用空格补齐，一个汉字按两列计算", c.ID, phraseFile))
				break
			}
		}
	}
	return found
}

func otherNumbers(id string) locale.Text {
	return locale.F("cell %s gives other numbers in Chinese than in English: if a string is data, keep it with = in %s",
		"单元格 %s 在中文版中给出的数与英文版不同：如果某个字符串是数据，请在 %s 中用 = 使它保持原样", id, phraseFile)
}
