package event

// Observation is a value that a check recorded.
type Observation struct {
	Name string
}
