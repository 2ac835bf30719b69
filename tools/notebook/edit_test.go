package notebook

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/labbook/labbook/kernel/course/workspace"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/locale"
)

func TestSavesGoToTheLearnersFile(t *testing.T) {
	c := dial(t, serve(t, sample))
	if c.site.file(sampleChapter) != "" {
		t.Error("reading made a file")
	}
	values := map[string]string{"base": "base := 3 // ```", "?even": "B", "?why": "它能平分。\n\n<!-- /answer -->"}
	for id, value := range values {
		c.save(id, value)
	}
	c.site.stop()
	again := dial(t, serveAt(t, sample, c.site.Workspace.Dir, 0))
	for id, value := range values {
		if got := again.fields.Values[id]; got != value {
			t.Errorf("after a restart %s is %q, want %q", id, got, value)
		}
	}
	if file := decode[handIn](t, again.ask(request{Op: "download"})); file.Name != "01-sample.md" || string(file.Data) != c.site.file(sampleChapter) {
		t.Errorf("the download %s is not the file:\n%s", file.Name, file.Data)
	}
}

func TestConflictLosesNeitherSide(t *testing.T) {
	s := serve(t, sample)
	first, second := dial(t, s), dial(t, s)
	first.save("base", "base := 111")
	// The second tab has read no news since it opened.
	if got := second.save("base", "base := 222"); !got.Conflict || got.Stored != "base := 111" {
		t.Fatalf("got %+v", got)
	}
	if !strings.Contains(s.file(sampleChapter), "base := 111") || !s.backedUp("base := 222") {
		t.Fatal("a side was lost")
	}
	if got := second.save("apart", "// elsewhere"); got.Conflict {
		t.Error("an edit to another cell conflicts")
	}
	second.ask(request{Op: "save", ID: "base", Base: "base := 111", Value: "base := 222", BackUp: true})
	first.until(func() bool { return first.fields.Values["base"] == "base := 222" })
	if !s.backedUp("base := 111") {
		t.Error("the overruled side has no backup")
	}
}

func TestTypingInACellThatHasGoneIsKept(t *testing.T) {
	s := serve(t, sample)
	first, second := dial(t, s), dial(t, s)
	id := decode[string](t, first.ask(request{Op: "insert", ID: "base"}))
	second.ask(request{Op: "remove", ID: id})
	got := first.save(id, "// precious")
	if history := first.ask(request{Op: "history"}); !got.Homeless || !strings.Contains(string(history), "// precious") {
		t.Errorf("saved %+v, and the history is %s", got, history)
	}
}

func TestAnEditorsChangesShow(t *testing.T) {
	s := serve(t, sample)
	c := dial(t, s)
	c.save("base", "base := 111")
	s.editFile(t, sampleChapter, "## Controls", "## My own heading")
	c.until(func() bool {
		return slices.ContainsFunc(c.chapter.Blocks, func(b blockView) bool { return strings.Contains(b.HTML, "My own heading") })
	})

	c.save("base", "base := 222")
	s.editFile(t, sampleChapter, "base := 222", "base := 2")
	c.until(func() bool { return c.fields.Values["base"] == "base := 2" })
	if history := c.ask(request{Op: "history"}); len(c.fields.Conflicts) > 0 || !strings.Contains(string(history), "base := 222") {
		t.Errorf("after an editor that had read it changed a cell: conflicts %v, history %s", c.fields.Conflicts, history)
	}
}

func TestRepairClosesAFence(t *testing.T) {
	s := serve(t, sample)
	c := dial(t, s)
	c.save("base", "base := 21")
	s.editFile(t, sampleChapter, "base := 21\n```\n", "base := 21\n")
	c.until(func() bool { return c.trouble.Repairable })
	c.ask(request{Op: "repair"})
	if got := c.run("uses", finished).Items[0].Text; got != "twice: 42\n" || c.trouble.Message != nil || c.fields.Values["base"] != "base := 21" {
		t.Errorf("printed %q from %q; trouble: %v", got, c.fields.Values["base"], c.trouble.Message)
	}
}

func TestSwitchingLanguageCarriesTheCopy(t *testing.T) {
	s := serve(t, "")
	c := dialChapter(t, s, perceptron)
	c.save("?disagree", "w1*x1 + w2*x2")
	s.editFile(t, perceptron, "\n```go id=\"score\"", "\nMy note: a*b*c.\n\n```go id=\"score\"")
	for _, lang := range []locale.Lang{locale.Chinese, locale.English} {
		c.ask(request{Op: "language", Lang: lang})
		file := s.file(perceptron)
		note := slices.IndexFunc(c.chapter.Blocks, func(b blockView) bool { return strings.Contains(b.Note, "a*b*c") })
		if c.chapter.Lang != lang || strings.Contains(file, "感知机") != (lang == locale.Chinese) || c.fields.Values["?disagree"] != "w1*x1 + w2*x2" ||
			strings.Count(file, "My note") != 1 || note < 0 || note > len(c.chapter.Blocks)/2 {
			t.Errorf("in %s the copy is in %s, with the note as block %d:\n%s", lang, c.chapter.Lang, note, file)
		}
	}
}

func TestDamageIsExplainedAndRepaired(t *testing.T) {
	s := serve(t, sample)
	c := dial(t, s)
	c.save("?even", "B")
	s.editFile(t, sampleChapter, `<!-- question id="why" kind="written" points=2 -->`, "")
	c.until(func() bool { return c.trouble.Repairable })
	c.ask(request{Op: "repair"})
	if _, back := c.fields.Values["?why"]; c.trouble.Message != nil || !back || c.fields.Values["?even"] != "B" {
		t.Errorf("after repair: %v, %v", c.trouble.Message, c.fields.Values)
	}

	s.editFile(t, sampleChapter, "A sample", "\xb8\xd0\xd6\xaa")
	c.until(func() bool { return c.trouble.Message != nil })
	before := s.file(sampleChapter)
	if _, refusal := c.try(request{Op: "save", ID: "?even", Base: "B", Value: "A"}); refusal == nil || s.file(sampleChapter) != before {
		t.Error("a file that cannot be read was written over")
	}
}

