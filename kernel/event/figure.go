package event

// Figure is the data of a chart.
type Figure struct {
	Title string
}
