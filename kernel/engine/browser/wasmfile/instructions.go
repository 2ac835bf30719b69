package wasmfile

// Some instructions, from https://webassembly.github.io/spec/core/binary/instructions.html.
// Those that compare integers take them as unsigned. An offset must follow each load and store, unless it says otherwise.
const (
	ifSo, otherwise, end     = "\x04\x40", "\x05", "\x0b"
	loop, repeatIf, returns  = "\x03\x40", "\x0d\x00", "\x0f"
	getGlobal, setGlobal     = "\x23", "\x24"
	getLocal, setLocal       = "\x20", "\x21"
	teeLocal                 = "\x22"
	load8, load16, load64    = "\x2d\x00", "\x2f\x01", "\x29\x03"
	store8, store64          = "\x3a\x00", "\x37\x03"
	call, constantFloat      = "\x10", "\x44"
	loadFloat                = "\x2b\x03"
	storeFloat               = "\x39\x03"
	constant32, constant64   = "\x41", "\x42"
	minusOne                 = constant64 + "\x7f"
	add32, subtract32        = "\x6a", "\x6b"
	multiply32, shiftLeft32  = "\x6c", "\x74"
	and32, or32              = "\x71", "\x72"
	equal32, atMost32        = "\x46", "\x4d"
	less32, shiftRight32     = "\x49", "\x76"
	equal64, unequal64       = "\x51", "\x52"
	less64, greater64        = "\x54", "\x56"
	add64, subtract64, and64 = "\x7c", "\x7d", "\x83"
	or64, nothing            = "\x84", "\x01"
	trailingZeros64          = "\x7a"
	narrow, widen, toFloat   = "\xa7", "\xad", "\xb7"
)

// Those for a vector of two float64s, or of two integers where the name says so.
const (
	loadVector, storeVector = "\xfd\x00\x03", "\xfd\x0b\x03"
	loadTwice, storeFirst   = "\xfd\x0a\x03\x00", "\xfd\x5b\x03\x00\x00" // with no offset
	constantVector, spread  = "\xfd\x0c", "\xfd\x14"
	unequal, greater        = "\xfd\x48", "\xfd\x4a"
	and, or, anyBit         = "\xfd\x4e", "\xfd\x50", "\xfd\x53"
	nearest, root           = "\xfd\x94\x01", "\xfd\xef\x01"
	add, subtract           = "\xfd\xf0\x01", "\xfd\xf1\x01"
	multiply, divide        = "\xfd\xf2\x01", "\xfd\xf3\x01"
	smaller, larger         = "\xfd\xf4\x01", "\xfd\xf5\x01"
	atMost, atLeast         = "\xfd\xf6\x01", "\xfd\xf7\x01" // quicker, and keep only the first operand's NaN
	firstHalf               = "\xfd\x21\x00"
	integerSigns            = "\xfd\xc4\x01"
	shiftIntegers           = "\xfd\xcb\x01"
	unequalIntegers         = "\xfd\xd7\x01"
	relaxedMultiplyAdd      = "\xfd\x87\x02"
)

func number32(n int) string { return string(appendSigned([]byte(constant32), n)) }
func number64(n int) string { return string(appendSigned([]byte(constant64), n)) }
