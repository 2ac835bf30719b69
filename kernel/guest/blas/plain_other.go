//go:build !wasip1

package blas

// addWhole is addRow for whole panels.
func (buf *plainBuffers) addWhole(c []float64) (total float64) {
	rows, values := buf.terms.rows[:buf.terms.count], buf.terms.values[:]
	for j := 0; len(c) >= 8; c, j = c[8:], j+1 {
		total += buf.panels[j].addEight((*[8]float64)(c), rows, values)
	}
	return total
}
