package program

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
)

// translation is the work on one cell.
type translation struct {
	p   *Program
	u   *Unit
	src string
	layout

	fset                       *token.FileSet
	imports, decls, statements *ast.File
	wrapper                    *ast.FuncDecl // the function in which the statements are checked
	body                       *ast.BlockStmt
	shown                      ast.Expr   // the last statement, if it is a bare expression
	written                    []ast.Stmt // the statements, before any is moved
	steps                      []*step
	measured                   []*measured

	functions map[string][]*ast.FuncDecl // made by functionsNamed
	usesOf    map[usesKey]uses

	own     map[string]*symbol // what the cell declares at package level, imports included
	hoisted map[string]*symbol // the variables that its statements declare
	declOf  map[ast.Decl]*decl
	inits   []*symbol
	main    *symbol // if it is to be called

	statementPass, declPass *pass
	problems                []problem
	lenient                 bool // go on after problems, to learn what can be learned of a cell half typed
}

func newTranslation(p *Program, u *Unit) *translation {
	return &translation{
		p: p, u: u, src: u.Source + "\n", fset: token.NewFileSet(),
		own: map[string]*symbol{}, hoisted: map[string]*symbol{}, declOf: map[ast.Decl]*decl{}, usesOf: map[usesKey]uses{},
	}
}

// translate goes through the stages until one finds a problem.
func (t *translation) translate() {
	if len(t.u.Source) > maxSource {
		t.problem(0, locale.F("the cell is larger than %d KB: split it, or read the data from a file",
			"单元格超过了 %d KB：请把它拆开，或改从文件读取数据", maxSource>>10))
		return
	}
	if t.u.TooHard {
		t.problem(0, locale.F("the constants or types here are too large to check", "这里的常量或类型过于庞大，无法检查"))
		return
	}
	// A fault of ours, or of go/types, must not end a notebook or a class's marking.
	defer func() {
		if fault := recover(); fault != nil {
			t.problem(0, locale.F(internalError+"%v", "内部错误：%v", fault))
		}
	}()
	for _, stage := range []func(){t.split, t.parse, t.declare, t.check, t.emit} {
		if stage(); len(t.problems) > 0 {
			return
		}
	}
}

func (t *translation) newSymbol(name string, kind symbolKind, d *decl) *symbol {
	s := &symbol{name: name, kind: kind, unit: t.u, decl: d, generation: t.p.generations[name]}
	for _, other := range t.u.symbols {
		if other.name == name && other.kind != methodSymbol {
			s.generation++ // a second init
		}
	}
	if d != nil {
		d.symbols = append(d.symbols, s)
	}
	t.u.symbols = append(t.u.symbols, s)
	return s
}

func (t *translation) newDecl() *decl {
	d := &decl{unit: t.u, order: len(t.u.decls)}
	t.u.decls = append(t.u.decls, d)
	return d
}

// declare makes a symbol for each package-level name in the cell.
func (t *translation) declare() {
	for _, spec := range t.imports.Imports {
		t.declareImport(spec)
	}
	var main *symbol
	for _, node := range t.decls.Decls {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Body == nil {
				t.problemAt(node.Name.Pos(), explain("missing function body"))
			}
			d := t.newDecl()
			t.declOf[node] = d
			if node.Recv != nil || node.Name.Name == "_" {
				continue
			}
			s := t.newSymbol(node.Name.Name, funcSymbol, d)
			if s.name == "init" {
				t.inits = append(t.inits, s)
				continue
			}
			t.ownName(node.Name, s)
			if s.name == "main" {
				main = s
			}
		case *ast.GenDecl:
			t.declareGroup(node)
		}
	}
	if main != nil && !mentions(t.body, "main") {
		t.main = main
	}
}

func (t *translation) declareGroup(node *ast.GenDecl) {
	var d *decl
	if node.Tok != token.VAR {
		d = t.newDecl()
		t.declOf[node] = d
	}
	for _, spec := range node.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			if spec.Name.Name != "_" {
				t.ownName(spec.Name, t.newSymbol(spec.Name.Name, typeSymbol, d))
			}
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				switch {
				case name.Name == "_":
				case node.Tok == token.VAR:
					t.ownName(name, t.newSymbol(name.Name, varSymbol, t.newDecl()))
				default:
					t.ownName(name, t.newSymbol(name.Name, constSymbol, d))
				}
			}
		}
	}
}

func (t *translation) ownName(name *ast.Ident, s *symbol) {
	if t.own[s.name] != nil {
		t.problemAt(name.Pos(), explain(s.name+" redeclared in this block"))
	}
	t.own[s.name] = s
}

func (t *translation) declareImport(spec *ast.ImportSpec) {
	path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	if !mayImport(t.u.Cell, path) {
		t.problemAt(spec.Path.Pos(), t.notAllowed(path))
		return
	}
	name := ast.NewIdent(library().packages[path].Name())
	name.NamePos = spec.Pos()
	if spec.Name != nil {
		name = spec.Name
	}
	switch name.Name {
	case "_":
	case ".":
		t.problemAt(spec.Pos(), locale.F("dot imports are not allowed in cells: write the package's name",
			"单元格中不允许使用点导入：请写出包名"))
	default:
		s := t.newSymbol(name.Name, importSymbol, nil)
		s.path = path
		t.ownName(name, s)
	}
}

func (t *translation) notAllowed(path string) locale.Text {
	names := strings.Join(implicitNames(t.u.Cell), ", ")
	return locale.F("package %s is not allowed in cells, which may use %s; files are reached through lab",
		"单元格中不允许使用 %s 包。可用的包有 %s；读写文件请用 lab 包", path, names)
}

func mentions(n ast.Node, name string) bool {
	for n := range ast.Preorder(n) {
		if id, ok := n.(*ast.Ident); ok && id.Name == name {
			return true
		}
	}
	return false
}
