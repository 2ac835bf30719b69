package program

import (
	"strings"
	"testing"
)

func TestOnlyFunctionsThatCanRunAreBuilt(t *testing.T) {
	p := New()
	p.Add(Cell{ID: "a", Source: `
		type T int
		func (T) String() string { return byMethod() }
		func byMethod() string { return "" }
		func byValue() {}
		func called() (T, func()) { return 0, byValue }
		func idle() { byIdle(); idle() }
		func byIdle() { _ = regexp.MustCompile("") }`})
	p.Add(Cell{ID: "b", Source: "func own() {}\ncalled()"})
	source := p.Source(p.Units()[1:]).Text
	for name, wanted := range map[string]bool{"byMethod": true, "byValue": true, "called": true, "own": true, "idle": false, "byIdle": false} {
		if strings.Contains(source, "func "+name+"(") != wanted || strings.Contains(source, `"`+name+`"`) && !wanted {
			t.Errorf("%s should be built: %v", name, wanted)
		}
	}
	if strings.Contains(source, "regexp") {
		t.Error("an unused function's package is imported")
	}
}
