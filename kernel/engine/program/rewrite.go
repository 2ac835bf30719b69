package program

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
)

// rewriter goes over the code of one declaration. It opens up top-level
// names, sends printing and randomness through kernel/guest/cellenv, and notes what
// the code does to shared variables.
type rewriter struct {
	editor
	*pass
	unnoted map[int][]*ast.CallExpr  // by line; made by sharesLine
	lines   map[*ast.CallExpr]string // the row or column that each call of At or Set in the latest loop keeps to
	decl    *decl
	// onlyLooked is the parameters of the function in hand, for as long as it has only looked at them.
	onlyLooked map[types.Object]bool
	depth      int  // how many functions enclose the node in hand
	loops      bool // there is a loop outside all functions
	defers     bool // there is a defer statement outside all functions
}

func (t *translation) newRewriter(ps *pass, d *decl) *rewriter {
	d.writes, d.selects, d.promotes = map[*symbol]bool{}, map[string]bool{}, map[string]bool{}
	return &rewriter{editor: editor{t, map[int]*edit{}}, pass: ps, decl: d}
}

func (r *rewriter) walk(root ast.Node) {
	ast.PreorderStack(root, nil, func(n ast.Node, stack []ast.Node) bool {
		r.t.u.Varies = r.t.u.Varies || varies(r.info, n)
		switch n := n.(type) {
		case *ast.FuncLit:
			r.depth++
			r.walk(n.Type)
			r.walk(n.Body)
			r.depth--
			return false
		case *ast.Ident:
			r.ident(n, stack)
		case *ast.SelectorExpr:
			r.guardLibraryAlias(n, stack)
			return r.selector(n, stack)
		case *ast.CallExpr:
			r.settleConversion(n)
			r.noteShapes(n)
			r.noteBuiltin(n)
			r.noteIndex(n)
		case *ast.AssignStmt:
			r.assigns(n.Lhs...)
			r.speedExtreme(n, stack)
			if n.Tok == token.MUL_ASSIGN {
				return r.roundScaling(n)
			}
		case *ast.IncDecStmt:
			r.assigns(n.X)
		case *ast.RangeStmt:
			r.assigns(n.Key, n.Value)
			r.loop(n, n.Body, stack)
		case *ast.ForStmt:
			r.loop(n, n.Body, stack)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				r.escape(n.X)
			}
		case *ast.BinaryExpr:
			r.roundProduct(n, stack)
		case *ast.TypeAssertExpr:
			return r.assertion(n)
		case *ast.TypeSwitchStmt:
			return r.typeSwitch(n)
		case *ast.GoStmt:
			r.t.u.startsGoroutines = true
		case *ast.DeferStmt:
			r.defers = r.defers || r.depth == 0
		case *ast.ReturnStmt:
			if r.depth == 0 {
				r.t.problemAt(n.Pos(), locale.F("return is outside any function", "return 不在任何函数之内"))
			}
		}
		return true
	})
}

func (r *rewriter) loop(loop ast.Stmt, body *ast.BlockStmt, stack []ast.Node) {
	r.joinRounds(loop, body, stack)
	r.findLines(loop, body, stack)
	r.loops = r.loops || r.depth == 0
}

func (r *rewriter) objectOf(id *ast.Ident) types.Object {
	if obj := r.info.Uses[id]; obj != nil {
		return obj
	}
	return r.info.Defs[id]
}

func (r *rewriter) ident(id *ast.Ident, stack []ast.Node) {
	obj := r.objectOf(id)
	r.noteInstance(id)
	if s := r.symbolOf(obj); s != nil {
		r.replace(r.t.spanOf(id), text{{symbol: s}})
		if s.kind == varSymbol && r.depth > 0 {
			r.t.u.escapes = append(r.t.u.escapes, s)
		}
		if s.kind == varSymbol && !s.flat && !r.onlyLooks(id, stack) {
			r.decl.writes[s] = true
		}
		return
	}
	if r.onlyLooked[obj] && r.info.Uses[id] != nil && (r.depth > 1 || !r.onlyLooks(id, stack)) {
		delete(r.onlyLooked, obj)
	}
	if _, builtin := obj.(*types.Builtin); builtin && (id.Name == "print" || id.Name == "println") {
		r.replace(r.t.spanOf(id), text{{pkg: cellenvPath}, {code: ".BuiltinP" + id.Name[1:]}})
	}
	if obj != nil && obj.Pkg() != nil && obj.Pkg() != r.pkg {
		r.guard(id, obj)
	}
}

