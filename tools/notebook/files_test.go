package notebook

import (
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/locale"
)

func TestFilesComeInThroughThePage(t *testing.T) {
	there := dial(t, serve(t, sample))
	there.save("base", "base := 10")
	there.save("apart", "// there")
	project := decode[string](t, there.ask(request{Op: "project", Name: "Mine"})) + ".md"
	report := decode[handIn](t, there.ask(request{Op: "report", Name: "docx"}))

	s := serve(t, sample)
	c := dial(t, s)
	c.save("uses", "// only here")
	c.save("apart", "// here")
	c.ask(request{Op: "addFile", Name: report.Name, Data: report.Data})
	c.until(func() bool { return c.fields.Values["base"] == "base := 10" })
	if v, other := c.fields.Values, c.fields.Conflicts["apart"]; v["uses"] != "// only here" || v["apart"] != "// there" || len(other) != 1 || other[0] != "// here" {
		t.Errorf("the merge lost something: %q, with %q to choose", v, other)
	}

	c.ask(request{Op: "addFile", Name: project, Data: decode[handIn](t, there.ask(request{Op: "getFile", Name: project})).Data})
	c.ask(request{Op: "addFile", Name: "数据.csv", Data: []byte("a\n1\n")})
	c.ask(request{Op: "addFile", Name: "empty.txt"})
	c.ask(request{Op: "removeFile", Name: "empty.txt"})
	if listed := decode[filesView](t, c.ask(request{Op: "files"})); len(listed.Copies) != 2 || len(listed.Data) != 1 || listed.Data[0].Name != "数据.csv" {
		t.Errorf("the files are %v", listed)
	}

	before := s.file(sampleChapter)
	for says, r := range map[string]request{
		"not a copy":    {Op: "addFile", Name: "../project-x.md", Data: []byte("# Notes")},
		"not UTF-8":     {Op: "addFile", Name: sampleChapter + ".md", Data: []byte{0xb8, 0xd0, 0xd6, 0xaa, 0xff, 0xff, 0xff, 0xff}},
		"not a report":  {Op: "addFile", Name: "essay.docx", Data: []byte("words")},
		"inside the":    {Op: "addFile", Name: "../data.csv"},
		"with a dot":    {Op: "getFile", Name: ".labbook/student.json"},
		"Markdown file": {Op: "removeFile", Name: sampleChapter + ".md"},
	} {
		if _, refusal := c.try(r); refusal == nil || !strings.Contains(refusal.EN, says) {
			t.Errorf("%s %s: %v", r.Op, r.Name, refusal)
		}
	}
	if s.file(sampleChapter) != before {
		t.Error("a refused request changed the copy")
	}
}

func TestImportedAnswersAreSaidToNeedChecking(t *testing.T) {
	there, here := dial(t, serve(t, sample)), dial(t, serve(t, sample))
	said := func() string {
		file := decode[handIn](t, there.ask(request{Op: "download"}))
		return decode[[]locale.Text](t, here.ask(request{Op: "addFile", Name: file.Name, Data: file.Data}))[0].EN
	}
	there.save("?why", "It is written, and so not for a check.")
	if words := said(); strings.Contains(words, "Check all") {
		t.Errorf("with nothing to check it says %q", words)
	}
	there.save("double", "func double(x int) int { return 2 * x }")
	if words := said(); !strings.Contains(words, "Check all") || !strings.HasSuffix(words, ": 1.") {
		t.Errorf("with one answer to check it says %q", words)
	}
}
