package session

import (
	"context"

	"github.com/labbook/labbook/kernel/engine"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/guest"
)

// leastBase is the length of source that takes the compiler longer than importing it does. Tests lower it.
var leastBase = 1500

// preparation is a compiled worker that is made before any run asks for it. A session has at most one.
type preparation struct {
	binary *binary
	fresh  bool // the binary is built for it, and is not yet one of the session's
	source program.GoFile
	layers *program.Layers // the same program, if it is quicker to build so
	cancel context.CancelFunc
	// checkpoint is what the worker starts from, if anything.
	checkpoint *checkpoint

	done    chan struct{} // closed when the rest is set
	command worker.Command
	worker  engine.Worker // nil if anything failed
}

// start builds the source, if there is any, and starts the worker. It touches nothing of the session's.
func (p *preparation) start(ctx context.Context, o Options) {
	defer close(p.done)
	if p.fresh {
		// The next keystroke must not undo the unpacking of a carried toolchain.
		if o.Platform.Compiler.Warm(context.WithoutCancel(ctx)) != nil {
			return
		}
		result := p.build(ctx, o.Platform.Compiler)
		if result.Err != nil {
			return
		}
		p.command = result.Command
	}
	w, err := o.Platform.Workers.StartCompiled(p.command, o.Limits)
	if err != nil {
		return
	}
	if p.worker = w; p.checkpoint == nil || p.checkpoint.restoreIn(ctx, w) {
		w.Run(ctx, worker.Job{Job: guest.Job{Warm: true}}) // this also gets the cost of a first exchange over with
	}
}

func (p *preparation) build(ctx context.Context, c engine.Compiler) engine.Build {
	if p.layers != nil {
		return c.(engine.LayeredCompiler).BuildLayers(ctx, *p.layers)
	}
	return c.Build(ctx, p.source)[0]
}

// ready reports whether the worker is waiting for its first cell.
func (p *preparation) ready() bool {
	select {
	case <-p.done:
		return p.worker != nil && p.worker.Alive()
	default:
		return false
	}
}
