package lesson

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/labbook/labbook/kernel/locale"
)

const (
	doubleFence   = "```go id=\"double\" tags=[\"exercise\"] points=3\n"
	doubleCode    = "func Double(x int) int { return 2 * x }\n"
	doubleCell    = doubleFence + doubleCode + "```\n"
	doubleStarter = doubleFence + "func Double(x int) int {\n\treturn 0 // TODO\n}\n```\n"
	whyAnswer     = "<!-- answer -->\n\nBecause 因为.\n\n<!-- /answer -->\n"
	whyBlank      = "<!-- answer -->\n\n<!-- /answer -->\n"
	pickOptions   = "- [ ] A. One\n- [x] B. Two, on\n  two lines\n"
	pickBlank     = "- [ ] A. One\n- [ ] B. Two, on\n  two lines\n"
)

func plainFence(info, code string) string { return "\n```" + info + "\n" + code + "```\n" }

// repaired lays a damaged copy's work into its chapter, which must leave nothing to report and lose no answer.
func repaired(t *testing.T, chapter *Lesson, w Work) *Lesson {
	t.Helper()
	whole, err := chapter.With(w)
	if err != nil {
		t.Fatal(err)
	}
	again := whole.Work(chapter)
	for id, a := range w.Answers {
		if b := again.Answers[id]; b.Code != a.Code || b.Text != a.Text || !slices.Equal(a.Ticked, b.Ticked) {
			t.Errorf("repair changed %s from %+v to %+v", id, a, b)
		}
	}
	if len(again.Problems) > 0 || len(again.Notes) != len(w.Notes) {
		t.Errorf("repair left %v and %d of %d notes in:\n%s", again.Problems, len(again.Notes), len(w.Notes), whole.Text())
	}
	return whole
}

func TestAnAnswerInAFenceAtTheEnd(t *testing.T) {
	chapter, copy := answered(t)
	w := mustParse(t, strings.Replace(copy.Text(), doubleCell, doubleStarter, 1)+plainFence("go", doubleCode)).Work(chapter)
	if lost(w) != nil || len(w.Problems) == 0 {
		t.Errorf("lost %q in %+v", lost(w), w)
	}
	repaired(t, chapter, w)
}

