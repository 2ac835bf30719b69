package blas

import (
	"math"
	"math/bits"
)

// The terms of a row are found in two passes, first for groups of four elements and then within the
// groups that are not all zero. Neither branches on a value, which the processor could not predict.
// Numbers are read as integers: math.Float64bits would load each as a float and then move it, which is slower.

// maxTerms is the most elements that are listed at once.
const maxTerms = 1024

// A list holds steps of a product's sum, each a column of A and a row of B.
type list struct {
	steps [maxTerms]uint16
	count int
}

// terms are the elements of a row of A that count.
type terms struct {
	list
	row  *float64          // the row's first element, in A itself or in room
	room [maxTerms]float64 // for a row that is stored as a column
}

// term returns the step and the value of term i.
func (t *terms) term(i int) (k int, x float64) {
	k = int(*step(&t.steps[0], i))
	return k, *step(t.row, k)
}

// note writes k at place n, and returns the next place, which is the same one if x is 0.
func (l *list) note(n, k int, x uint64) int {
	*step(&l.steps[0], n) = uint16(k)
	_, nonzero := bits.Add64(x, math.MaxUint64, 0)
	next, _ := bits.Add64(uint64(n), 0, nonzero)
	return int(next)
}

// noteNumber is note for the bits of a number. It drops the sign, since a ReLU's gradient has −0 in it.
func (l *list) noteNumber(n, k int, x uint64) int { return l.note(n, k, x<<1) }

// put is noteNumber for an element of a column, which it copies to room.
func (t *terms) put(n, k int, x uint64) int {
	*view[uint64](&t.room[0], k) = x
	return t.noteNumber(n, k, x)
}

// anyOfFour returns 0 only if the four numbers from a[n] on are.
func anyOfFour(a *float64, n int) uint64 {
	four := view[[4]uint64](a, n)
	return four[0] | four[1] | four[2] | four[3]
}

// listAll lists count elements that lie stride apart, zeros too.
func (t *terms) listAll(a []float64, stride, count int) {
	for k := range count {
		t.steps[k], t.room[k] = uint16(k), a[k*stride]
	}
	t.count, t.row = count, &t.room[0]
}

// listColumn lists those of them that are not zero.
func (t *terms) listColumn(a []float64, stride, count int) {
	n := 0
	for k := range count {
		n = t.put(n, k, *view[uint64](&a[k*stride], 0))
	}
	t.count, t.row = n, &t.room[0]
}

// listRow lists the elements of row that are not zero. It writes over groups.
func (t *terms) listRow(row []float64, groups *list) {
	_, _ = t.count, groups.count // so that the loops need not check for nil
	a, live, n, k := &row[0], 0, 0, 0
	// In a short row, a second pass whose length cannot be predicted would cost more than the first saves.
	for ; k+16 <= len(row) && len(row) > 64; k += 16 {
		live = groups.note(live, k, anyOfFour(a, k))
		live = groups.note(live, k+4, anyOfFour(a, k+4))
		live = groups.note(live, k+8, anyOfFour(a, k+8))
		live = groups.note(live, k+12, anyOfFour(a, k+12))
	}
	for ; k+4 <= len(row); k += 4 {
		live = groups.note(live, k, 1)
	}
	for _, group := range groups.steps[:live] {
		first := int(group)
		four := view[[4]uint64](a, first)
		n = t.noteNumber(n, first, four[0])
		n = t.noteNumber(n, first+1, four[1])
		n = t.noteNumber(n, first+2, four[2])
		n = t.noteNumber(n, first+3, four[3])
	}
	for ; k < len(row); k++ {
		n = t.noteNumber(n, k, *view[uint64](a, k))
	}
	t.count, t.row = n, a
}

// scanColumns is the first pass for sixteen columns of count elements, in four groups.
// Each step may lie in a page of its own, so it is best visited once for them all.
func scanColumns(g *[4]list, a *float64, stride, count int) {
	_ = g[0].count
	var n0, n1, n2, n3 int
	for k := range count {
		row := step(a, k*stride)
		n0 = g[0].note(n0, k, anyOfFour(row, 0))
		n1 = g[1].note(n1, k, anyOfFour(row, 4))
		n2 = g[2].note(n2, k, anyOfFour(row, 8))
		n3 = g[3].note(n3, k, anyOfFour(row, 12))
	}
	g[0].count, g[1].count, g[2].count, g[3].count = n0, n1, n2, n3
}

// listColumns is the second pass for one of those groups.
func listColumns(t *[4]terms, a *float64, stride int, group *list) {
	_ = t[0].count
	var n0, n1, n2, n3 int
	for _, live := range group.steps[:group.count] {
		k := int(live)
		four := view[[4]uint64](a, k*stride)
		n0 = t[0].put(n0, k, four[0])
		n1 = t[1].put(n1, k, four[1])
		n2 = t[2].put(n2, k, four[2])
		n3 = t[3].put(n3, k, four[3])
	}
	t[0].count, t[1].count, t[2].count, t[3].count = n0, n1, n2, n3
	for i := range t {
		t[i].row = &t[i].room[0]
	}
}
