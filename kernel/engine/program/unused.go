package program

// unusedFunctions returns the functions of some cells that nothing in the cells to be run can lead to.
// Every method counts as used, since a library may call one that no cell names.
func unusedFunctions(units, run []*Unit) map[*decl]bool {
	unused := map[*decl]bool{}
	var others []*decl
	for _, u := range units {
		for _, d := range u.decls {
			if len(d.symbols) == 1 && d.symbols[0].kind == funcSymbol {
				unused[d] = true
			} else {
				others = append(others, d)
			}
		}
	}
	var use func(*decl)
	use = func(d *decl) {
		delete(unused, d)
		for _, t := range []text{d.head, d.body} {
			for s := range t.symbols() {
				if unused[s.decl] {
					use(s.decl)
				}
			}
		}
	}
	for _, u := range run {
		others = append(append(others, &u.entry), u.decls...)
	}
	for _, d := range others {
		use(d)
	}
	return unused
}
