package blas

// Go writes no vector instructions for WebAssembly, so the browser supplies the innermost loop, in
// kernel/engine/browser/script. It is addEight for one panel or two, and rounds just as that does.

//go:wasmimport product add8
//go:noescape
func add8(c, panel *float64, rows *uint8, values *float64, count int32) float64

//go:wasmimport product add16
//go:noescape
func add16(c, panels *float64, rows *uint8, values *float64, count int32) float64

// multiplied tells the browser that the cell is busy with large products, for which it allows more time.
//
//go:wasmimport host multiplied
func multiplied()

// reportEvery is in multiplications, and takes a browser less than a tenth of a second.
const reportEvery = 1 << 25

// unreported needs no lock, since there is one thread and no preemption.
var unreported int

// addWhole is addRow for whole panels.
func (buf *plainBuffers) addWhole(c []float64) (total float64) {
	t, j := &buf.terms, 0
	if unreported += t.count * len(c); unreported >= reportEvery {
		unreported = 0
		multiplied()
	}
	for ; len(c) >= 16; c, j = c[16:], j+2 {
		total += add16(&c[0], &buf.panels[j][0][0], &t.rows[0], &t.values[0], int32(t.count))
	}
	if len(c) >= 8 {
		total += add8(&c[0], &buf.panels[j][0][0], &t.rows[0], &t.values[0], int32(t.count))
	}
	return total
}
