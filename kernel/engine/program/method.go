package program

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/labbook/labbook/kernel/locale"
)

// The methods that libraries look for at run time.
var (
	soughtByJSON = []string{"IsZero", "MarshalJSON", "UnmarshalJSON", "MarshalText", "UnmarshalText"}
	sought       = append([]string{"String", "GoString", "Format", "Error", "Unwrap", "Is", "As"}, soughtByJSON...)
)

// soughtByLibraries includes the methods for which lab.Show shows a value as a matrix.
func (s *symbol) soughtByLibraries() bool {
	return slices.Contains(sought, s.name) || slices.Contains([]string{"Dims", "At", "T"}, s.name)
}

// late reports whether s is a method from a later cell than its type.
func (s *symbol) late() bool { return s.kind == methodSymbol && s.receiver.unit != s.unit }

// redeclares reports whether the cell declares an earlier method again.
func (t *translation) redeclares(method *symbol) bool {
	return slices.ContainsFunc(t.decls.Decls, func(d ast.Decl) bool {
		f, ok := d.(*ast.FuncDecl)
		if !ok || f.Recv == nil || f.Name.Name != method.name {
			return false
		}
		name := receiverName(f)
		return t.own[name] == nil && t.p.lookup(t.u.Cell, name) == method.receiver
	})
}

func receiverName(f *ast.FuncDecl) string {
	for _, field := range f.Recv.List {
		for n := range ast.Preorder(field.Type) {
			if id, ok := n.(*ast.Ident); ok {
				return id.Name
			}
		}
	}
	return ""
}

func (t *translation) declareMethod(f *ast.FuncDecl, d *decl) {
	ps := t.declPass
	signature := ps.info.Defs[f.Name].(*types.Func).Signature()
	base := types.Unalias(signature.Recv().Type())
	if pointer, ok := base.(*types.Pointer); ok {
		base = types.Unalias(pointer.Elem())
	}
	m := t.newSymbol(f.Name.Name, methodSymbol, d)
	m.receiver = ps.symbolOf(typeName(base))
	m.forward = ps.forwardOf(signature)
	m.recovery = t.recoveryOf(f, signature)
	if m.receiver.unit == t.u {
		return
	}
	full := m.receiver.name + "." + m.name
	for _, old := range t.p.methodsAt(m.receiver, t.u.Index) {
		if old.name != m.name {
			continue
		}
		if t.u.hides(full) && (!old.unit.Sealed || !old.unit.hides(full)) {
			t.problemAt(f.Name.Pos(), locale.F("method %s belongs to cell %s and cannot be replaced in this answer",
				"方法 %s 属于单元格 %s，不能在本问题的答案中替换", full, old.unit.mention()))
		}
		if spell(old.forward.receiver) != spell(m.forward.receiver) || spell(old.forward.signature) != spell(m.forward.signature) {
			t.problemAt(f.Name.Pos(), locale.F(
				"method %s was declared in cell %s with another signature: keep that one, or declare type %s again",
				"方法 %s 已在单元格 %s 中声明，且签名不同：请沿用原签名，或重新声明类型 %s", full, old.unit.mention(), m.receiver.name))
		}
		if slices.ContainsFunc([]*recovery{old.recovery, m.recovery}, func(r *recovery) bool { return r != nil && !r.copyable }) {
			t.problemAt(f.Name.Pos(), locale.F("method %s calls recover and has named results or labels, so it cannot be replaced: change it in cell %s",
				"方法 %s 调用了 recover，又带有具名返回值或标签，因此不能替换：请直接在单元格 %s 中修改它", full, old.unit.mention()))
		}
		m.replaces, m.revises = old, true
		return
	}
	t.guardPromoted(f, m)
	if slices.Contains(soughtByJSON, m.name) && t.p.firstJSON(m) != nil {
		t.problemAt(f.Name.Pos(), locale.F("method %s would change what package json does in cell %s: declare it in cell %s, with its type",
			"方法 %s 会改变 json 包在单元格 %s 中的行为：请把它写到单元格 %s 里，与它的类型放在一起", full, t.p.firstJSON(m).mention(), m.receiver.unit.mention()))
	}
}

// firstJSON returns the first cell that may hand a value of a method's type to package json.
func (p *Program) firstJSON(m *symbol) *Unit {
	used := false
	for _, u := range p.units[m.receiver.unit.Index:] {
		used = used || m.usedBy(u)
		if u.OK() && u.reach.lab&usesJSON != 0 && (m.usedBy(u) || used && len(u.reach.opaque) > 0) {
			return u
		}
	}
	return nil
}

// replaced returns the cells whose methods u declares again.
func (u *Unit) replaced() (units []*Unit) {
	for _, s := range u.symbols {
		if s.replaces != nil {
			units = append(units, s.replaces.unit)
		}
	}
	return units
}

// AddsMethods reports whether the cell declares a method of an earlier cell's type.
func (u *Unit) AddsMethods() bool { return slices.ContainsFunc(u.symbols, (*symbol).late) }

// Disturbs reports whether u could go wrong in an interpreter that has loaded another cell, because that
// gives an earlier type a method and does not stand above u. It may be from an earlier state of the notebook.
func (p *Program) Disturbs(loaded, u *Unit) bool {
	noticed := slices.ContainsFunc(loaded.symbols, func(m *symbol) bool {
		return m.late() && (m.revises || p.asserts || m.soughtByLibraries()) && (len(u.reach.opaque) > 0 ||
			slices.ContainsFunc(u.reach.types, func(typ *symbol) bool { return typ.stable() == m.receiver.stable() }))
	})
	return noticed && !slices.ContainsFunc(p.units[:u.Index+1], func(above *Unit) bool { return above.Hash == loaded.Hash })
}
