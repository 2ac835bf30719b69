package program

import (
	"go/token"
	"runtime"
)

// maxBrowserNesting bounds a cell's syntax tree in a browser. The parser and the type checker
// recur as deep as it goes, and to pass the browser's small stack would end labbook itself.
const maxBrowserNesting = 400

// tooDeep reports whether this machine cannot safely parse and check a cell.
func tooDeep(source string) bool { return runtime.GOOS == "js" && nesting(source) > maxBrowserNesting }

// nesting estimates the depth of a cell's syntax tree from its tokens. Each operator,
// bracket or else may add a level, until a comma or the end of its statement.
func nesting(source string) (deepest int) {
	depth, starts := 0, []int{0} // starts has the depth just inside each open bracket
	for _, l := range lex(source) {
		switch last := len(starts) - 1; {
		case nests(l.tok) > 0:
			depth++
			starts = append(starts, depth)
		case nests(l.tok) < 0:
			depth, starts = starts[last], starts[:max(1, last)]
		case l.tok == token.COMMA || l.tok == token.SEMICOLON:
			depth = starts[last]
		case l.tok.IsOperator() || l.tok == token.ELSE:
			depth++
		}
		deepest = max(deepest, depth)
	}
	return deepest
}
