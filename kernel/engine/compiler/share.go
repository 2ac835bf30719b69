package compiler

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/guest/asof"
)

// The programs of a class differ in the answers, but most of their code is the
// checks. So the statements of a cell that many programs have are compiled once,
// as a package with one function, to which each program passes its own functions.
// The package has no variables, so nothing passes from one program to another.

const (
	minSharers    = 3   // with fewer, another run of the compiler costs more than it saves
	minSharedSize = 200 // in bytes, likewise
)

// share returns each source with calls in place of the statements that it has in
// common with others, and the keys of the packages that it has compiled from those.
func (b Builder) share(ctx context.Context, sources []string) (reduced, keys []string) {
	if len(sources) < minSharers {
		return sources, nil
	}
	files := make([]*outline, len(sources))
	var wg sync.WaitGroup
	for i, source := range sources {
		wg.Go(func() { files[i] = outlineOf(source) })
	}
	wg.Wait()
	sharers := map[string]int{}
	for _, f := range files {
		for _, cell := range f.cells {
			sharers[cell.source]++
		}
	}
	errs := map[string]*error{}
	for source, n := range sharers {
		if err := new(error); n >= minSharers {
			errs[source] = err
			wg.Go(func() { *err = b.compile(ctx, digest(source), source) })
		}
	}
	wg.Wait()
	// What the compiler refuses stays in its programs, which then report it.
	maps.DeleteFunc(errs, func(_ string, err *error) bool { return *err != nil })
	for _, f := range files {
		reduced = append(reduced, f.without(slices.DeleteFunc(f.cells, func(cell movable) bool { return errs[cell.source] == nil })))
	}
	for source := range errs {
		keys = append(keys, digest(source))
	}
	return reduced, keys
}

// An outline is a program's source, and the cells that could move out of it.
type outline struct {
	source string
	fset   *token.FileSet
	file   *ast.File
	cells  []movable
}

// A movable is a cell's statements as a package of their own.
type movable struct {
	body      *ast.BlockStmt
	source    string
	arguments []string
}

func outlineOf(source string) *outline {
	o := &outline{source: source, fset: token.NewFileSet()}
	var err error
	if o.file, err = parser.ParseFile(o.fset, "", source, parser.SkipObjectResolution); err != nil {
		return o
	}
	declared := map[string]*ast.FuncType{} // nil for all but functions
	var entries []*ast.BlockStmt
	ast.Inspect(o.file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Recv == nil {
				declared[n.Name.Name] = n.Type
			}
			if strings.HasPrefix(n.Name.Name, program.EntryPrefix) && len(o.text(n.Body)) >= minSharedSize {
				entries = append(entries, n.Body)
			}
			return false
		case *ast.TypeSpec:
			declared[n.Name.Name] = nil
		case *ast.ValueSpec:
			for _, name := range n.Names {
				declared[name.Name] = nil
			}
		}
		return true
	})
	delete(declared, "_")
	for _, body := range entries {
		if cell, ok := o.move(body, declared); ok {
			o.cells = append(o.cells, cell)
		}
	}
	return o
}

// move fails unless all that body may use of the program is functions, whose
// types mean the same in another package.
func (o *outline) move(body *ast.BlockStmt, declared map[string]*ast.FuncType) (cell movable, ok bool) {
	used := namesIn(body)
	var parameters []string
	for _, name := range slices.Sorted(maps.Keys(used)) {
		f, own := declared[name]
		if !own {
			continue
		} else if f == nil || f.TypeParams != nil {
			return cell, false
		}
		// The names of the parameters are left out, since each student has their own.
		var lists [2][]string
		for i, list := range []*ast.FieldList{f.Params, f.Results} {
			if list == nil {
				continue
			}
			for _, field := range list.List {
				text := o.text(field.Type)
				for part := range namesIn(field.Type) {
					if _, own := declared[part]; own || part == "any" {
						return cell, false
					}
					used[part] = true
				}
				if strings.ContainsAny(text, "{\n") { // a struct's or an interface's lower-case names belong to its package
					return cell, false
				}
				lists[i] = append(lists[i], slices.Repeat([]string{text}, max(1, len(field.Names)))...)
			}
		}
		cell.arguments = append(cell.arguments, name)
		parameters = append(parameters, fmt.Sprintf("%s func(%s) (%s)", name, strings.Join(lists[0], ","), strings.Join(lists[1], ",")))
	}
	at := o.fset.Position(body.Pos())
	cell.body, cell.source = body, fmt.Sprintf("package main\n%s//go:noinline\n//line %s:%d\nfunc Cell%s(%s) {%s}\n",
		o.imports(used), at.Filename, at.Line, asof.Mark, strings.Join(parameters, ","), o.text(body))
	return cell, true
}

// without returns the source with a call in place of each of the cells.
func (o *outline) without(cells []movable) string {
	if len(cells) == 0 {
		return o.source
	}
	var imports, code strings.Builder
	from := o.offset(o.file.Name.End())
	for _, d := range o.file.Decls {
		if d, ok := d.(*ast.GenDecl); ok && d.Tok == token.IMPORT {
			from = o.offset(d.End())
		}
	}
	var moved []*ast.BlockStmt
	for i, cell := range cells {
		fmt.Fprintf(&imports, "import shared%s%d %q\n", asof.Mark, i, asof.PackagePrefix+digest(cell.source))
		// The call is on no line of a cell, so a panic's places are as they would have been.
		fmt.Fprintf(&code, "%s{\n//line cells.go:1\nshared%[2]s%[3]d.Cell%[2]s(%[4]s) }", o.source[from:o.offset(cell.body.Pos())], asof.Mark, i, strings.Join(cell.arguments, ","))
		from, moved = o.offset(cell.body.End()), append(moved, cell.body)
	}
	return "package main\n" + o.imports(namesIn(o.file, moved...)) + imports.String() + code.String() + o.source[from:]
}

// imports returns those that are used.
func (o *outline) imports(used map[string]bool) (lines string) {
	for _, spec := range o.file.Imports {
		if spec.Name == nil || used[spec.Name.Name] {
			lines += "import " + o.text(spec) + "\n"
		}
	}
	return lines
}

// namesIn returns the names that code may take from its package or file. It errs on the side of too many.
func namesIn(code ast.Node, except ...*ast.BlockStmt) map[string]bool {
	names := map[string]bool{}
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			names[n.Name] = true
		case *ast.SelectorExpr:
			ast.Inspect(n.X, visit)
			return false
		case *ast.BlockStmt:
			return !slices.Contains(except, n)
		case *ast.ImportSpec:
			return false
		}
		return true
	}
	ast.Inspect(code, visit)
	return names
}

func (o *outline) offset(p token.Pos) int { return o.fset.File(p).Offset(p) }

func (o *outline) text(n ast.Node) string { return o.source[o.offset(n.Pos()):o.offset(n.End())] }
