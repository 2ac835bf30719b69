package figure_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sebdah/goldie/v2"
	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/lab"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render/figure"
	"github.com/labbook/labbook/kernel/render/terminal"
)

func golden(t *testing.T, name string, got []byte) {
	t.Helper()
	goldie.New(t, goldie.WithNameSuffix("")).Assert(t, name, got)
}

// checkFigure holds every form of a figure to what is true of them all.
func checkFigure(t *testing.T, f *event.Figure) {
	t.Helper()
	svgs := [][]byte{figure.SVG(f, locale.English), figure.Narrow.Frame(f, 0, locale.Chinese)}
	for i := 1; f.Animated && i < len(f.Panels); i++ {
		svgs = append(svgs, figure.Wide.Frame(f, i, locale.Chinese))
	}
	for _, svg := range svgs {
		for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				t.Fatalf("%v in\n%.2000s", err, svg)
			}
			element, ok := token.(xml.StartElement)
			if ok && !strings.Contains(" svg title g path text ", " "+element.Name.Local+" ") {
				t.Fatalf("element %s", element.Name.Local)
			}
			for _, a := range element.Attr {
				// A NaN or an infinity that is made an integer has 18 digits.
				if a.Name.Local == "style" || strings.Contains(a.Value, "NaN") || strings.Contains(a.Value, "9223372036") {
					t.Fatalf("attribute %s=%.200q", a.Name.Local, a.Value)
				}
			}
		}
	}
	if text := figure.Text(terminal.Terminal{Width: 1}, f); strings.ContainsAny(text, "\x1b\a") {
		t.Fatalf("control characters in %q", text)
	}
	figure.Text(terminal.Terminal{Color: true}, f)
}

func TestGallery(t *testing.T) {
	for name, chart := range gallery {
		t.Run(name, func(t *testing.T) {
			f := figureOf(chart)
			checkFigure(t, f)
			golden(t, "figures/"+name+".svg", figure.SVG(f, locale.English))
			golden(t, "figures/"+name+".txt", []byte(figure.Text(terminal.Terminal{}, f)))
		})
	}
}

func TestStills(t *testing.T) {
	for frames, want := range map[int]int{1: 1, 9: 9, 10: 6, 400: 6} {
		f := figureOf(func() *lab.Chart {
			return lab.Animate("", slices.Repeat([]*lab.Chart{lab.Plot("frame").Curve("", []float64{0, 1})}, frames)...)
		})
		if got := bytes.Count(figure.SVG(f, locale.English), []byte(">frame<")); got != want {
			t.Errorf("of %d frames, %d are printed, want %d", frames, got, want)
		}
	}
}

func TestFramesShareAxes(t *testing.T) {
	f := figureOf(func() *lab.Chart {
		return lab.Animate("", lab.Plot("").Curve("", []float64{0, 1}), lab.Plot("").Curve("", []float64{0, 800})).Axes("step", "")
	})
	first := string(figure.Wide.Frame(f, -1, locale.English))
	if !strings.Contains(first, ">800<") || !strings.Contains(first, ">step<") || first != string(figure.Wide.Frame(f, 0, locale.English)) {
		t.Errorf("the first frame lacks the common axes:\n%s", first)
	}
}

func FuzzFigures(f *testing.F) {
	odd := []float64{0, -1, math.NaN(), math.Inf(1), math.MaxFloat64, -1e300, 5e-324, 1 + 1e-15}
	for i, a := range odd {
		for _, b := range odd[i:] {
			f.Add(a, b, 1.0, "<script>\"&\x1b[2J\a\xff")
			f.Add(b, a, a, "")
		}
	}
	f.Fuzz(func(t *testing.T, a, b, c float64, s string) {
		x, y, m := []float64{a, b, c}, []float64{c, a, b}, mat.NewDense(2, 2, []float64{a, b, c, a})
		all := func() *lab.Chart {
			return lab.Plot(s).Axes(s, s).Line(s, x, y).Scatter(s, y, x).Band(s, x, y, x).Boundary(s, x).HLine(s, a).VLine(s, b).Mark(s, a, b).Note(s, b, c)
		}
		for _, chart := range []func() *lab.Chart{
			all,
			func() *lab.Chart { return lab.Plot(s) },
			func() *lab.Chart { return all().LogX().LogY() },
			func() *lab.Chart { return all().XRange(0, 1).YRange(-1, 1).LogY() },
			func() *lab.Chart { return lab.Plot(s).Bars(s, []string{s, "b", "c"}, x) },
			func() *lab.Chart {
				return lab.Plot(s).Box(s, x).Box(s+"2", nil).Box(s+"3", append(y, 1, 1, 1, 2)).LogY()
			},
			func() *lab.Chart { return lab.Plot(s).Route(s, m, []int{1, 0}).Route("", m, nil).Edges(s, m, m) },
			func() *lab.Chart {
				return all().Contour(func(u, v float64) float64 { return x[int(u+2*v)%3] }, 0, 3, 0, 1).Axes3(s, s, s)
			},
			func() *lab.Chart { return lab.Plot(s).Histogram(s, x, 3) },
			func() *lab.Chart { return lab.Plot(s).Axes3(s, s, s).Scatter3(s, x, y, x).Mark3(s, a, b, c) },
			func() *lab.Chart { return lab.Heatmap(s, m).Names([]string{s, s}, nil).Axes(s, s) },
			func() *lab.Chart { return lab.Images(s, mat.NewDense(1, 4, m.RawMatrix().Data), s) },
			func() *lab.Chart { return lab.Network(s, m).Neurons(0, s, s).Outputs(1, a, b).Biases(1, b, c) },
			func() *lab.Chart { return lab.Animate(s, all(), lab.Dendrogram(s, m, s, s)) },
		} {
			checkFigure(t, figureOf(chart))
		}
	})
}

func BenchmarkSVG(b *testing.B) {
	for _, name := range []string{"scatter", "curves", "frames", "surface"} {
		f := figureOf(gallery[name])
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				figure.SVG(f, locale.English)
			}
		})
	}
}
