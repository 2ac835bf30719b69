package export

import (
	"slices"
	"testing"

	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

func TestOutputsOnPaper(t *testing.T) {
	events := []event.Event{
		{Slider: &event.Slider{Name: "w", Value: 2, Max: 9}},
		{Table: &event.Table{Rows: [][]string{{"setosa", "true", "true colour"}}}},
		{Figure: &event.Figure{}, Chinese: &event.Names{"setosa": "山鸢尾"}},
	}
	c := contents{Work: Work{Script: &script.Script{Lang: locale.Chinese}}, ownIDs: []string{"mine"}}
	for id, want := range map[string][]string{"books": {"山鸢尾", "是", "true colour"}, "mine": {"setosa", "true", "true colour"}} {
		if got := c.onPaper(id, events); got[0].Text != "w = 2\n" || !slices.Equal(got[1].Table.Rows[0], want) {
			t.Errorf("%s: %q and %q, want %q", id, got[0].Text, got[1].Table.Rows[0], want)
		}
	}
}
