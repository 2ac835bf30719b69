package worker

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/labbook/labbook/kernel/engine/files"
	"github.com/labbook/labbook/kernel/guest"
)

// child is the Process of an operating system.
type child struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *os.File
	stderr head
	exited chan struct{}
}

// Start launches a worker as a child process. It does not wait for the worker to be ready.
func Start(c Command, limits Limits) (*Worker, error) {
	p, err := startChild(c, limits)
	if err != nil {
		return nil, err
	}
	// With no cache folder there is no MNIST, and a cell that asks for it is told why.
	dataDir, _ := files.DataDir()
	readable, _ := os.Stat(dataDir)
	setup := guest.Setup{Program: c.Program, DataDir: dataDir, Threads: runtime.GOMAXPROCS(0)}
	if setup.Filter, err = filter(p.cmd.Process.Pid); err != nil {
		p.Kill()
		return nil, err
	}
	w, err := Attach(p, setup, limits)
	if err != nil {
		return nil, err
	}
	// Landlock holds to the folder itself, and not to its name.
	w.cutOff = func(path string) bool {
		now, err := os.Stat(filepath.Dir(path))
		return err == nil && !os.SameFile(readable, now)
	}
	return w, nil
}

func startChild(c Command, limits Limits) (p *child, err error) {
	p = &child{cmd: exec.Command(c.Path, c.Args...), exited: make(chan struct{})}
	if p.stdin, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	// With our own pipe, what the worker said can still be read after it has died.
	stdout, childOut, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, p.stdin.Close())
	}
	defer childOut.Close()
	p.stdout, p.cmd.Stdout, p.cmd.Stderr, p.cmd.Env = stdout, childOut, &p.stderr, environment(limits)

	started := make(chan error)
	go func() {
		// Linux kills the child when the thread that started it ends, so that thread is kept for it.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.exited)
		err := launch(p.cmd)
		if started <- err; err == nil {
			_ = p.cmd.Wait() // LastWords has the cause, from stderr and ProcessState
		}
	}()
	if err := <-started; err != nil {
		return nil, errors.Join(err, stdout.Close())
	}
	return p, nil
}

// environment is empty but for GODEBUG, which keeps the user's switches that turn processor features off.
func environment(limits Limits) []string {
	var switches []string
	if limits.OneThread {
		switches = append(switches, "asyncpreemptoff=1")
	}
	for setting := range strings.SplitSeq(os.Getenv("GODEBUG"), ",") {
		if strings.HasPrefix(setting, "cpu.") {
			switches = append(switches, setting)
		}
	}
	if switches == nil {
		return []string{}
	}
	return []string{"GODEBUG=" + strings.Join(switches, ",")}
}

func (p *child) Read(b []byte) (int, error)  { return p.stdout.Read(b) }
func (p *child) Write(b []byte) (int, error) { return p.stdin.Write(b) }
func (p *child) Exited() <-chan struct{}     { return p.exited }

// Kill closes our ends of the pipes too, so that nobody waits while a large process is torn down.
func (p *child) Kill() {
	// Each can fail only because it has already happened.
	_ = p.cmd.Process.Kill()
	_ = p.stdin.Close()
	_ = p.stdout.Close()
}

func (p *child) LastWords() (string, error) {
	return string(p.stderr), errors.New(p.cmd.ProcessState.String())
}

// Meter charges the processor time that the process takes, and the time that it spends asleep.
func (p *child) Meter() func(time.Duration) time.Duration {
	pid := p.cmd.Process.Pid
	last, _ := processorTime(pid)
	return func(tick time.Duration) time.Duration {
		now, known := processorTime(pid)
		taken := now - last
		last = now
		switch {
		case known && taken > 0:
			return taken
		case !known || !wantsProcessor(pid):
			return tick
		}
		return 0
	}
}

// head keeps the start of what is written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), 64<<10-len(*h))]...)
	return len(p), nil
}

// Pid returns the process id of a worker that Start launched.
func (w *Worker) Pid() int { return w.process.(*child).cmd.Process.Pid }
