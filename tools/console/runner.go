package console

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"
	"time"

	"github.com/labbook/labbook/kernel/course/script"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render/terminal"
)

const (
	// A slow cell moves to the compiler well within these times. A pipe has
	// nobody watching it, so it can wait longer.
	holdOnScreen = 750 * time.Millisecond
	holdInPipe   = 2 * time.Second
	// A second Ctrl-C within this time quits.
	doublePress = time.Second
	// A cell that takes this long may be waiting for the compiler, or soon will.
	slowCell = time.Second
	// A cell that the interpreter takes this long over would have moved to the compiler, if there were one.
	slowInInterpreter = 200 * time.Millisecond
)

// ErrQuit is returned when the user presses Ctrl-C twice.
var ErrQuit = errors.New("interrupted")

// Style is how much of a cell's run is shown.
type Style int

// The styles of Runner.Run.
const (
	Bare     Style = iota // its output and its failure
	Labelled              // the same under its id
	Silent                // progress only
)

// Runner runs a script's cells in one session. While it is open, Ctrl-C ends
// the running cell and not the program.
type Runner struct {
	*Console
	Script  *script.Script
	Session *session.Session

	engine      session.Engine
	ctx         context.Context
	cancel      context.CancelFunc
	warm        func() // starts the compiler's first build in the background, once
	warming     sync.WaitGroup
	interrupts  chan os.Signal
	interrupted time.Time
}

// NewRunner starts a session for s. The caller must Close it.
func (c *Console) NewRunner(s *script.Script, o session.Options) *Runner {
	r := &Runner{Console: c, Session: session.New(o), engine: o.Engine, interrupts: make(chan os.Signal, 2)}
	r.ctx, r.cancel = context.WithCancel(context.Background())
	r.warm = sync.OnceFunc(func() {
		if o.Engine != session.Yaegi && c.AnnounceFirstBuild() {
			// A build that fails here fails again, with its reason, when a cell needs it.
			r.warming.Go(func() { _ = o.Platform.Compiler.Warm(r.ctx) })
		}
	})
	if o.Engine == session.Go {
		r.warm()
	}
	signal.Notify(r.interrupts, os.Interrupt)
	r.Use(s)
	return r
}

// Use changes the script, after an edit.
func (r *Runner) Use(s *script.Script) {
	r.Script = s
	r.Session.Set(s.Cells)
}

// Close ends the session.
func (r *Runner) Close() {
	signal.Stop(r.interrupts)
	r.cancel()
	r.Session.Close()
	r.warming.Wait()
}

// Run runs one cell. Its only error is ErrQuit.
func (r *Runner) Run(id string, style Style) (script.Outcome, error) {
	out := &stream{Console: r.Console, id: id, silent: style == Silent, holding: true}
	if style == Labelled {
		out.header = "\n" + paint(r.term, terminal.Bold, "["+id+"]") + "\n"
	}
	var o script.Outcome
	quit := r.supervise(out, func(ctx context.Context) { o = r.Script.Run(ctx, r.Session, id, out.add) })
	out.finish(o.Status == script.Ran)
	switch {
	case style == Silent:
	case o.Failure != nil:
		out.write("")
		r.Failure(o.Failure)
	case o.Status != script.Ran && style == Labelled:
		r.print("\n" + paint(r.term, terminal.Faint, "["+id+"] "+o.Note.In(r.term.Lang)) + "\n")
	case o.Status != script.Ran:
		r.print(paint(r.term, terminal.Faint, o.Note.In(r.term.Lang)) + "\n")
	}
	r.noteNoCompiler(o.BuildFailure)
	if r.engine == session.Auto && o.Engine == session.Yaegi && o.Status == script.Ran && o.Running >= slowInInterpreter {
		r.NoteNoCompiler()
	}
	if note := script.Outdated(o.Result); style != Silent && note != (locale.Text{}) {
		r.Note(note)
	}
	return o, quit
}

// Failure shows why a cell failed, with its line.
func (r *Runner) Failure(f *event.Failure) {
	_, _ = io.WriteString(r.errs, r.errTerm.Failure(f, r.Script.Source))
	if f.Cause == event.Limit {
		r.Note(locale.F("If the code is right, raise the limit: see labbook --help.", "如果代码没有错误，可以调高上限：见 labbook --help。"))
	}
}

// supervise does work, minding the clock and Ctrl-C meanwhile.
func (r *Runner) supervise(out *stream, work func(context.Context)) (quit error) {
	ctx, cancel := context.WithCancel(r.ctx)
	defer cancel()
	done := make(chan struct{})
	go func() {
		defer close(done)
		work(ctx)
	}()
	hold := holdInPipe
	if terminal.Is(r.out) {
		hold = holdOnScreen
	}
	release, slow := time.After(hold), time.After(slowCell)
	for {
		select {
		case <-done:
			return quit
		case <-release:
			out.release()
		case <-slow:
			out.aside(r.warm)
		case <-r.interrupts:
			cancel()
			if r.live {
				out.aside(func() { _, _ = io.WriteString(r.errs, "\n") }) // past the echoed ^C
			}
			if time.Since(r.interrupted) < doublePress {
				quit = ErrQuit
			}
			r.interrupted = time.Now()
		}
	}
}

// Collect runs all of a script for its outcomes, showing only progress and
// failures. One Ctrl-C ends it, since outcomes with a gap are of no use.
func (c *Console) Collect(s *script.Script, o session.Options) ([]script.Outcome, error) {
	r := c.NewRunner(s, o)
	defer r.Close()
	var outcomes []script.Outcome
	for _, cell := range s.Cells {
		outcome, _ := r.Run(cell.ID, Silent)
		if !r.interrupted.IsZero() {
			return nil, ErrQuit
		}
		if outcome.Failure != nil {
			r.Failure(outcome.Failure)
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}

// readLine reads a line, or gives up with ErrQuit at a Ctrl-C.
func (r *Runner) readLine(in *bufio.Reader) (string, error) {
	r.forgetInterrupts()
	var line string
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = in.ReadString('\n')
		done <- err
	}()
	select {
	case <-r.interrupts:
		return "", ErrQuit
	case err := <-done:
		return strings.TrimRight(line, "\r\n"), err
	}
}

// forgetInterrupts drops a Ctrl-C that was meant for what has already ended.
func (r *Runner) forgetInterrupts() {
	for len(r.interrupts) > 0 {
		<-r.interrupts
	}
}
