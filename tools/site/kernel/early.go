//go:build js

package main

import (
	"sync/atomic"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/worker"
)

// earlyWorkers has the first interpreter start on its own thread while this one is still opening the chapter.
type earlyWorkers struct {
	engine.Workers
	first engine.Worker // nil if it could not be started
	taken atomic.Bool
}

func startEarly(ws engine.Workers) engine.Workers {
	first, _ := ws.Start(engine.Interpreter, worker.Limits{}) // the next attempt reports it
	return &earlyWorkers{Workers: ws, first: first}
}

func (ws *earlyWorkers) Start(role engine.Role, limits worker.Limits) (engine.Worker, error) {
	usual := role == engine.Interpreter && limits.WithDefaults() == worker.Limits{}.WithDefaults()
	if usual && ws.first != nil && !ws.taken.Swap(true) && ws.first.Alive() {
		return ws.first, nil
	}
	return ws.Workers.Start(role, limits)
}
