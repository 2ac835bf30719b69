package program

import (
	"go/ast"
	"go/types"
	"maps"
	"testing"

	"golang.org/x/tools/go/packages"
)

// TestLabUses follows every exported function and method of kernel/lab to the
// requests and events that it can make. Only functions are looked up in the
// table, so a method that gets to one fails too.
func TestLabUses(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo}, labPath)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("cannot load kernel/lab: ", err)
	}
	lab := loaded[0]
	inEvent := map[string]labUse{
		"ReadFile": readsFiles, "ReadTable": readsFiles, "ReadTSP": readsFiles, "WriteFile": writesFiles, "WriteTable": writesFiles,
		"Slider": showsControl, "Pad": showsControl, "Animated": showsControl, "MNIST": loadsMNIST,
	}
	mentions := map[types.Object][]types.Object{}
	for _, file := range lab.Syntax {
		for _, d := range file.Decls {
			if f, ok := d.(*ast.FuncDecl); ok {
				for n := range ast.Preorder(f) {
					if id, ok := n.(*ast.Ident); ok && lab.TypesInfo.Uses[id] != nil {
						mentions[lab.TypesInfo.Defs[f.Name]] = append(mentions[lab.TypesInfo.Defs[f.Name]], lab.TypesInfo.Uses[id])
					}
				}
			}
		}
	}
	var useOf func(types.Object, map[types.Object]bool) labUse
	useOf = func(obj types.Object, seen map[types.Object]bool) (use labUse) {
		if obj.Pkg() != nil && obj.Pkg().Path() == kernelPath+"event" {
			return inEvent[obj.Name()]
		}
		if !seen[obj] {
			seen[obj] = true
			for _, other := range mentions[obj] {
				use |= useOf(other, seen)
			}
		}
		return use
	}
	want := map[string]labUse{}
	for f := range mentions {
		if use := useOf(f, map[types.Object]bool{}); use != 0 && f.Exported() && f.Parent() != nil {
			want[f.Name()] = use
			if params := f.Type().(*types.Signature).Params(); use&(readsFiles|writesFiles) != 0 && !namesFile(params.At(0)) {
				t.Errorf("%v must take its file first, in a parameter whose name ends in path", f)
			}
		} else if use != 0 && f.Exported() {
			t.Errorf("%v must be a function, so that cells are known to use it", f)
		}
	}
	if !maps.Equal(labUses, want) {
		t.Errorf("labUses is\n%v\nbut lab's source gives\n%v", labUses, want)
	}
}