func TestDamageIsReadAsMeant(t *testing.T) {
	chapter, copy := answered(t)
	options := func(a, b string) string { return a + " One\n" + b + " Two, on\n  two lines\n" }
	for _, c := range []struct {
		name, old, new string
		flagged        bool
	}{
		{"nothing", "", "", false},
		{"opening marker deleted", `<!-- question id="double" number="1" -->`, "", true},
		{"closing markers deleted", "<!-- /question -->", "", true},
		{"curly quotes in the fence", `go id="double"`, "go id=“double”", true},
		{"curly quotes everywhere", `"`, "”", true},
		{"id in capitals", `go id="double"`, `go id="Double"`, true},
		{"id changed", `go id="double"`, `go id="mine"`, true},
		{"closing fence deleted", doubleCell, doubleFence + doubleCode, true},
		{"closing fence joined to the code", doubleCell, doubleFence + strings.TrimSpace(doubleCode) + "```\n", true},
		{"closing fence from a Chinese keyboard", doubleCell, doubleFence + doubleCode + "···\n", true},
		{"closing fence too short", doubleCell, "`" + doubleCell, true},
		{"closing fence indented", doubleCell, doubleFence + doubleCode + "\t```\n", false},
		{"opening fence doubled", doubleFence, doubleFence + doubleFence, false},
		{"code joined to the opening fence", doubleFence, strings.TrimSpace(doubleFence) + " ", true},
		{"closing fence doubled", doubleCell, doubleCell + "```\n", false},
		{"the cell above is not closed", "x + x\n```\n", "x + x\n\nNow write it, as asked.\n", true},
		{"opening fence deleted", doubleFence, "", true},
		{"both fences deleted", doubleCell, doubleCode, true},
		{"plain go fence", doubleFence, "```go\n", true},
		{"golang fence", "```go id=\"double\"", "```golang id=\"double\"", true},
		{"a lone exercise in a plain fence", "```go id=\"last\" tags=[\"exercise\", \"optional\"] points=0.5", "```go", true},
		{"a new fence below the starter", doubleCell, doubleStarter + plainFence("go", doubleCode), true},
		{"a new fence above the starter", doubleCell, plainFence("", doubleCode) + "\n" + doubleStarter, true},
		{"a new cell", doubleCell, doubleStarter + plainFence(`go id="abc"`, doubleCode), true},
		{"code typed below the starter", doubleCell, doubleStarter + "\n" + doubleCode, true},
		{"a later copy of the starter", doubleCell, doubleCell + doubleStarter, true},
		{"a later copy that calls it", doubleCell, doubleCell + doubleFence + "Double(1)\n```\n", true},
		{"an earlier copy that calls it", doubleCell, doubleFence + "Double(1)\n```\n" + doubleCell, true},
		{"an earlier attempt", doubleCell, doubleFence + "func Double(x int) int { return x }\n```\n" + doubleCell, true},
		{"another attempt in a fence", doubleCell, doubleCell + plainFence("go", "func Double(x int) int { return x }\n"), true},
		{"non-breaking spaces", "{ return 2 * x }", "{\u00a0return\u30002 * x\u200b }", true},
		{"an unclosed comment", doubleCell, doubleCell + "\n<!-- note\n", false},
		{"choice marker damaged", `<!-- question id="pick"`, `<!- question id="pick"`, true},
		{"choice marker without its kind", ` kind="choice"`, "", true},
		{"non-breaking spaces in markers", "<!-- ", "<!--\u00a0", false},
		{"capital tick", "[x] B", "[X] B", false},
		{"Chinese tick", "[x] B.", "【√】B．", false},
		{"full-width box", "[x] B.", "［x］ B.", false},
		{"round box", "[x] B.", "（✔️）B、", false},
		{"escaped box", "- [x] B", `* \[ x\] B`, false},
		{"crosses on the others", pickOptions, options("- [×] A.", "- [√] B."), false},
		{"an x on the others", pickOptions, options("- [x] A.", "- [✓] B."), true},
		{"a cross for an x", pickOptions, options("- [ ] A.", "- [×] B."), true},
		{"words in the boxes", pickOptions, options("- [错] A.", "- [对] B."), false},
		{"true and false in the boxes", pickOptions, options("- [F] A.", "- [T] B."), false},
		{"no bullets", pickOptions, options("[ ] A.", "[x] B."), false},
		{"no space after the bullet", pickOptions, options("- [ ] A.", "-[x]B."), false},
		{"an indented option", pickOptions, options("- [ ] A.", "    - [x] B."), false},
		{"a tick beside the box", pickOptions, options("- [ ] A.", "- [ ] √ B."), false},
		{"a tick for the box", pickOptions, options("- ☐ A.", "- ☑ B."), false},
		{"a tick after the text", pickOptions, strings.TrimSpace(pickBlank) + " ✓\n", true},
		{"the letter in a line", pickOptions, pickBlank + "\n答案：Ｂ\n", true},
		{"the letter in English", pickOptions, "Answer: b\n\n" + pickBlank, true},
		{"a letter that disagrees", pickOptions, pickOptions + "\nA\n", true},
		{"the other option deleted", "- [ ] A. One\n", "", true},
		{"answer marker deleted", "<!-- /answer -->", "", true},
		{"opening answer marker deleted", "<!-- answer -->", "", true},
		{"both answer markers deleted", whyAnswer, "Because 因为.\n", true},
		{"written question's marker deleted", `<!-- question id="why" kind="written" points=2 -->`, "", true},
		{"typed on the markers' line", whyAnswer, "<!-- answer -->Because 因为.<!-- /answer -->\n", true},
		{"typed before the closing marker", whyAnswer, "<!-- answer -->\nBecause 因为.<!-- /answer -->\n", true},
		{"typed above the markers", whyAnswer, "Because 因为.\n" + whyBlank, true},
		{"typed straight under the heading", "\n\n" + whyAnswer, "\nBecause 因为.\n\n" + whyBlank, true},
		{"typed below the markers", whyAnswer, whyBlank + "Because 因为.\n", true},
		{"typed below the question", whyAnswer + "\n<!-- /question -->\n", whyBlank + "\n<!-- /question -->\nBecause 因为.\n", true},
		{"typed into a new cell", whyAnswer, whyBlank + plainFence(`go id="abc"`, "Because 因为.\n"), true},
		{"a second pair of markers", whyAnswer, whyBlank + whyAnswer, true},
		{"a NUL in the prose", "Then read", "Then\x00read", false},
		{"cut inside a character", "func Last() { _ = 1 }\n```\n", "func Last() { _ = 1 }\xe5\x9b", true},
		{"no blank lines", "\n\n<!--", "\n<!--", false},
		{"front matter broken", "chapter: sample", "chapter: [", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			if !strings.Contains(copy.Text(), c.old) {
				t.Fatalf("the sample has no %q", c.old)
			}
			w := mustParse(t, strings.ReplaceAll(copy.Text(), c.old, c.new)).Work(chapter)
			if lost(w) != nil || len(w.Edited) > 0 || c.flagged != (len(w.Problems) > 0) {
				t.Errorf("lost %q in %+v", lost(w), w)
			}
			repaired(t, chapter, w)
		})
	}
}

