package lab

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// Dendrogram draws the tree of a fuzzy equivalence matrix, whose entry (i, j)
// is the level at which items i and j join. Items hang at the level of the
// diagonal and are numbered from 1 unless named. HLine adds a cut.
func Dendrogram(title string, levels mat.Matrix, names ...string) *Chart {
	g := drawable("lab.Dendrogram", levels, 200, 200)
	if g.Rows != g.Cols {
		panic(locale.F("lab.Dendrogram needs a square matrix, not %d×%d", "lab.Dendrogram 需要方阵，而不是 %d×%d 的矩阵", g.Rows, g.Cols))
	}
	if len(names) > 0 {
		needEqualLengths("lab.Dendrogram", "levels", g.Rows, "names", len(names))
	}
	c := Plot(title).Axes("", "λ")
	var x, y []float64
	var draw func(*branch) float64
	draw = func(b *branch) float64 {
		if b.left == nil {
			name := strconv.Itoa(b.first + 1)
			if len(names) > 0 {
				name = names[b.first]
			}
			c.figure.X.Names = append(c.figure.X.Names, name)
			return float64(len(c.figure.X.Names) - 1)
		}
		left, right := draw(b.left), draw(b.right)
		x = append(x, left, left, right, right, math.NaN())
		y = append(y, b.left.level, b.level, b.level, b.right.level, math.NaN())
		return (left + right) / 2
	}
	draw(tree(&g))
	// The leaves stand on the axis that names them, so levels fall upwards.
	c.figure.Y.Reversed = true
	return c.Line("", x, y)
}

// branch is an item, or two branches that join at a level.
type branch struct {
	left, right *branch
	first       int // the lowest item in it
	level       float64
}

func tree(g *event.Grid) *branch {
	top := make([]*branch, g.Rows) // the largest branch so far that holds each item
	var pairs [][2]int
	for i := range top {
		top[i] = &branch{first: i, level: g.At(i, i)}
		for j := range i {
			pairs = append(pairs, [2]int{j, i})
		}
	}
	slices.SortStableFunc(pairs, func(p, q [2]int) int { return cmp.Compare(g.At(q[0], q[1]), g.At(p[0], p[1])) })
	for _, p := range pairs {
		a, b := top[p[0]], top[p[1]]
		if a == b {
			continue
		}
		if b.first < a.first {
			a, b = b, a
		}
		joined := &branch{a, b, a.first, g.At(p[0], p[1])}
		for i := range top {
			if top[i] == a || top[i] == b {
				top[i] = joined
			}
		}
	}
	return top[0]
}
