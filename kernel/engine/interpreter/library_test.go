package interpreter_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/engine/interpreter/evaluator"
	"github.com/labbook/labbook/kernel/engine/program"
)

// Every function, variable, field and method that a cell can name must be refused
// or else link. All of lab and record must link: if not, run go generate.
func TestLibraryLinks(t *testing.T) {
	e, linked := evaluator.New(func(bool) {}), 0
	members := func(before string) []program.Completion {
		return program.New().Complete(program.Cell{ID: "c", Source: before, Check: true}, len(before)).Items
	}
	for _, importPath := range program.Packages() {
		name := path.Base(strings.TrimSuffix(importPath, "/v2"))
		prefix := "import \"" + importPath + "\"\n"
		var uses []string
		for _, member := range members(prefix + name + ".") {
			qualified := name + "." + member.Name
			if member.Kind != "type" {
				uses = append(uses, "_ = "+qualified)
				continue
			}
			for _, m := range members(prefix + "var v " + qualified + "\nv.") {
				uses = append(uses, "_ = func(v "+qualified+") { _ = v."+m.Name+" }")
			}
		}
		for _, use := range uses {
			u := program.New().Add(program.Cell{ID: "c", Source: prefix + use, Check: true})
			if !u.OK() { // it is generic, withheld from cells, or too large a constant
				continue
			}
			source, refusal := lower(t, u)
			if refusal == nil {
				linked++
				if err := e.Load(source); err != nil {
					t.Fatalf("%s: %v", use, err)
				}
			} else if slices.Contains([]string{"lab", "record"}, name) {
				t.Errorf("%s: %s", use, refusal.Message.EN)
			}
		}
	}
	if linked < 1500 {
		t.Errorf("only %d members of the library were linked", linked)
	}
}