func TestWhatCannotBeReadIsFlagged(t *testing.T) {
	chapter, copy := answered(t)
	for name, c := range map[string][3]string{
		"a choice in words":  {"pick", pickOptions, pickBlank + "\nThe second one.\n"},
		"a choice in a cell": {"pick", pickOptions, pickBlank + plainFence(`go id="abc"`, "B\n")},
		"a choice in bold":   {"pick", pickOptions, strings.Replace(pickBlank, "Two, on", "**Two**, on", 1)},
		"a box that is gone": {"pick", "- [x] B.", "- B."},
		"crosses everywhere": {"pick", pickOptions, strings.ReplaceAll(pickBlank, "[ ]", "[×]")},
		"a cell deleted":     {"double", doubleCell, ""},
	} {
		w := mustParse(t, strings.Replace(copy.Text(), c[1], c[2], 1)).Work(chapter)
		if !slices.Equal(lost(w), c[:1]) || !slices.ContainsFunc(w.Problems, func(p Problem) bool { return p.Question == c[0] }) {
			t.Errorf("%s: lost %v, with %v", name, lost(w), w.Problems)
		}
	}
}

func TestAnAnswerInPiecesIsPutTogether(t *testing.T) {
	chapter, copy := answered(t)
	for damaged, want := range map[string]string{
		doubleFence + "func Double(x int) int {\n```\n" + plainFence(`go id="b"`, "\treturn 2 * x\n}\n"):                   "func Double(x int) int {\n\treturn 2 * x\n}",
		plainFence("go", "func two() int { return 2 }\n") + doubleFence + "func Double(x int) int { return two() }\n```\n": "func two() int { return 2 }\n\nfunc Double(x int) int { return two() }",
		"// Twice.\nfunc Double(x int) int {\n\ty := 2\n\n\treturn y * x\n}\n\nThat is my answer.\n":                       "// Twice.\nfunc Double(x int) int {\n\ty := 2\n\n\treturn y * x\n}",
	} {
		w := mustParse(t, strings.Replace(copy.Text(), doubleCell, damaged, 1)).Work(chapter)
		if got := w.Answers["double"].Code; got != want || len(w.Problems) == 0 || len(w.Scratch) > 0 {
			t.Errorf("%s\nwas read as %+v", damaged, w)
		}
		repaired(t, chapter, w)
	}
}

func TestAnUnclosedCellEndsWithItsCode(t *testing.T) {
	for _, code := range []string{"x := 1\n\nf(x)", "s := `a\n\nNot prose, this.\n`", "if x {\n\n\ty(", "x := 1，2", "/*\nA comment, this.\n*/\nX"} {
		for _, prose := range []string{"", "It never settles.", "Now the `petals`, please", "感知机的输出如下：", "## Next", "$$z = w$$", "- one", "**Predict**: why?", "Here it's [a](b)"} {
			l := mustParse(t, "```go id=\"a\"\n"+code+"\n\n"+prose+"\n\n```go id=\"b\"\n2\n```\n")
			if len(l.Cells) != 2 || l.Cells[0].Source != code || len(l.Problems) != 1 {
				t.Errorf("%q before %q was read as %q", code, prose, l.Cells[0].Source)
			}
		}
	}
}

func TestAnotherEditionsProseIsNoAnswer(t *testing.T) {
	text := strings.Replace(sample(t, "lesson.md"), "### Question 3\n", "### Question 3\n\nWhy is it so?\n", 1)
	old := strings.NewReplacer("minutes: 5", "edition: r1", "Why is it so?", "Explain it.", "Then read on.", "Go on.").Replace(text)
	if w := mustParse(t, old).Work(mustParse(t, text)); len(w.Answers)+len(w.Notes)+len(w.Problems) > 0 {
		t.Errorf("a blank copy of another edition holds %+v", w)
	}
	w := mustParse(t, strings.Replace(old, whyBlank, "Mine.\n\n"+whyBlank, 1)).Work(mustParse(t, text))
	if !strings.HasSuffix(w.Answers["why"].Text, "Mine.") || len(w.Problems) != 1 {
		t.Errorf("an answer above its markers was read as %+v", w)
	}
	w = mustParse(t, strings.Replace(old, whyBlank+"\n<!-- /question -->\n", whyBlank+"\n<!-- /question -->\n\nMine.\n", 1)).Work(mustParse(t, text))
	if w.Answers["why"].Text != "Mine." || len(w.Problems) != 1 {
		t.Errorf("an answer below its question was read as %+v", w)
	}
}

