package sessiontest

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
)

type trouble struct {
	name, source, message string
	line                  int  // 0 where it cannot be known
	compiledOnly          bool // yaegi refuses it
}

func troubles() []trouble {
	beyondAnyMemory := "memory limit"
	if runtime.GOARCH == "wasm" {
		beyondAnyMemory = "too large" // for its addresses
	}
	return []trouble{
		{"an index", "func at(i int) int {\n\treturn x[i]\n}\nat(7)", "index out of range", 2, false},
		{"a nil slice", "var s []float64\ns[0] = 1", "it is empty or nil", 2, false},
		{"a nil matrix", "var A *mat.Dense\nA.At(0, 0)", "mat.NewDense(rows, cols, nil) makes a matrix", 2, false},
		{"a row", "A := mat.NewDense(2, 3, nil)\nA.At(2, 0)", "row 2 of a 2×3 matrix", 2, false},
		{"a column", "A := mat.NewDense(2, 3, nil)\nfor j := range 4 { A.Set(0, j, A.At(0, 0)*2) }", "column 3 of a 2×3 matrix", 2, false},
		{"a transpose", "func f(m mat.Matrix) float64 { return m.At(0, 2) }\nf(mat.NewDense(2, 3, nil).T())", "column 2 of a 3×2 matrix", 1, false},
		{"an empty matrix", "var A mat.Dense\nA.Set(0, 0, 1)", "empty 0×0 matrix", 2, false},
		{"a vector", "mat.NewVecDense(2, nil).AtVec(-1)", "element -1 of a vector of length 2", 1, false},
		{"a division", "\nx[0] / x[0]", "integer divide by zero", 2, false},
		{"a nil map", "var m map[int]int\n\nm[1] = 1", "nil map", 3, false},
		{"an endless loop", "for {\n}", "time limit", 0, false},
		{"a long sleep", "time.Sleep(time.Hour)", "time limit", 0, false},
		{"endless recursion", "\nfunc f(n int) int { return f(n+1) + 1 }\nf(0)", "recursion", 2, false},
		{"endless recursion with no frame", "\nfunc f() { f() }\nf()", "recursion", 2, false},
		{"a panic in a goroutine", "go func() {\n\tpanic(\"boom\")\n}()\ntime.Sleep(time.Minute)", "boom, in a goroutine", 2, true},
		{"a deadlock", "c := make(chan int)\n<-c", "deadlock", 2, true},
		{"one large slice", "\nbig := make([]byte, 1<<30)", "memory limit", 0, false},
		{"one huge slice", "\nbig := make([]byte, 1<<36)", beyondAnyMemory, 0, false},
		{"many slices", "var all [][]byte\nfor { all = append(all, make([]byte, 1<<24)) }", "memory limit", 0, false},
		{"a huge variable", "var big [1 << 33]byte", "memory limit", 0, false},
		{"endless printing", "for { fmt.Println(strings.Repeat(\"x\", 999)) }", "too much output", 0, false},
		{"endless tables", "for { lab.Show(mat.NewDense(1, 1, nil)) }", "too much output", 0, false},
		{"a product", "var c mat.Dense\nc.Mul(mat.NewDense(2, 3, nil), mat.NewDense(5, 4, nil).T())", "2×3 and 4×5", 2, false},
		{"a receiver", "c := mat.NewDense(2, 2, nil)\nc.Scale(2, mat.NewDense(3, 1, nil))", "3×1, with a 2×2 receiver", 2, false},
		{"too few numbers", "n := 2\nmat.NewDense(n, 3, make([]float64, 5))", "2×3 from a slice of 5", 2, false},
		{"two slices", "floats.Dot([]float64{1}, []float64{1, 2})", "a slice of 1 and a slice of 2", 1, false},
	}
}

// Trouble runs cells that go wrong. Each must end with a plain message, and the session must go on.
func Trouble(t *testing.T, platform engine.Platform) {
	for _, engine := range Engines {
		t.Run(string(engine), func(t *testing.T) {
			t.Parallel()
			var sessions []*session.Session
			for _, tt := range troubles() {
				notebook := Cells("x := []int{42}", "x[0] = 0;"+tt.source, "x[0]")
				notebook[1].Tentative = true
				if tt.message == "time limit" {
					notebook[1].Time = 50 * time.Millisecond
				}
				limits := worker.Limits{Memory: 512 << 20, Stack: 8 << 20}
				sessions = append(sessions, Open(t, session.Options{Platform: platform, Engine: engine, Limits: limits}, notebook))
			}
			session.Prebuild(t.Context(), sessions...)
			for i, tt := range troubles() {
				if tt.compiledOnly && engine == session.Yaegi {
					tt.message, tt.line = "needs the Go compiler", 0
				}
				_, result := Shown(t.Context(), sessions[i], "b")
				if f := result.Failure; f == nil || f.Cell != "b" || !strings.Contains(f.Message.EN, tt.message) || tt.line != 0 && f.Line != tt.line {
					t.Errorf("%s: got %v, want %q on line %d", tt.name, f, tt.message, tt.line)
				} else if f.Cause != event.Refused {
					if got, after := Shown(t.Context(), sessions[i], "c"); got != "42" {
						t.Errorf("after %s: got %q and %+v", tt.name, got, after)
					}
				}
				sessions[i].Close()
			}
		})
	}
}