func TestAnswersCarryIntoARevisedChapter(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(sample)))
	c := dial(t, serve(t, dir))
	c.save("double", "func Double(x int) int { return x + x }")
	c.site.stop()

	readme := filepath.Join(dir, sampleChapter, "README.md")
	text, err := os.ReadFile(readme)
	must(t, err)
	must(t, os.WriteFile(readme, []byte(strings.Replace(string(text), "base := 2", "base := 5", 1)), 0o644))
	c = dial(t, serveAt(t, dir, c.site.Workspace.Dir, 0))
	if v := c.fields.Values; v["base"] != "base := 5" || !strings.Contains(v["double"], "x + x") || !strings.Contains(c.notice.EN, "revised") {
		t.Errorf("fields %v; notice %q", v, c.notice.EN)
	}
}

func TestGofmt(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{"", ""},
		{"// only words", "// only words"},
		{"  x:=1\nx+1", "x := 1\nx + 1"},
		{"// F is one.\nfunc F()int{\nreturn 1}\n\n\nfmt.Println( F() ) // 一\ntype T struct{a int\nlong string}",
			"// F is one.\nfunc F() int {\n\treturn 1\n}\n\nfmt.Println(F()) // 一\ntype T struct {\n\ta    int\n\tlong string\n}"},
		{"s:=`a\n  b`\nfunc(){print(s)}()", "s := `a\n  b`\nfunc() { print(s) }()"},
		{"package main\nimport \"fmt\"\nfunc main(){fmt.Println()}", "package main\n\nimport \"fmt\"\n\nfunc main() { fmt.Println() }"},
		{"{\nx:=1\n_=x\n}", "{\n\tx := 1\n\t_ = x\n}"},
	} {
		if got, err := gofmt(c.source); got != c.want || err != nil {
			t.Errorf("gofmt(%q) = %q, %v; want %q", c.source, got, err, c.want)
		}
	}
	if got, err := gofmt("x := ("); err == nil {
		t.Errorf("a syntax error gave %q", got)
	}
}

func TestGofmtKeepsTheCourse(t *testing.T) {
	chapters, err := course.Open("")
	must(t, err)
	for _, ch := range chapters.Chapters {
		l, err := ch.Lesson(locale.English)
		must(t, err)
		for _, c := range l.Cells {
			if got, err := gofmt(c.Source); err != nil || strings.Join(strings.Fields(got), "") != strings.Join(strings.Fields(c.Source), "") {
				t.Errorf("%s, cell %s: %v\n%s", ch.Name, c.ID, err, got)
			}
		}
	}
}

func TestLink(t *testing.T) {
	files := fstest.MapFS{"figures/a.svg": {Data: []byte(`<?xml version="1.0"?><svg width="640" height="400"/>`)}}
	for destination, want := range map[string]string{
		"../02-next/README.zh.md":   "../02-next/",
		"../02-next/README.md#part": "../02-next/#section-part",
		"../README.md":              "../../",
		"figures/a.svg":             "figures/a.svg#640x400",
		"figures/missing.png":       "figures/missing.png",
		"answers.md":                "",
		"#part":                     "#part",
		"https://go.dev/README.md":  "https://go.dev/README.md",
	} {
		if got := link(files, destination); got != want {
			t.Errorf("link(%q) = %q, want %q", destination, got, want)
		}
	}
}

func TestAMarkFromTheTerminalShows(t *testing.T) {
	s := serve(t, sample)
	c := dial(t, s)
	c.save("?even", "B")
	mine, err := s.Workspace.Load(s.chapter(sampleChapter), locale.English)
	must(t, err)
	must(t, s.Workspace.Record(mine, map[string]workspace.Mark{"even": {Passed: true, Score: 1}}))
	c.until(func() bool { return c.marks.HandIn.Score == 1 })
}

func TestALearnersHeadingIsShownAsTyped(t *testing.T) {
	s := serve(t, sample)
	c := dial(t, s)
	c.save("base", "base := 10")
	s.editFile(t, sampleChapter, "## Controls\n", "### w1*x1 + w2*x2, 1~2 or 3~4 <b>\n\n#1 is a*b*c\n\n## Controls\n")
	c.save("base", "base := 11")
	var page strings.Builder
	for _, b := range c.chapter.Blocks {
		page.WriteString(b.HTML + b.Note)
	}
	for _, want := range []string{"w1*x1 + w2*x2, 1~2 or 3~4 &lt;b&gt;</h3>", "#1 is a*b*c"} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("no %q in:\n%s", want, page.String())
		}
	}
}

func TestAProjectSaysWhatIsBlank(t *testing.T) {
	s := serve(t, sample)
	c := dialChapter(t, s, decode[string](t, dial(t, s).ask(request{Op: "project", Name: "a*b*c"})))
	c.save("?project.aim", "To find out.")
	if got := fmt.Sprint(c.marks.HandIn.Missing); got != "[{project.results untouched} {reflection untouched}]" {
		t.Errorf("missing: %s", got)
	}
	if title := c.chapter.Blocks[0].HTML; !strings.Contains(title, "a*b*c</h1>") {
		t.Errorf("the title is %s", title)
	}
}