func TestNotesKeepTheirPlaces(t *testing.T) {
	chapter, copy := answered(t)
	notes := strings.NewReplacer("# A sample\n", "# A sample\n\nw1*x1\n  indented\n", "- A step:\n", "- A step:\nand mine\n", "Then read on.", "Then read on.\n\n?")
	translation := mustParse(t, strings.NewReplacer("A sample", "示例", "A step", "一步").Replace(chapter.Text()))
	w := mustParse(t, notes.Replace(copy.Text())).Work(chapter)
	whole := repaired(t, translation, w).Text()
	for _, want := range []string{"# 示例\n\nw1*x1\n  indented\n\n```go id=\"first\"", "- 一步:\n\nand mine\n", "Then read on.\n\n<!-- /question -->\n\n?\n"} {
		if !strings.Contains(whole, want) {
			t.Errorf("no %q in:\n%s", want, whole)
		}
	}
}

func TestNotebookCellsOfTheWrongType(t *testing.T) {
	chapter, copy := answered(t)
	front, cells := copy.Notebook(locale.English)
	for _, kind := range []string{"code", "markdown", "raw"} {
		for _, keepsMetadata := range []bool{true, false} {
			var out []map[string]any
			for _, c := range cells {
				cell := map[string]any{"cell_type": kind, "id": ProseCell + "1", "source": c.Markdown}
				if c.Code != nil {
					cell["id"], cell["source"] = c.Code.ID, c.Code.Source
					if keepsMetadata || c.Code.ID == "last" {
						cell["metadata"] = map[string]any{"id": c.Code.ID, "tags": c.Code.Tags}
					}
				}
				out = append(out, cell)
			}
			data, _ := json.Marshal(map[string]any{"cells": out, "metadata": map[string]any{"labbook": map[string]string{"front": front}}})
			if w := mustParse(t, string(data)).Work(chapter); lost(w) != nil {
				t.Errorf("with every cell as %s, metadata %v: lost %v", kind, keepsMetadata, lost(w))
			}
		}
	}
}

func TestAnotherEncodingIsReadOnRequest(t *testing.T) {
	chapter, copy := answered(t)
	gbk, _ := simplifiedchinese.GBK.NewEncoder().Bytes(copy.Bytes())
	if _, err := ParseAs("a.md", gbk, nil); !errors.As(err, new(NotUnicode)) || !strings.Contains(locale.Of(err).ZH, "另存为") {
		t.Errorf("with no encoding: %v", err)
	}
	for _, data := range [][]byte{gbk, copy.Bytes()} {
		if l, err := ParseAs("a.md", data, simplifiedchinese.GB18030); err != nil || !reflect.DeepEqual(l.Work(chapter), copy.Work(chapter)) {
			t.Errorf("with GB18030: %v", err)
		}
	}
}

// Each cell of a real chapter is followed by other prose, so each tries the search for the end of its code.
func TestEveryCellSurvivesTheLossOfItsClosingFence(t *testing.T) {
	names, _ := filepath.Glob("../../../chapters/*/README*.md")
	if len(names) == 0 {
		t.Fatal("no chapters")
	}
	for _, name := range names {
		chapter, err := ReadFile(name)
		if err == nil {
			chapter, err = chapter.SetOutputs(nil)
		}
		if err != nil {
			t.Fatal(err)
		}
		var edits []edit
		for _, c := range chapter.Cells {
			edits = append(edits, edit{span: span{c.fence.inside.end, c.fence.end}})
		}
		damaged, _ := chapter.apply(edits...)
		if w := damaged.Work(chapter); len(w.Answers)+len(w.Edited)+len(w.Scratch)+len(w.Notes) > 0 || len(w.Problems) != len(edits) {
			t.Errorf("%s gained answers %v, edits %v, notes %v and %d problems", name, w.Answers, w.Edited, w.Notes, len(w.Problems))
		}
	}
}

func BenchmarkWork(b *testing.B) {
	chapter, copy := answered(b)
	for b.Loop() {
		copy.Work(chapter)
	}
}
