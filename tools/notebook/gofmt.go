package notebook

import (
	"go/format"
	"strings"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/locale"
)

// gofmt formats a cell. go/format takes declarations or statements but not a
// mixture, so each run of either is formatted apart.
func gofmt(source string) (string, error) {
	var tidy strings.Builder
	for _, run := range program.Runs(source) {
		code := strings.TrimSpace(run)
		formatted, err := format.Source([]byte(code))
		if err != nil {
			return "", locale.F("The code has a syntax error, so it cannot be formatted yet.", "代码有语法错误，暂时无法格式化。")
		}
		if lead, _, _ := strings.Cut(run, code); strings.Contains(lead, "\n") {
			tidy.WriteByte('\n')
		}
		tidy.WriteString(strings.TrimSpace(string(formatted)) + "\n")
	}
	return strings.TrimSpace(tidy.String()), nil
}
