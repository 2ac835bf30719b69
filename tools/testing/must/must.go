// Package must lets a test set itself up in one expression. An error there is
// no finding of the test's, so it panics, which shows the line.
package must

// Do panics if there is an error.
func Do(err error) {
	if err != nil {
		panic(err)
	}
}

// Get returns v, unless there is an error.
func Get[T any](v T, err error) T {
	Do(err)
	return v
}
