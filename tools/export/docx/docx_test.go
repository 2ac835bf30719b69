package docx

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/render/prose"
)

func TestFormulas(t *testing.T) {
	// An element is shown as name(…), and a property as [value].
	brief := func(omml string) string {
		for _, step := range [][2]string{
			{`<w:rPr>.*?</w:rPr>|</?m:(oMath|r|t|\w+Pr|mcs?)( [^>]*)?>|<m:count[^>]*>`, ""}, {`<m:\w+ m:val="([^"]*)"/>`, "[$1]"}, {`<m:\w+/>`, ""}, {`<m:(\w+)>`, " $1("}, {`</m:\w+>`, ")"}, {`\( `, "("},
		} {
			omml = regexp.MustCompile(step[0]).ReplaceAllString(omml, step[1])
		}
		return strings.TrimSpace(omml)
	}
	for tex, want := range map[string]string{
		`\frac{1}{1 + e^{-z}}`:                         "f(num(1) den(1+ sSup(e(e) sup(−z))))",
		`\sum_i (t_i - y) x = 0`:                       "nary([∑][subSup][1] sub(i) e(d([(][)] e(sSub(e(t) sub(i))−y))x))=0",
		`\lVert x \rVert_2^2`:                          "sSubSup(e(d([‖][‖] e(x))) sub(2) sup(2))",
		`\sqrt[3]{\hat y} < \bar{x}`:                   "rad(deg(3) e(acc([\u0302] e(y))))&lt; bar([top] e(x))",
		`x \in [0, 1)`:                                 "x∈ d([[][)] e(0,1))",
		`\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}`: "d([(][)] e(m([center][center] mr(e(1) e(2)) mr(e(3) e(4)))))",
		`\left\{ \mathbf{w} \text{ 否则} \right.`:        "d([{][] e([b]w 否则))",
		`\unknown{x}`:                                  "",
		`x^`:                                           "",
		`{x`:                                           "",
		`\begin{cases} 1 \end{pmatrix}`:                "",
		strings.Repeat("{", 999) + strings.Repeat("}", 999): "",
	} {
		got := formula(tex, false, look{})
		if want == "" && got != run("$"+tex+"$", look{}) || want != "" && brief(got) != want {
			t.Errorf("%s\n got %s\nwant %s", tex, brief(got), want)
		}
	}
}

func TestACircleOfTwoArcs(t *testing.T) {
	outlines, err := parsePath("M10 20m-3 0a3 3 0 006 0a3 3 0 00-6 0M1 1h2v.5l-1-1 1 1z", matrix{2, 0, 0, 2, 0, 0})
	if err != nil || len(outlines) != 2 || len(outlines[0].steps) != 4 || len(outlines[1].steps) != 4 || !outlines[1].closed {
		t.Fatal(outlines, err)
	}
	for i, want := range []point{{20, 46}, {26, 40}, {20, 34}, {14, 40}} {
		if got := outlines[0].steps[i][2]; math.Hypot(got.x-want.x, got.y-want.y) > 1e-6 {
			t.Errorf("quarter %d ends at %v, not %v", i, got, want)
		}
	}
}

func TestAGridsCellsAreRectangles(t *testing.T) {
	f, err := parseFigure([]byte(`<svg viewBox="0 0 99 99" fill="none"><g transform="translate(5 7)scale(20 10)translate(0 .5)" shape-rendering="crispEdges"><path stroke="#112233" d="m1 2h2"/></g></svg>`))
	if want := "[{{25 27} [[{65 27}] [{65 37}] [{25 37}]] true}]"; err != nil || fmt.Sprint(f.marks[0].outlines) != want || f.marks[0].attributes["fill"] != "#112233" {
		t.Errorf("got %v, %v", f.marks, err)
	}
}

func TestEveryFigureOfTheCourseIsDrawn(t *testing.T) {
	names, _ := filepath.Glob("../../../chapters/*/figures/*.svg")
	if len(names) == 0 {
		t.Fatal("no figures")
	}
	for _, name := range names {
		svg, err := os.ReadFile(name)
		var d Document
		if err := errors.Join(err, d.Figure(svg)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if labels, boxes := strings.Count(string(svg), "<text")-strings.Count(string(svg), "></text>"), strings.Count(d.body.String(), "</w:t>"); boxes != labels {
			t.Errorf("%s has %d labels, and %d were drawn", name, labels, boxes)
		}
	}
}

func FuzzAnyTextIsWellFormed(f *testing.F) {
	f.Add("a\x00\ufffe<&\t$\\sum^a_b{(|}$\n$$\\begin{array}{lr}a&\\\\[2pt]\\left(\\right)\\end{array}$$\n```go\n/*\n*/\n```\n|a|\n|-|\n- 1. > b")
	f.Add(`<svg viewBox="0 0 9 9"><g transform="scale()rotate(9)"><path d="M0 0a0 0 0 110 1z 1"/><text>a</text></g></svg>`)
	f.Fuzz(func(t *testing.T, text string) {
		var d Document
		d.Add(Answer, false, prose.Typed(text, nil)...)
		d.Add(Text, true, prose.Blocks(text, nil)...)
		_ = d.Figure([]byte(text))
		decoder := xml.NewDecoder(&d.body)
		for err := error(nil); !errors.Is(err, io.EOF); _, err = decoder.Token() {
			if err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestPathsAreJoinedOnlyWhereThePictureStaysTheSame(t *testing.T) {
	square := func(color string, x int) string {
		return fmt.Sprintf(`<path fill="#%s" d="M%d 0h10v10h-10z"/>`, strings.Repeat(color, 6), x)
	}
	for paths, want := range map[string]string{
		square("a", 0) + square("b", 5) + square("a", 20) + square("b", 25): "a2 b2 ",
		square("a", 0) + square("b", 5) + square("a", 12):                   "a1 b1 a1 ",
		square("a", 0) + square("a", 5):                                     "a1 a1 ",
		square("a", 0) + square("a", 10) + `<text>a</text>`:                 "a2 ",
	} {
		f, err := parseFigure([]byte(`<svg viewBox="0 0 99 99">` + paths + `</svg>`))
		got := ""
		for _, m := range joined(f.marks) {
			got += fmt.Sprintf("%c%d ", m.attributes["fill"][1], len(m.outlines))
		}
		if err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", paths, got, err, want)
		}
	}
}

func TestOnlyOutlinesThatOverlapAreInSeparatePaths(t *testing.T) {
	var d Document
	err := d.Figure([]byte(`<svg viewBox="0 0 99 99"><path d="M0 0h9v9h-9zM5 0h9v9h-9zM20 0h9v9h-9zM25 0h9v9h-9zM40 0h9v9h-9z"/></svg>`))
	var sizes []int
	for _, path := range strings.Split(d.body.String(), "<a:path ")[1:] {
		sizes = append(sizes, strings.Count(path, "<a:moveTo>"))
	}
	if err != nil || fmt.Sprint(sizes) != "[3 2]" {
		t.Errorf("the paths have %v outlines; %v", sizes, err)
	}
}
