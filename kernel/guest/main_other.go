//go:build !wasip1

package guest

import "os"

// Main serves on the standard input and output.
func Main(newEngine func(setup Setup, slow func(barely bool)) Engine) {
	Serve(os.Stdin, os.Stdout, newEngine)
}
