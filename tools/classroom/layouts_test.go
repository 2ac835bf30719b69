package classroom

import (
	"cmp"
	"fmt"
	"strings"
)

// A layout gives the path of a pupil's attempt. site is their number on the site, and folder their class.
type layout func(p pupil, site, attempt int, folder string) string

var again = []string{"", "(1)"}

var layouts = map[string]layout{
	"Moodle": func(p pupil, site, attempt int, _ string) string {
		return fmt.Sprintf("%s_%d_assignsubmission_file/lab%s.md", p.name, site, again[attempt])
	},
	"flat Moodle": func(p pupil, site, attempt int, _ string) string {
		return fmt.Sprintf("%s_%d_assignsubmission_file_1_2%s.md", p.name, site, again[attempt])
	},
	"Canvas": func(p pupil, site, attempt int, _ string) string {
		name := squashed(p.family + p.given)
		return fmt.Sprintf("%s%s_%d_%d_01_sums.md", name, []string{"", "_LATE"}[attempt], site, 2*site+attempt)
	},
	"Blackboard": func(p pupil, _, attempt int, _ string) string {
		return fmt.Sprintf("Lab 1_%s_attempt_2026-03-0%d-10-00-00_lab.md", strings.Repeat("s", len(p.number)/7)+p.number, attempt+1)
	},
	"Chaoxing": func(p pupil, _, attempt int, _ string) string {
		return p.number + "-" + p.name + []string{"", "-2"}[attempt] + ".zip"
	},
	"e-mail": func(p pupil, site, attempt int, _ string) string {
		return []string{p.number, p.number + p.name, p.name + "_" + p.number + "_lab1", "lab_1_" + p.number + "_a", "2026-lab1-" + p.number}[site%5] + again[attempt] + ".md"
	},
	"names in classes": func(p pupil, _, attempt int, folder string) string {
		return folder + "/" + p.name + "/" + []string{"draft", "final"}[attempt] + ".md"
	},
	"monitors' zips": func(p pupil, _, attempt int, folder string) string {
		return folder + ".zip/" + p.number + " " + p.name + again[attempt] + ".zip"
	},
	"Brightspace": func(p pupil, site, attempt int, _ string) string {
		return fmt.Sprintf("%d-7012 - %s - Mar 1, 2026 %d05 AM/lab.md", site, p.name, 9+attempt)
	},
}

// In these, the paths do not say enough, so work may be in doubt. It must still reach nobody else.
var vagueLayouts = map[string]layout{
	"unnamed": func(p pupil, _, attempt int, _ string) string {
		return "01-sums" + counted("(%d)", 2*p.index+attempt) + ".md"
	},
	"unnamed in a folder": func(p pupil, _, attempt int, _ string) string {
		return "tue/01-sums" + counted(" (%d)", 2*p.index+attempt) + ".md"
	},
	"unnamed by the day": func(p pupil, _, attempt int, _ string) string {
		return fmt.Sprintf("2026030%d/01-sums%s.md", 1+p.index/2, counted("-%d", 2*(p.index%2)+attempt))
	},
	"unnamed formats": func(p pupil, _, attempt int, _ string) string {
		return "01-sums" + counted("(%d)", p.index/2*2+attempt) + []string{".md", ".txt"}[p.index%2]
	},
	"unnamed workspaces": func(p pupil, _, attempt int, _ string) string {
		return "tue/labbook-work" + counted("(%d)", 2*p.index+attempt) + ".zip"
	},
	"a course and a seat": func(p pupil, _, attempt int, _ string) string {
		return fmt.Sprintf("CS10100-%d%s.md", p.index+1, again[attempt])
	},
	"a course, the work and a seat": func(p pupil, _, attempt int, _ string) string {
		return fmt.Sprintf("CS10100-sums-%d%s.md", p.index+2, again[attempt])
	},
	"a class and a letter": func(p pupil, _, attempt int, _ string) string {
		return fmt.Sprintf("230101_%c%s.md", 'a'+p.index, again[attempt])
	},
	"a course and a nickname": func(p pupil, _, attempt int, _ string) string {
		return "CS10100 " + []string{"ann", "anna", "阿明", "小阿明", "jo", "joe", "bo"}[p.index] + again[attempt] + ".md"
	},
	"pinyin in classes": func(p pupil, _, attempt int, _ string) string {
		return fmt.Sprintf("class%d/%s%s.md", p.index, cmp.Or(p.latin, p.name), again[attempt])
	},
}

// counted is how a browser tells a further download from the first.
func counted(format string, n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(format, n)
}

// nest packs what lies under a .zip in the paths.
func (files tree) nest() tree {
	out, inner := tree{}, map[string]tree{}
	for name, data := range files {
		outer, rest, nested := strings.Cut(name, ".zip")
		if !nested {
			out[name] = data
			continue
		}
		if inner[outer] == nil {
			inner[outer] = tree{}
		}
		inner[outer][strings.TrimPrefix(cmp.Or(rest, "/01-sums.md"), "/")] = data
	}
	for name, files := range inner {
		out[name+".zip"] = files.nest().zipAs(len(files) > 1)
	}
	return out
}
