package event

import (
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
)

// Names translates the names of a built-in table.
type Names map[string]string

// In returns the event as a reader of lang sees it. A name that has a Chinese
// one keeps its own beside it, since that is the one to type in code.
func (e Event) In(lang locale.Lang) Event {
	if lang != locale.Chinese || e.Chinese == nil {
		return e
	}
	return e.renamed(func(s string) string {
		if zh, ok := (*e.Chinese)[s]; ok {
			return zh + " " + s
		}
		return s
	})
}

// OnPaper returns the event as In does, but for a reader who types no code and so needs only the Chinese names.
func (e Event) OnPaper(lang locale.Lang) Event {
	if lang != locale.Chinese || e.Chinese == nil {
		return e
	}
	return e.In(lang).renamed(func(s string) string {
		if zh, own, _ := strings.Cut(s, " "); zh != "" && (*e.Chinese)[own] == zh {
			return zh
		}
		return s
	})
}

func (e Event) renamed(name func(string) string) Event {
	if e.Figure != nil {
		e.Figure = new(e.Figure.renamed(name))
	}
	if e.Table != nil {
		t := *e.Table
		t.Header = mapped(t.Header, name)
		t.Rows = mapped(t.Rows, func(row []string) []string { return mapped(row, name) })
		e.Table = &t
	}
	return e
}

func (f Figure) renamed(name func(string) string) Figure {
	f.X.Label, f.Y.Label = name(f.X.Label), name(f.Y.Label)
	f.Layers = mapped(f.Layers, func(l Layer) Layer {
		l.Name = name(l.Name)
		return l
	})
	f.Panels = mapped(f.Panels, func(panel Figure) Figure { return panel.renamed(name) })
	return f
}

func mapped[T any](items []T, change func(T) T) []T {
	items = slices.Clone(items)
	for i, item := range items {
		items[i] = change(item)
	}
	return items
}
