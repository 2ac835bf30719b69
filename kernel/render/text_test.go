package render_test

import (
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
)

func TestProse(t *testing.T) {
	source, err := os.ReadFile("testdata/prose.md")
	if err != nil {
		t.Fatal(err)
	}
	plain := render.Terminal{Width: 60}.Prose(string(source))
	golden(t, "prose.txt", []byte(plain))
	golden(t, "prose.html", []byte(render.HTML(string(source), func(to string) string { return strings.Replace(to, "figures/", "/f/", 1) })))
	if colored := (render.Terminal{Width: 60, Color: true}).Prose(string(source)); !strings.Contains(colored, "\x1b[35mfunc\x1b[39m") {
		t.Errorf("no highlighting in %q", colored)
	}
}

func TestEndlessLineIsShownAsItIs(t *testing.T) {
	if page := render.HTML(strings.Repeat(">", 10_000), nil); !strings.HasPrefix(page, "<pre><code>&gt;&gt;") {
		t.Errorf("got %.100s", page)
	}
}

func TestFormulas(t *testing.T) {
	for tex, want := range map[string]string{
		`\frac{1}{n}\sum_i x_i^2`:                            "(1/n)∑ᵢ xᵢ²",
		`w \leftarrow w + \eta\, X^\top (t - y)`:             "w ← w + η Xᵀ (t - y)",
		`\sigma(z) = \frac{1}{1 + e^{-z}}`:                   "σ(z) = 1/(1 + e⁻ᶻ)",
		`\frac{\partial E}{\partial W^{(l)}}`:                "∂E/∂W⁽ˡ⁾",
		`\frac{1}{2n}`:                                       "1/(2n)",
		`\frac{a}{bc}`:                                       "a/(bc)",
		`\max_k \min(r_{ik}, r_{kj})`:                        "maxₖ min(rᵢₖ, rₖⱼ)",
		`R_\lambda \circ R_{b+1}`:                            "R_λ ∘ R_(b+1)",
		`\sqrt{\frac{6}{m+n}}`:                               "√(6/(m+n))",
		`\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}`:       "[1, 2; 3, 4]",
		`\begin{cases} 1 & x>0 \\ 0 & \text{否则} \end{cases}`: "{ 1 x>0; 0 否则 }",
		`\left\| \hat{y} \right\| \in \mathbb{R}`:            "‖ y\u0302 ‖ ∈ ℝ",
	} {
		if got := strings.TrimSpace(render.Terminal{}.Prose("$" + tex + "$")); got != want {
			t.Errorf("%s\n got %s\nwant %s", tex, got, want)
		}
	}
}

func FuzzProse(f *testing.F) {
	for _, seed := range []string{
		"<script>alert(1)</script>", "a <img src=x onerror=alert(1)>", "<details onclick=x><summary>", "</details></div>",
		"[a](javascript:alert(1)) <javascript:alert(1)> ![a](JaVaScRiPt:x) [a](java&#115;cript:x)", "$<script>$ $$\n<script>",
		"```\"><script>\n<script>\n```", "\x1b[2J &#27;[2J &#x202e; \u009b", `$\frac{\begin{x$ $}^$ $\$`, "|a|\n|-|\n|$\\\\$|", "```go\n\"\n/*",
	} {
		f.Add(seed)
	}
	tags := regexp.MustCompile(`</?(p|h[1-6]|em|strong|del|code|pre|ul|ol|li|hr|br|blockquote|table|thead|tbody|tr|th|td|span|a|img|input|details|summary)` +
		`( (open|(class|href|src|alt|title|align|start|type|checked|disabled)="[^"<]*"))*>`)
	scripted := regexp.MustCompile(`(?i)(href|src)="\s*javascript:`)
	f.Fuzz(func(t *testing.T, source string) {
		page := render.HTML(source, nil)
		if strings.Contains(tags.ReplaceAllString(page, ""), "<") || scripted.MatchString(page) || strings.Count(page, "<details") != strings.Count(page, "</details") {
			t.Errorf("unsafe HTML: %s", page)
		}
		if text := (render.Terminal{}).Prose(source); render.Clean(text) != text {
			t.Errorf("control characters in %q", text)
		}
		render.Terminal{Color: true}.Prose(source)
	})
}

func TestTableForms(t *testing.T) {
	table := &event.Table{Header: []string{"姓名", "x"}, Rows: [][]string{{"张三", "1.5"}, {"<b>|*\n", "…"}}, Size: "9 × 2"}
	matrix := &event.Table{Rows: [][]string{{"1", "-20"}, {"0.5", "3"}}}
	var forms []string
	for _, table := range []*event.Table{table, matrix} {
		forms = append(forms, render.TableText(table), render.TableMarkdown(table), render.TableHTML(table))
	}
	golden(t, "tables.txt", []byte(strings.Join(forms, "\n")))
}

func TestFailures(t *testing.T) {
	source := func(cell string) (render.Source, bool) {
		return render.Source{File: "01-x.md", Code: "x := 1\n\tprint(\"张三\", y)\n", FirstLine: 40}, cell == "a"
	}
	at := func(line, column int) event.Place { return event.Place{Cell: "a", Line: line, Column: column} }
	message := locale.F("undefined: y\x1b[2J", "未定义：y")
	var text string
	for _, f := range []*event.Failure{
		{Problem: event.Problem{Place: at(2, 18), Message: message}, More: []event.Problem{{Place: at(1, 99), Message: message}}},
		{Problem: event.Problem{Place: at(2, 0), Message: message}, Callers: []event.Place{at(1, 0)}},
		{Problem: event.Problem{Place: at(0, 0), Message: message}},
		{Problem: event.Problem{Message: message}},
	} {
		text += render.Terminal{}.Failure(f, source) + render.Terminal{Lang: locale.Chinese}.Failure(f, nil) + "\n"
	}
	golden(t, "failures.txt", []byte(text))
}

func TestOutput(t *testing.T) {
	final, slider := &event.Figure{Title: "loss"}, &event.Slider{Name: "rate", Max: 1, Value: 0.5}
	events := []event.Event{
		{Text: "withdrawn"}, {Restart: true}, {Slider: slider}, {Text: "a"}, {Progress: &event.Progress{}}, {Text: "b"},
		{Figure: &event.Figure{Title: "loss", Draft: true}}, {Slider: slider}, {Text: "c"}, {Figure: final}, {Figure: final},
	}
	var o render.Output
	for _, e := range events {
		o.Add(e)
	}
	if want := []event.Event{{Slider: slider}, {Text: "ab"}, {Figure: final}, {Text: "c"}, {Figure: final}}; !reflect.DeepEqual(o.Events, want) {
		t.Errorf("got %v, want %v", o.Events, want)
	}
	if got, want := render.Plain(events), "rate = 0.5  (0 … 1)\nabc\n[figure: loss]\n[figure: loss]\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
