package author

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

func TestShippedChaptersAreCleanAndFresh(t *testing.T) {
	for _, ch := range must.Get(course.Open("")).Chapters {
		t.Run(ch.Name, func(t *testing.T) {
			t.Parallel()
			for _, f := range must.Get(Lint(ch)) {
				t.Error(f.Text().In(locale.English))
			}
			if _, err := fs.Stat(ch.FS, lessonZH); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestLint(t *testing.T) {
	for _, tc := range []struct{ file, old, new, want string }{
		{lessonEN, "Open with", "**损失**。然后 `**` $a**b$ costs $5 or $6", ""},
		{lessonEN, "Open with", `$$a \\ b$$`, `drops the backslash of \\`},
		{lessonEN, "Open with", `$a \, b$`, `drops the backslash of \,`},
		{lessonEN, "Open with", "于是，$a$", "renders $a$ only after a space"},
		{lessonEN, "Open with", "于是， $a \\cr b$ ($c$) \\[", ""},
		{lessonEN, "Open with", `$\mathbf{w}_{t+1} = \mathbf{w}_{t}$`, "README.md:10: GitHub reads the _ in"},
		{lessonEN, "Open with", `$\mathbf{w} _ {t+1} = \mathbf{w} _ {t}$, $w_{t+1} = w_t$, **$a < b$**, $5-$6, \$x\$`, ""},
		{lessonEN, "Open with", "From $\\hat{y}_i$\nto $x_{j}$", "README.md:11: GitHub reads the _ in $x_{j}$"},
		{lessonEN, "Open with", "$$\n\\mathbf{a}_{1} +\nb_{2}\n$$\n\n", "reads the _"},
		{lessonEN, "Open with", "$$\na\n- b\n$$\n\n", "reads the -"},
		{lessonEN, "Open with", "$$\na\n=\nb\n$$\n\n", "reads the ="},
		{lessonEN, "Open with", "$$\na\n\nb\n$$\n\n", "cannot hold a blank line"},
		{lessonEN, "Open with", "$$\na \\\\ b\n$$\n\n", "drops the backslash"},
		{lessonEN, "Open with", "> $$\n> a_1 + b_2\n> $$\n\n", ""},
		{lessonEN, "Open with", `$a*b*c$`, `write \ast`},
		{lessonEN, "Open with", `$w^*$ and $b^*$`, `write \ast`},
		{lessonEN, "Open with", `$a <b > c$`, `write \lt`},
		{lessonEN, "Open with", `$[a+b](c+d)$`, `write \lbrack`},
		{lessonEN, "Open with", `$a~b~c$`, `write \sim`},
		{lessonEN, "Open with", "| a | b |\n|---|---|\n| $P(a|b)$ |\n\n", `write \vert`},
		{lessonEN, "Open with", `[see $x$](https://go.dev)`, "no formula in a link"},
		{lessonEN, "Open with", `the $n$th`, "just before a letter"},
		{lessonEN, "Open with", `$ \alpha $`, "no space just inside"},
		{lessonEN, "Open with", `$\operatorname{sign}$`, `write \mathrm`},
		{lessonEN, "Open with", "![](../shared.png)", "outside the chapter's folder"},
		{lessonEN, "Open with", "![](./my%20plot.png)", "my plot.png does not exist"},
		{lessonEN, "Open with", "**损失。**然后", "README.md:10: this ** is not bold"},
		{lessonEN, "Which of them", "Is $x^2$ which of them", "no TeX inside <details>"},
		{lessonEN, "Which of them", "Is `$x$` which of them", ""},
		{lessonEN, "<!-- /answer -->\n\n", "<!-- /answer -->\n", "needs a blank line"},
		{lessonEN, "Open with", "![](figures/lost.svg)", "figures/lost.svg does not exist"},
		{lessonEN, `chapter: "stats"`, `chapter: other`, "must say `chapter: stats`"},
		{lessonEN, `id="typical"`, `id="typical" tags=["lnog"]`, "did you mean long"},
		{lessonEN, `id="typical"`, `tags=[]`, "needs an id"},
		{lessonEN, "<summary>Hint 1</summary>", "", "mean lacks a hint"},
		{lessonEN, "<!-- /answer -->\n\n<details><summary>Hint 1</summary>", "<!-- /answer -->", "typical-why lacks a hint, or assessed=true"},
		{lessonEN, " points=2\n", "\n", "mean lacks points"},
		{lessonEN, "TODO", "Now", "lacks a TODO"},
		{lessonEN, "```go id=", "```go grid=", "this cell needs an id"},
		{lessonEN, "return 0", "return", "README.md:29: cell mean does not compile"},
		{lessonEN, "[ ] A", "[x] A", "already ticked"},
		{lessonEN, "<!-- /question -->", "", "no <!-- /question --> marker"},
		{keyEN, `key id="mean"`, `key id="meen"`, "mean lacks a key"},
		{keyEN, `key id="mean"`, `key id="meen"`, "did you mean mean"},
		{keyEN, `tags=["check"]`, `tags=[]`, "lacks a check"},
		{keyEN, `tags=["solution"]`, `tags=[]`, "lacks a solution"},
		{keyEN, "floats.Sum", "floats.Total", "cell mean.no-division does not compile"},
		{keyEN, "record.Input", "record.Inptu", "cell mean.check does not compile"},
		{keyEN, " correct=true", "", "lacks a right option"},
		{keyEN, "Every number pulls on the mean.", "", "feedback for option A"},
		{keyEN, "Not very.", "# Not very.", "lacks a model answer"},
		{lessonZH, `id="typical"`, `id="other"`, `lacks the English file's go id="typical"`},
		{keyZH, `option id="B"`, `option id="B" correct=true`, `has option id="B" correct=true`},
	} {
		dir := t.TempDir()
		folder := must.Get(New(dir, "stats", locale.English))
		for _, pair := range [][2]string{{lessonEN, lessonZH}, {keyEN, keyZH}} {
			text := string(must.Get(os.ReadFile(filepath.Join(folder, pair[0]))))
			for _, name := range pair {
				edited := text
				if name == tc.file || name == lessonZH && tc.file == lessonEN {
					edited = strings.Replace(text, tc.old, tc.new, 1)
				}
				must.Do(os.WriteFile(filepath.Join(folder, name), []byte(edited), 0o644))
			}
		}
		got := ""
		for _, f := range must.Get(Lint(must.Get(course.Open(dir)).Chapters[0])) {
			if line := f.Text().In(locale.English); !f.Note && !strings.Contains(line, "since it was synced") {
				got += line + "\n"
			}
		}
		if !strings.Contains(got, tc.want) || tc.want == "" && got != "" {
			t.Errorf("with %q for %q in %s, want %q in:\n%s", tc.new, tc.old, tc.file, tc.want, got)
		}
	}
}

func TestLintRefusesAVariableThatAnAnswerCouldChange(t *testing.T) {
	const refusal = "judges by the lesson's variable marks"
	for _, tc := range []struct {
		variable, solution, check string
		refused                   bool
	}{
		{"[]float64{1, 2}", "marks[0]", `record.Between("x", Pick(), marks[0], marks[1])`, true},
		{"[]float64{1, 2}", "first()", `record.Holds("x", Pick() == first())`, true},
		{"[]float64{1, 2}", "marks[0]", `record.Value("x", Pick()-marks[0])`, false},
		{"[]float64{1, 2}", "1", `record.Between("x", Pick(), marks[0], marks[1])`, false},
		{"[2]float64{1, 2}", "marks[0]", `record.Between("x", Pick(), marks[0], marks[1])`, true},
	} {
		dir := t.TempDir()
		folder := must.Get(New(dir, "stats", locale.English))
		fence := func(attributes, code string) string { return "\n```go " + attributes + "\n" + code + "\n```\n" }
		for name, more := range map[string]string{
			lessonEN: fence(`id="marks"`, "marks := "+tc.variable+"\nfunc first() float64 { return marks[0] }") +
				fence(`id="pick" tags=["exercise"] points=1`, "func Pick() float64 { return 0 } // TODO"),
			keyEN: "\n<!-- key id=\"pick\" -->\n" + fence(`id="pick" tags=["solution"]`, "func Pick() float64 { return "+tc.solution+" }") +
				fence(`id="pick.check" tags=["check"]`, `record.Pinned("one", func() { `+tc.check+" })") + "\n<!-- /key -->\n",
		} {
			path := filepath.Join(folder, name)
			must.Do(os.WriteFile(path, append(must.Get(os.ReadFile(path)), more...), 0o644))
		}
		got := ""
		for _, f := range must.Get(Lint(must.Get(course.Open(dir)).Chapters[0])) {
			got += f.Text().In(locale.English) + "\n"
		}
		if strings.Contains(got, refusal) != tc.refused || strings.Contains(got, "does not compile") {
			t.Errorf("%+v:\n%s", tc, got)
		}
	}
}
