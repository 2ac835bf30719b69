package export

import (
	"slices"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

func TestOutputsOnPaper(t *testing.T) {
	events := []event.Event{
		{Slider: &event.Slider{Name: "w", Value: 2, Max: 9}},
		{Table: &event.Table{Rows: [][]string{{"setosa", "true", "true colour"}}}},
		{Figure: &event.Figure{}, Chinese: &event.Names{"setosa": "山鸢尾"}},
	}
	c := contents{Work: Work{Script: &script.Script{Lang: locale.Chinese}}, ownIDs: []string{"mine"}}
	for id, want := range map[string][]string{"books": {"山鸢尾", "是", "true colour"}, "mine": {"setosa", "true", "true colour"}} {
		if got := c.onPaper(id, events, id == "mine"); got[0].Text != "w = 2\n" || !slices.Equal(got[1].Table.Rows[0], want) {
			t.Errorf("%s: %q and %q, want %q", id, got[0].Text, got[1].Table.Rows[0], want)
		}
	}
}

func TestPrintedTruthIsChineseOnlyInTheBooksWords(t *testing.T) {
	const printed = "全部判对： true\n共用切片 false：声称\n名为 trueness\nplain: true\n"
	c := contents{Work: Work{Script: &script.Script{Lang: locale.Chinese}}}
	for changed, want := range map[bool]string{false: "全部判对：是\n共用切片：否，声称\n名为 trueness\nplain: true\n", true: printed} {
		if got := c.onPaper("cell", []event.Event{{Text: printed}}, changed)[0].Text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAChangedCellIsNotCaptionedAsTheBooks(t *testing.T) {
	t.Parallel()
	for rates, want := range map[string][]string{
		"0.5, 0.1}": {"final weights at each rate\n", "Flowers wrong after each epoch"},
		"0.5, 0.2}": {"final weights at each rate (with changed code)", "\u2003My title"},
	} {
		w := pretended(t, "perceptron", locale.English, strings.NewReplacer("0.5, 0.1}", rates))
		w.Outcomes = []script.Outcome{{ID: "rates", Status: script.Ran, Events: []event.Event{{Table: &event.Table{Header: []string{"a"}}}, {Figure: &event.Figure{Title: "My title"}}}}}
		text := textOfReport(HTML, must.Get(Report(HTML, someDay, w)))
		for _, caption := range want {
			if !strings.Contains(text, caption) {
				t.Errorf("with the rates %s there is no caption %q", rates, caption)
			}
		}
	}
}

func TestAFailedCellIsAGap(t *testing.T) {
	t.Parallel()
	w := pretended(t, "perceptron", locale.English, strings.NewReplacer())
	w.Outcomes = []script.Outcome{{ID: "tie", Status: script.Failed}}
	w.Outcomes[0].Failure = &event.Failure{}
	if gaps := w.Gaps(); !slices.ContainsFunc(gaps, func(gap locale.Text) bool { return strings.Contains(gap.EN, "Cell tie fails") }) {
		t.Errorf("the gaps are %v", gaps)
	}
}

func TestOptionsShareARowThatNoPageDivides(t *testing.T) {
	t.Parallel()
	document := wordPart(must.Get(Report(Word, someDay, pretended(t, "perceptron", locale.English, strings.NewReplacer()))), "word/document.xml")
	rows := strings.Split(document, "<w:cantSplit/>")
	if !slices.ContainsFunc(rows[1:], func(row string) bool {
		row, _, _ = strings.Cut(row, "</w:tr>")
		return strings.Contains(row, " A. ") && strings.Contains(row, " E. ")
	}) {
		t.Error("no row holds all the options of a question")
	}
}
