package program

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/labbook/labbook/kernel/locale"
)

// A method from a later cell can change what a selector means for a struct that embeds other types: it
// may hide a promoted member, or make one ambiguous. One program cannot have both meanings.

// embedding is a struct type with embedded fields.
type embedding struct {
	owner    *symbol         // nil if it is local or has no name
	embedded []*symbol       // the cells' types in it, at any depth
	members  map[string]bool // the fields and methods of all that it embeds, when it was declared
}

// noteEmbeddings records the cell's structs that embed anything.
func (t *translation) noteEmbeddings() {
	named := map[types.Type]bool{}
	for _, s := range t.u.symbols {
		if obj := t.declPass.pkg.Scope().Lookup(s.name); obj != nil && s.kind == typeSymbol {
			named[obj.Type().Underlying()] = true
			t.noteEmbedding(t.declPass, s, obj.Type())
		}
	}
	unnamed := func(ps *pass, root ast.Node) {
		for n := range ast.Preorder(root) {
			if n, ok := n.(*ast.StructType); ok && ps.info.TypeOf(n) != nil && !named[ps.info.TypeOf(n)] {
				t.noteEmbedding(ps, nil, ps.info.TypeOf(n))
			}
		}
	}
	unnamed(t.declPass, t.decls)
	unnamed(t.statementPass, t.body)
}

func (t *translation) noteEmbedding(ps *pass, owner *symbol, typ types.Type) {
	e := embedding{owner: owner, members: map[string]bool{}}
	queue := []types.Type{typ}
	for i := 0; i < len(queue); i++ {
		fields, _ := queue[i].Underlying().(*types.Struct)
		for j := 0; fields != nil && j < fields.NumFields(); j++ {
			field := fields.Field(j)
			e.members[field.Name()] = e.members[field.Name()] || i > 0
			inner := types.Unalias(field.Type())
			if pointer, ok := inner.(*types.Pointer); ok {
				inner = types.Unalias(pointer.Elem())
			}
			if !field.Embedded() || slices.Contains(queue, inner) {
				continue
			}
			queue = append(queue, inner)
			if name := typeName(inner); name != nil && ps.symbolOf(name) != nil {
				e.embedded = append(e.embedded, ps.symbolOf(name))
			}
			if !types.IsInterface(inner) {
				inner = types.NewPointer(inner)
			}
			for method := range types.NewMethodSet(inner).Methods() {
				e.members[method.Obj().Name()] = true
			}
		}
	}
	if len(queue) > 1 {
		t.u.embeddings = append(t.u.embeddings, e)
	}
}

// guardPromoted refuses a new method of an earlier cell's type if it changes a selector of a struct that is already in use.
func (t *translation) guardPromoted(f *ast.FuncDecl, m *symbol) {
	has := func(typ *symbol) bool {
		return typ != nil && slices.ContainsFunc(t.p.methods[typ], func(other *symbol) bool { return other.name == m.name })
	}
	// Two methods of this cell may be ambiguous together.
	gains := func(typ *symbol) bool {
		return slices.ContainsFunc(t.u.symbols, func(s *symbol) bool { return s != m && s.receiver == typ && s.name == m.name })
	}
	for _, declarer := range t.p.units[m.receiver.unit.Index:] {
		for _, e := range declarer.embeddings {
			hides := e.owner == m.receiver
			competes := slices.Contains(e.embedded, m.receiver) && !has(e.owner)
			if !hides && !competes || !e.members[m.name] && !slices.ContainsFunc(e.embedded, has) && !slices.ContainsFunc(e.embedded, gains) {
				continue
			}
			m.revises = true
			if user := t.p.firstUser(declarer, e.owner, m.name); user != nil {
				t.problemAt(f.Name.Pos(), locale.F(
					"method %s.%s would change what %s means in a struct with embedded fields, which cell %s already uses: declare the method in cell %s, with its type",
					"方法 %s.%s 会改变 %s 在含内嵌字段的结构体中的含义，而单元格 %s 已经用到了该结构体：请把这个方法写到单元格 %s 里，与它的类型放在一起",
					m.receiver.name, m.name, m.name, user.mention(), m.receiver.unit.mention()))
				return
			}
		}
	}
}

// firstUser returns the first cell that could notice what the named member of a struct type is. One with no name is taken to be used.
func (p *Program) firstUser(declarer *Unit, typ *symbol, member string) *Unit {
	if typ == nil {
		return declarer
	}
	for _, u := range p.units[declarer.Index:] {
		if u.OK() && (slices.Contains(u.reach.types, typ) || slices.ContainsFunc(u.decls, func(d *decl) bool {
			return d.promotes[member] || slices.Contains(slices.Collect(d.body.symbols()), typ)
		})) {
			return u
		}
	}
	return nil
}
