package lab

import (
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// Regions tints the plane with the colour of the class, from 0, that classify
// gives each point. It covers XRange and YRange if they are set, and otherwise
// the points added so far, so call it after Classes.
func (c *Chart) Regions(classify func(x, y float64) int) *Chart {
	const rows, cols = 72, 96
	var xs, ys []float64
	for _, l := range c.figure.Layers {
		xs, ys = append(xs, l.X...), append(ys, l.Y...)
	}
	x, y := &c.figure.X, &c.figure.Y
	cover(x, xs)
	cover(y, ys)
	c.figure.Regions = sampleGrid(rows, cols, func(i, j int) float64 {
		return float64(classify(along(x, (float64(j)+0.5)/cols), along(y, (float64(i)+0.5)/rows)))
	})
	return c.needEvenGrid()
}

// cover fixes an axis that is still free a little beyond the values.
func cover(axis *event.Axis, values []float64) {
	if axis.Min != axis.Max {
		return
	}
	if len(values) == 0 {
		panic(locale.F("Regions does not know what to cover: add the points, or call XRange and YRange, before it",
			"Regions 不知道该覆盖哪个范围：请先添加数据点，或先调用 XRange 和 YRange"))
	}
	lo, hi := finiteRange(values)
	axis.Min, axis.Max = lo-(hi-lo)/16, hi+(hi-lo)/16
}

// Surface draws the height f(x, y) over a rectangle, in three dimensions.
//
//	lab.Plot("f").Surface(f, -3, 12, 4, 6).Axes3("x₁", "x₂", "f").Mark3("best", x1, x2, f(x1, x2))
func (c *Chart) Surface(f func(x, y float64) float64, xLo, xHi, yLo, yHi float64) *Chart {
	const side = 241
	c.span("Surface", &c.figure.X, xLo, xHi).span("Surface", &c.figure.Y, yLo, yHi)
	c.figure.Surface = sampleGrid(side, side, func(i, j int) float64 {
		return f(along(&c.figure.X, float64(j)/(side-1)), along(&c.figure.Y, float64(i)/(side-1)))
	})
	return c.needEvenGrid()
}

// needEvenGrid panics if samples taken at even steps would be drawn on a logarithmic axis.
func (c *Chart) needEvenGrid() *Chart {
	if f := &c.figure; (f.X.Log || f.Y.Log) && (f.Regions != nil || f.Surface != nil) {
		panic(locale.F("Regions and Surface need linear axes; leave out LogX and LogY, and plot the logarithms instead",
			"Regions 和 Surface 只能用线性坐标轴；请去掉 LogX 和 LogY，改为直接绘制对数值"))
	}
	return c
}

func along(axis *event.Axis, share float64) float64 {
	return axis.Min + float64(share*(axis.Max-axis.Min))
}

func sampleGrid(rows, cols int, at func(i, j int) float64) *event.Grid {
	g := &event.Grid{Rows: rows, Cols: cols, Values: make([]float64, 0, rows*cols)}
	for i := range rows {
		for j := range cols {
			g.Values = append(g.Values, at(i, j))
		}
	}
	return g
}
