package guest

import (
	"errors"
	"os"
	"syscall"
)

// A browser's worker cannot wait for a message inside a call. So the program is
// a library: the browser calls serve when there is input, and serve returns when more is needed.
var arrived, needed = make(chan struct{}), make(chan struct{})

// Main serves on the standard input and output. Here it returns at once, and must be called from an init function.
func Main(newEngine func(setup Setup, slow func(barely bool)) Engine) {
	go func() {
		<-arrived
		Serve(input{}, os.Stdout, newEngine)
	}()
}

//go:wasmexport serve
func serve() {
	arrived <- struct{}{}
	<-needed
}

type input struct{}

func (input) Read(p []byte) (int, error) {
	for {
		if n, err := syscall.Read(syscall.Stdin, p); !errors.Is(err, syscall.EAGAIN) {
			return n, err
		}
		needed <- struct{}{}
		<-arrived
	}
}
