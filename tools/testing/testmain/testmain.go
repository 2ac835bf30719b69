// Package testmain is the TestMain of the packages whose tests run cells.
package testmain

import (
	"testing"

	"github.com/labbook/labbook/kernel/engine/native"
)

// WithWorkers runs the tests, unless this process was started as one of their workers.
func WithWorkers(m *testing.M) {
	native.WorkerMain()
	m.Run()
}
