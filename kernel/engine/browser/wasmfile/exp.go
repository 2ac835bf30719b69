package wasmfile

import (
	"encoding/binary"
	"math"
)

// Of package math, only Exp has another method in WebAssembly than on amd64, and Pow, Tanh, Erf and others are built on it. A last
// bit can show, as in int(math.Pow(n, 1.0/3)). So the vector module has amd64's method, which a worker uses in place of its own.

// expEdits make math.exp call the import, in a module that has it.
func expEdits(module []byte) []edit {
	index, imported := importIndex(module, "vector", "exp")
	if !imported {
		return nil
	}
	const underflow = -7.45133219101941108420e+02 // which only that function knows
	mark := binary.LittleEndian.AppendUint64([]byte(constantFloat), math.Float64bits(underflow))
	return []edit{{mark: string(mark), most: 1, change: replaceBy(1, argument(0)+call+unsigned(index))}}
}

// importIndex finds a function among a module's imports, which are all functions.
func importIndex(module []byte, from, name string) (index int, found bool) {
	var section []byte
	for rest, ok := module[min(len(module), len(moduleHeader)):], true; ok && len(rest) > 0; {
		id := rest[0]
		if section, rest, ok = cutSized(rest[1:]); id == importSection {
			break
		}
	}
	count, rest, _ := cutNumber(section)
	for index := range count {
		var first, second []byte
		first, rest, _ = cutSized(rest)
		if second, rest, _ = cutSized(rest); len(rest) == 0 {
			break
		} else if string(first) == from && string(second) == name {
			return index, true
		}
		_, rest, _ = cutNumber(rest[1:])
	}
	return 0, false
}

// exp rounds where Go's math/exp_amd64.s does. The method is Naoki Shibata's: Taylor's series for a sixteenth of the reduced
// argument, which is then doubled four times. Like that code, it overflows as soon as the nearest power of two would.
func exp(multiplyAdd multiplyAdder) *function {
	const ln2High, ln2Low = 0.69314718055966295651160180568695068359375, 0.28235290563031577122588448175013436025525412068e-12
	f := &function{name: "exp", results: []string{float64Type}}
	var x, r, n, p string
	f.takes(float64Type, &x)
	f.has(vectorType, &r, &n, &p)
	normal := n + twice(-1022) + atLeast
	f.body = do(
		set(r, x+spread+twice(-746)+atLeast+twice(710)+atMost),
		set(n, r+twice(math.Log2E)+multiply+nearest),
		set(r, multiplyAdd(n, twice(-ln2Low), multiplyAdd(n, twice(-ln2High), r))+twice(1.0/16)+multiply),
		series(multiplyAdd, p, r, 8),
		set(r, r+p+multiply),
		each(3, func(int) string { return set(r, r+r+twice(2)+add+multiply) }),
		multiplyAdd(r, r+twice(2)+add, twice(1)), powerOfTwo(n+normal+subtract), multiply, powerOfTwo(normal), multiply, firstHalf)
	return f
}
