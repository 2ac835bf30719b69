package program

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
)

// Layers is a program as two packages, so that the cells above an edit are compiled once and not at every keystroke.
// Go inlines across packages, so the code is as fast.
type Layers struct {
	Base string // the cells above the edit
	Top  string // the rest, and Table. It needs a dot import of Base
}

// Layers returns Source in two parts, the second from the cell with the given index on.
// It fails if either part would be empty, or if the program could mean anything else in two packages than in one.
func (p *Program) Layers(run []*Unit, from int) (l Layers, ok bool) {
	units := p.Code(run, nil)
	cut := slices.IndexFunc(units, func(u *Unit) bool { return u.Index >= from })
	base, top := newCompilerPrinter(units, run), newCompilerPrinter(units, run)
	if cut <= 0 || !base.timelineOf(units).isEmpty() || base.dated {
		return l, false
	}
	ok = true
	base.name = exportedName
	top.name = func(s *symbol) string {
		switch {
		case s.kind == methodSymbol:
			ok = ok && s.receiver.unit.Index >= from // a method must be in its type's package
		case s.unit.Index < from:
			ok = ok && token.IsExported(exportedName(s))
			return exportedName(s)
		}
		return s.stable()
	}
	const baseList = "Base" + mark
	base.entries(units[:cut], run, timeline{}, isStateful(units), baseList)
	top.entries(units[cut:], run, timeline{}, isStateful(units), entryList)
	top.table(base.mayBeConcurrent(units) || top.mayBeConcurrent(units), baseList, entryList)
	l = Layers{base.file(), top.file()}
	return l, ok && !l.shareMembers()
}

// exportedName renames all but types and methods, whose names a cell can see.
func exportedName(s *symbol) string {
	if name := s.stable(); s.kind == typeSymbol || s.kind == methodSymbol || name == "_" || token.IsExported(name) {
		return name
	}
	return "X" + mark + s.stable()
}

// shareMembers reports whether Top may mean one of Base's lower-case fields or methods, which in another package it cannot.
func (l Layers) shareMembers() bool {
	base, baseErr := membersOf(l.Base)
	top, topErr := membersOf(l.Top)
	if baseErr != nil || topErr != nil {
		return true
	}
	for name := range base.declared {
		if top.declared[name] || top.used[name] {
			return true
		}
	}
	return base.hidesFields && top.listsFields
}

// members are the fields and methods of a file that are not exported.
type members struct {
	declared, used map[string]bool
	hidesFields    bool // some are fields
	listsFields    bool // a literal may give the fields of another package's struct in order, with no names
}

func membersOf(source string) (members, error) {
	m := members{declared: map[string]bool{}, used: map[string]bool{}}
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return m, err
	}
	declare := func(names ...*ast.Ident) (some bool) {
		for _, name := range names {
			if !name.IsExported() {
				m.declared[name.Name], some = true, true
			}
		}
		return some
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ValueSpec:
			return n.Names[0].Name != entryList
		case *ast.StructType:
			for _, field := range n.Fields.List {
				m.hidesFields = declare(fieldNames(field)...) || m.hidesFields
			}
		case *ast.InterfaceType:
			for _, method := range n.Methods.List {
				declare(method.Names...)
			}
		case *ast.FuncDecl:
			if n.Recv != nil {
				declare(n.Name)
			}
		case *ast.SelectorExpr:
			m.used[n.Sel.Name] = true
		case *ast.CompositeLit:
			m.noteLiteral(n)
		}
		return true
	})
	return m, nil
}

func (m *members) noteLiteral(literal *ast.CompositeLit) {
	_, isList := literal.Type.(*ast.ArrayType)
	for _, element := range literal.Elts {
		if pair, keyed := element.(*ast.KeyValueExpr); !keyed {
			m.listsFields = m.listsFields || !isList
		} else if key, ok := pair.Key.(*ast.Ident); ok {
			m.used[key.Name] = true
		}
	}
}

// fieldNames errs on the side of too many: for an embedded field, it is every name in the type.
func fieldNames(field *ast.Field) []*ast.Ident {
	names := field.Names
	if names == nil {
		for n := range ast.Preorder(field.Type) {
			if name, ok := n.(*ast.Ident); ok {
				names = append(names, name)
			}
		}
	}
	return names
}
