package export

import (
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/project"
	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

func TestAProjectsReportHasEachPartInItsSection(t *testing.T) {
	chapters, w := must.Get(course.Open("")), workspace.Workspace{Dir: t.TempDir()}
	path := must.Get(project.Start(w, must.Get(w.Load(must.Get(chapters.Find("1")), locale.English)), "a*b*c"))
	mine := must.Get(w.Load(must.Get(chapters.Find(path)), locale.English))
	mine.Lesson = must.Get(must.Get(mine.SetWritten(project.Aim, "To find out.")).SetSource("scratch-1", mine.Cell("scratch-1").Source+"\nmyExperiment()"))
	rest := textOfReport(HTML, must.Get(Report(HTML, someDay, WorkOf(mine, must.Get(script.OfCopy(mine, script.Options{})), nil))))
	if !strings.Contains(mine.Text(), "Left out, because") || strings.Contains(rest, "Left out") || strings.Contains(rest, "can be used here") {
		t.Error("labbook's advice should be in the notebook and not in its report")
	}
	for _, want := range []string{"1. Title", "a*b*c", "2. Aims", "To find out.", "3. Method", "func Score", "4. Results", "myExperiment()", "5. Reflection", "Not written."} {
		_, after, found := strings.Cut(rest, want)
		if !found {
			t.Fatalf("no %q in what is left:\n%s", want, rest)
		}
		rest = after
	}
}
