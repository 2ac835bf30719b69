package author

import (
	"slices"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

func TestLintOfTheReportsText(t *testing.T) {
	ch := must.Get(must.Get(course.Open("")).Find("perceptron"))
	last := must.Get(readStamp(ch))
	for _, tc := range []struct{ file, old, new, want string }{
		{reportEN, "## Method", "Method", "three ## headings"},
		{reportEN, "- `kind`", "Some prose.", "the results hold only"},
		{reportEN, "- `kind`\n", "", "do not list kind"},
		{reportEN, "- `kind`", "- `knid`", "did you mean kind"},
		{reportEN, "- `kind`", "- `data`", "listed twice"},
		{reportEN, "- `kind`", "- ~~`kind`~~", "always in the report"},
		{reportEN, "  - A versicolor\n", "", "2 figures and tables, and has 1 captions"},
		{reportEN, `go id="sign"`, `go id="update"`, "no exercise"},
		{reportEN, "three species, with", "three kinds, with", "this Chinese has not"},
		{reportZH, "#### 单次修正\n", "", "lacks the English file's `drag-rate`"},
		{reportZH, `$$w \leftarrow w + \eta (t - y) x$$`, "", "formulas="},
	} {
		all := must.Get(readFiles(ch))
		all[tc.file] = must.Get(lesson.Parse(tc.file, []byte(strings.Replace(all[tc.file].Text(), tc.old, tc.new, 1))))
		texts := pair{reportZH, all[reportEN], all[reportZH]}
		_, behind := texts.translations(last.Translated[reportZH])
		found := slices.Concat(damage(tc.file, all[tc.file]), lintReport(all[lessonEN], all[reportEN].Report()), texts.compareOutlines(), behind)
		if !slices.ContainsFunc(found, func(f Finding) bool { return strings.Contains(f.Text().In(locale.English), tc.want) }) {
			t.Errorf("with %q for %q, nothing says %q: %v", tc.new, tc.old, tc.want, found)
		}
	}
}
