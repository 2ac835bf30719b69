package wasmfile

// In WebAssembly the built-ins min and max of two float64s are calls of the runtime, with branches that the processor
// cannot predict. They take eight times as long as natively, which is more than the time limits allow for. Vector instructions have no branch.

// extremeEdits replace runtime.fmin64 and fmax64, which a program need not have.
func extremeEdits() []edit {
	// Each ends by joining the bits of two zeros, through the two words of its frame, and storing that as its result.
	const sp = getLocal + "\x01"
	word := func(offset int) string { return sp + widen + number64(offset) + add64 + narrow }
	x, y := word(8), sp+widen+narrow
	ending := func(join string) string {
		return do(
			x, sp, loadFloat+"\x18", storeFloat+"\x00", y, sp, loadFloat+"\x20", storeFloat+"\x00",
			x, load64+"\x00", y, load64+"\x00", join, setLocal+"\x02", nothing,
			x, getLocal+"\x02", store64+"\x00", x, loadFloat+"\x00", setLocal+"\x03", end,
			word(40), getLocal+"\x03", storeFloat+"\x00")
	}
	of := func(instruction string) func([]byte) []byte {
		return replaceBy(2, argument(0)+spread+argument(1)+spread+instruction+firstHalf)
	}
	return []edit{{mark: ending(or64), most: 1, optional: true, change: of(smaller)}, {mark: ending(and64), most: 1, optional: true, change: of(larger)}}
}
