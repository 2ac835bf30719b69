package lab

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// drawable copies a matrix that is small enough to be drawn.
func drawable(function string, m mat.Matrix, maxRows, maxCols int) event.Grid {
	rows, cols := m.Dims()
	if rows == 0 || cols == 0 || rows > maxRows || cols > maxCols {
		panic(locale.F("%s draws a matrix of 1×1 to %d×%d, not %d×%d; pass a part of it",
			"%s 只能绘制 1×1 到 %d×%d 的矩阵，而不是 %d×%d；请传入它的一部分", function, maxRows, maxCols, rows, cols))
	}
	return *sampleGrid(rows, cols, m.At)
}

// Heatmap shows a matrix as colours, with its values written in if they fit.
//
//	lab.Heatmap("Confusion", counts).Axes("predicted", "true")
func Heatmap(title string, m mat.Matrix) *Chart {
	c := Plot(title)
	c.figure.Heatmap = &event.Heatmap{Grid: drawable("lab.Heatmap", m, 1000, 1000), Decimals: -1}
	return c
}

// Names names the rows and columns of a heat map. Those given nil are numbered from 0.
func (c *Chart) Names(rows, columns []string) *Chart {
	h := c.heatmap("Names")
	if rows != nil {
		needEqualLengths("Names", "rows", len(rows), "m[:, 0]", h.Rows)
	}
	if columns != nil {
		needEqualLengths("Names", "columns", len(columns), "m[0, :]", h.Cols)
	}
	c.figure.Y.Names, c.figure.X.Names = slices.Clone(rows), slices.Clone(columns)
	return c
}

// Decimals sets how many decimals, from 0 to 9, a heat map's values are written with.
func (c *Chart) Decimals(n int) *Chart {
	c.figure.Heatmap = &event.Heatmap{Grid: c.heatmap("Decimals").Grid, Decimals: min(max(n, 0), 9)}
	return c
}

func (c *Chart) heatmap(function string) *event.Heatmap {
	if c.figure.Heatmap == nil {
		panic(locale.F("%s applies only to a chart made by lab.Heatmap", "%s 只适用于 lab.Heatmap 生成的图", function))
	}
	return c.figure.Heatmap
}

// Images shows each of up to 100 rows as a square picture: 784 values make
// 28×28 pixels. The largest value is full ink. If any is negative, as among
// weights, the two signs get two colours. Give a caption for each row, or none.
func Images(title string, rows mat.Matrix, captions ...string) *Chart {
	g := drawable("lab.Images", rows, 100, 64*64)
	side := int(math.Sqrt(float64(g.Cols)))
	if side*side != g.Cols {
		panic(locale.F("lab.Images: a row of %d values is not a square picture; put one picture in each row",
			"lab.Images：一行 %d 个值不能排成正方形图像；每一行应当是一幅图像", g.Cols))
	}
	if len(captions) > 0 {
		needEqualLengths("lab.Images", "rows", g.Rows, "captions", len(captions))
	}
	c := Plot(title)
	c.figure.Images = &event.Images{Grid: g, Side: side, Captions: slices.Clone(captions)}
	return c
}

// Network draws layers of up to 32 neurons. Entry (i, j) of each matrix is the
// weight from neuron i of one layer to neuron j of the next, as in X·W.
//
//	lab.Network("Committee", W1, W2).Neurons(0, "grades", "experience").Biases(1, -1, 0.3)
func Network(title string, weights ...*mat.Dense) *Chart {
	if len(weights) == 0 || len(weights) > 8 {
		panic(locale.F("lab.Network takes 1 to 8 weight matrices, not %d", "lab.Network 接受 1 到 8 个权值矩阵，而这里有 %d 个", len(weights)))
	}
	layers := len(weights) + 1
	n := &event.Network{Names: make([][]string, layers), Values: make([][]float64, layers), Biases: make([][]float64, layers)}
	for l, w := range weights {
		g := drawable("lab.Network", w, 32, 32)
		if l > 0 && g.Rows != n.Weights[l-1].Cols {
			panic(locale.F("lab.Network: matrix %d has %d rows but the one before it has %d columns; each must be inputs × outputs",
				"lab.Network：第 %d 个矩阵有 %d 行，而前一个矩阵有 %d 列；每个矩阵都应是“输入数 × 输出数”", l+1, g.Rows, n.Weights[l-1].Cols))
		}
		n.Weights = append(n.Weights, g)
	}
	c := Plot(title)
	c.figure.Network = n
	return c
}

// Neurons names the neurons of a network's layer. The inputs are layer 0.
func (c *Chart) Neurons(layer int, names ...string) *Chart {
	c.network("Neurons", layer, len(names)).Names[layer] = slices.Clone(names)
	return c
}

// Outputs writes a value inside each neuron of a network's layer.
func (c *Chart) Outputs(layer int, values ...float64) *Chart {
	c.network("Outputs", layer, len(values)).Values[layer] = slices.Clone(values)
	return c
}

// Biases writes a bias under each neuron of a network's layer.
func (c *Chart) Biases(layer int, biases ...float64) *Chart {
	c.network("Biases", layer, len(biases)).Biases[layer] = slices.Clone(biases)
	return c
}

// network returns c's network ready to be changed, apart from any copy already shown.
func (c *Chart) network(function string, layer, count int) *event.Network {
	n := c.figure.Network
	if n == nil {
		panic(locale.F("%s applies only to a chart made by lab.Network", "%s 只适用于 lab.Network 生成的图", function))
	}
	if layer < 0 || layer > len(n.Weights) {
		panic(locale.F("%s: there is no layer %d; they go from 0 (the inputs) to %d",
			"%s：没有第 %d 层；层号从 0（输入层）到 %d", function, layer, len(n.Weights)))
	}
	if size := n.Size(layer); count != size {
		panic(locale.F("%s: layer %d has %d neurons, but %d values were given",
			"%s：第 %d 层有 %d 个神经元，却给出了 %d 个值", function, layer, size, count))
	}
	c.figure.Network = &event.Network{Weights: n.Weights, Names: slices.Clone(n.Names), Values: slices.Clone(n.Values), Biases: slices.Clone(n.Biases)}
	return c.figure.Network
}
