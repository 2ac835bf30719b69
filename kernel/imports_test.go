package kernel

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/labbook/labbook/"

func TestImportsRunOneWay(t *testing.T) {
	page, err := os.ReadFile("../tools/docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	var order []string
	for _, row := range regexp.MustCompile("(?m)^\\| `((?:kernel|tools|chapters|testdata)[a-z/]*)` \\|").FindAllStringSubmatch(string(page), -1) {
		order = append(order, row[1])
	}
	// A subfolder has the rank of the package that it is in.
	rank := func(path string) int {
		parts := strings.Split(strings.TrimPrefix(path, module), "/")
		return slices.Index(order, strings.Join(parts[:min(2, len(parts))], "/"))
	}
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		if rank(paths[0]) < 0 {
			t.Errorf("%s is not in the table", paths[0])
			continue
		}
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) && rank(imported) > rank(paths[0]) {
				t.Errorf("%s imports %s, which is below it", paths[0], imported)
			}
		}
	}
}
