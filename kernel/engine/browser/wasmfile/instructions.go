package wasmfile

// Some instructions, from https://webassembly.github.io/spec/core/binary/instructions.html.
// Those that compare take their operands as unsigned.
const (
	ifSo, end, returns                 = "\x04\x40", "\x0b", "\x0f"
	getLocal, teeLocal                 = "\x20", "\x22"
	getGlobal, setGlobal               = "\x23", "\x24"
	load64, load16, store64            = "\x29\x03", "\x2f\x01", "\x37\x03" // which an offset must follow
	constant32, constant64             = "\x41", "\x42"
	add32, subtract32, and32           = "\x6a", "\x6b", "\x71"
	equal64, less64, greater64         = "\x51", "\x54", "\x56"
	add64, subtract64                  = "\x7c", "\x7d"
	narrow, widen, otherwise, minusOne = "\xa7", "\xad", "\x05", constant64 + "\x7f"
)

func number32(n int) string { return string(appendSigned([]byte(constant32), n)) }
func number64(n int) string { return string(appendSigned([]byte(constant64), n)) }
