package event

// Table is rows of formatted cells under a header. A matrix has no header.
type Table struct {
	Header []string
	Rows   [][]string
	Size   string // the full size, such as "150 × 5", when rows or columns were left out
}
