package event

// Table is rows of formatted cells under a header. A matrix has no header.
type Table struct {
	Header []string
	Rows   [][]string
}
