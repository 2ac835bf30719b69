package notebook

import (
	"strings"
	"testing"
)

// A tab may be closed after a save has reached the file and before its answer has come, with more typed meanwhile.
func TestPagesOwnUnansweredSaveIsNoConflict(t *testing.T) {
	s := serve(t, sample)
	c := dial(t, s)
	c.ask(request{Op: "ping"})
	base, sent := c.fields.Values["base"], "base := 1  \n"
	c.save("base", sent)
	rescue := func(value string) saved {
		return decode[saved](c, c.ask(request{Op: "rescue", File: c.fields.File, ID: "base", Base: base, Sent: &sent, Value: value}))
	}
	if rescue("base := 12").Conflict || !strings.Contains(s.file(sampleChapter), "base := 12") {
		t.Errorf("the later text is not in the file:\n%s", s.file(sampleChapter))
	}
	if !rescue("base := 13").Conflict {
		t.Error("a version that the page never saw was overwritten")
	}
}