func (r *rewriter) selector(sel *ast.SelectorExpr, stack []ast.Node) (descend bool) {
	x, _ := sel.X.(*ast.Ident)
	name, isPackage := r.info.Uses[x].(*types.PkgName)
	if !isPackage {
		if selection := r.info.Selections[sel]; selection != nil && len(selection.Index()) > 1 {
			r.decl.promotes[sel.Sel.Name] = true
		}
		if method, ok := r.info.Uses[sel.Sel].(*types.Func); ok {
			r.decl.selects[method.Name()] = true
			if r.takesAddress(sel) {
				r.escape(sel.X)
			}
		}
		return true
	}
	obj := r.info.Uses[sel.Sel]
	r.guard(sel.Sel, obj)
	r.noteInstance(sel.Sel)
	path, member := name.Imported().Path(), sel.Sel.Name
	_, isFunc := obj.(*types.Func)
	var with text
	switch {
	case path == "fmt" && strings.HasPrefix(member, "Print"):
		with = standIn(member)
	case isPrinting(path, member):
		with = printing(member, text{{pkg: path}, {code: "." + member}})
	case path == "time" && member == "AfterFunc":
		r.t.u.startsGoroutines = true
		with = slices.Concat(text{{pkg: cellenvPath}, {code: ".Tracked("}}.onlyFor(engines), text{{pkg: path}, {code: "." + member}}, code(")").onlyFor(engines))
	case path == "math" && slices.Contains(scalarFunctions, member):
		with = append(text{{pkg: path, member: member, when: uncompiled}, {pkg: scalarPath, when: compiled}}, piece{code: "." + member})
	case path == "math/rand/v2" && member == "N":
		with = text{{pkg: cellenvPath}, {code: ".N"}}
	case path == "math/rand/v2" && isFunc && !strings.HasPrefix(member, "New"):
		with = text{{pkg: cellenvPath}, {code: ".Rand." + member}}
	case path == "math/rand" && isFunc && !strings.HasPrefix(member, "New"):
		with = text{{pkg: cellenvPath}, {code: ".OldRand." + member}}
	default:
		qualifier := piece{pkg: path, member: member}
		switch path {
		case labPath:
			r.decl.lab |= labUses[member]
			_, parent, _ := r.outermostPart(sel, stack)
			r.noteFiles(sel, parent)
			qualifier.file = r.fileOf(sel, parent)
		case "encoding/json":
			r.decl.lab |= usesJSON
		}
		r.replace(r.t.spanOf(x), text{qualifier})
		return false
	}
	r.replace(r.t.spanOf(sel), with)
	return false
}

// standIn is one of fmt's Print functions for readers, and its stand-in from kernel/guest/cellenv for engines.
func standIn(member string) text {
	from := func(path string) text { return text{{pkg: path}, {code: "." + member}} }
	return printing(member, append(from("fmt").onlyFor(readers), from(cellenvPath).onlyFor(engines)...))
}

// noteInstance notes a type argument that is one of the cells' types: Go names that by the path of its package.
func (r *rewriter) noteInstance(id *ast.Ident) {
	for argument := range r.info.Instances[id].TypeArgs.Types() {
		r.guardDigits(id, argument)
	}
	if f, ok := r.info.Uses[id].(*types.Func); ok && f.Pkg() != r.pkg && !strings.Contains(f.Signature().Results().String(), "iter.") {
		return // the library's other generic functions return no generic type
	}
	if instance, ok := r.info.Instances[id]; ok {
		for argument := range instance.TypeArgs.Types() {
			r.t.u.instantiates = r.t.u.instantiates || strings.Contains(argument.String(), "main.")
		}
	}
}

func (r *rewriter) variable(e ast.Expr) *symbol {
	if id, ok := ast.Unparen(e).(*ast.Ident); ok {
		if s := r.symbolOf(r.objectOf(id)); s != nil && s.kind == varSymbol {
			return s
		}
	}
	return nil
}

// guard refuses the few ways in which an allowed package leads outside the cell.
func (r *rewriter) guard(id *ast.Ident, obj types.Object) {
	path := obj.Pkg().Path()
	leadsOut := offLimits(path) || path == "time" && obj.Name() == "LoadLocation"
	if name := typeName(obj.Type()); name != nil && name.Pkg() != nil {
		leadsOut = leadsOut || offLimits(name.Pkg().Path())
	}
	switch {
	case leadsOut:
		r.t.problemAt(id.Pos(), locale.F("%s.%s is not allowed in cells", "单元格中不允许使用 %s.%s", obj.Pkg().Name(), obj.Name()))
	case path == "fmt" && obj.Parent() != nil && slices.Contains([]string{"Scan", "Scanf", "Scanln"}, obj.Name()):
		r.t.problemAt(id.Pos(), locale.F("cells cannot read the keyboard with fmt.%s: put the value in a variable",
			"单元格不能用 fmt.%s 读取键盘输入：请把数值写在变量里", obj.Name()))
	}
}

func offLimits(path string) bool {
	return slices.Contains([]string{"reflect", "unsafe", "os", "syscall", "net", "runtime"}, path)
}
