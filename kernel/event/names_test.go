package event

import (
	"reflect"
	"testing"

	"github.com/labbook/labbook/kernel/locale"
)

func TestIn(t *testing.T) {
	named := func(name string, chinese *Names) Event {
		panel := Figure{Title: "setosa", X: Axis{Label: name}, Layers: []Layer{{Name: name}, {Name: "other"}}}
		return Event{Figure: &Figure{Panels: []Figure{panel}}, Table: &Table{Header: []string{name}, Rows: [][]string{{name, "1"}}}, Chinese: chinese}
	}
	names := &Names{"setosa": "山鸢尾"}
	e := named("setosa", names)
	if got := e.In(locale.Chinese).In(locale.Chinese); !reflect.DeepEqual(got, named("山鸢尾 setosa", names)) {
		t.Errorf("in Chinese: %+v %+v", got.Figure, got.Table)
	}
	if got := e.In(locale.Chinese).OnPaper(locale.Chinese); !reflect.DeepEqual(got, named("山鸢尾", names)) {
		t.Errorf("on paper: %+v %+v", got.Figure, got.Table)
	}
	if got := e.In(locale.English); !reflect.DeepEqual(got, named("setosa", names)) {
		t.Errorf("in English: %+v %+v", got.Figure, got.Table)
	}
}
