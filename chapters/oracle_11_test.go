package chapters_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/labbook/labbook/tools/testing/must"
)

// convolutionProbe does what testdata/oracle_11.py does in PyTorch.
const convolutionProbe = `
fixed := func(rows, cols, salt int, size float64) *mat.Dense {
	values := make([]float64, rows*cols)
	for i := range values {
		q := i + 1000*salt
		values[i] = float64((31*q*q+7919*q+13)%10007-5003) / 5003 * size
	}
	return mat.NewDense(rows, cols, values)
}
flat := func(A *mat.Dense) []float64 { return mat.DenseCopyOf(A).RawMatrix().Data }
digest := func(A *mat.Dense) []float64 {
	return flat(lab.Mul(nil, fixed(3, len(flat(A)), 9, 1), lab.Reshape(A, -1, 1)))
}
back := func(t *Tape, z *Node, salt int) {
	t.Backward(t.Mul(&Node{Value: fixed(1, len(flat(z.Value)), salt, 1)}, t.Reshape(z, -1, 1)))
}
for pad, name := range []string{"convolution", "strided"} {
	t, x, w := &Tape{}, &Node{Value: fixed(2, 40, 1, 1)}, &Node{Value: fixed(18, 2, 2, 1)}
	z := t.Conv(x, w, lab.Window{Height: 5, Width: 4, Channels: 2, Size: 3, Stride: 1 + pad, Pad: pad})
	back(t, z, 3)
	record.Value(name, [][]float64{flat(z.Value), flat(x.Grad), flat(w.Grad)})
}
t, x := &Tape{}, &Node{Value: fixed(48, 2, 4, 1)}
z := t.Pool(x, 6)
back(t, z, 5)
record.Value("pooling", [][]float64{flat(z.Value), flat(x.Grad)})

train, _ := lab.MNIST()
net, few, parameters := NewNet([]int{16, 32}, []int{128}), train.Slice(0, 60), 0
for k, p := range net.Params() {
	rows, cols := p.Value.Dims()
	p.Value = fixed(rows, cols, k, 0.1)
	parameters += rows * cols
}
record.Value("parameters", parameters)
t.Reset()
t.Backward(Plan{}.Loss(t, net, few, rand.Perm(60)))
var gradients, weights [][]float64
for _, p := range net.Params() {
	gradients, p.Grad = append(gradients, digest(p.Grad)), nil
}
record.Value("gradients", gradients)
record.Value("losses", Train(net, few, Plan{Epochs: 5, Batch: 60, Rate: 0.003, Decay: 0.5}))
for _, p := range net.Params() {
	weights = append(weights, digest(p.Value))
}
record.Value("weights", weights)
`

func TestOracleConvolution(t *testing.T) {
	t.Parallel()
	var want map[string]any
	if err := json.Unmarshal(must.Get(os.ReadFile("testdata/oracle_11.json")), &want); err != nil {
		t.Fatal(err)
	}
	got := observe(t, "11-convolution", convolutionProbe)
	for name, value := range want {
		agree(t, name, got[name], value, 1e-10)
	}
}
