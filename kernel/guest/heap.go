package guest

// ballast is never touched, so it takes no memory, but the collector counts it as live and runs less often.
// Otherwise a loop that makes a few matrices would start a collection every few milliseconds, and each
// takes a core from the matrix product. A higher GOGC would do as well, but would multiply a large heap too.
var ballast []byte

func addBallast(memoryLimit int64) { ballast = make([]byte, min(8<<20, memoryLimit/64)) }
