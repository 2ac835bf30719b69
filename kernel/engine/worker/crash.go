package worker

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest"
	"github.com/labbook/labbook/kernel/locale"
)

// crash explains why a worker stopped talking, from the Go runtime's last words.
func (w *Worker) crash() *event.Failure {
	select {
	case <-w.process.Exited():
	case <-time.After(5 * time.Second):
		w.process.Kill()
		<-w.process.Exited()
	}
	stderr, status := w.process.LastWords()
	if f, explained := errors.AsType[*event.Failure](status); explained {
		return f
	}
	return w.limits.readCrash(stderr, status.Error())
}

func (l Limits) readCrash(trace, exit string) *event.Failure {
	report, stacks, _ := strings.Cut(trace, "\n\n")
	_, fatal, isFatal := strings.Cut(report, "fatal error: ")
	fatal, _, _ = strings.Cut(fatal, "\n")
	var f *event.Failure
	switch words, panicked := strings.CutPrefix(report, "panic: "); {
	case panicked:
		words, _, _ = strings.Cut(words, "\n[signal ")
		f = Fail(event.Panic, locale.F("%v, in a goroutine", "%v（发生在 goroutine 中）", guest.Panicked(words)))
	case fatal == "stack overflow":
		f = Fail(event.Limit, locale.F("stack overflow: calls are nested too deeply for the stack limit of %s; does this recursion ever end?",
			"栈溢出：调用嵌套太深，超过了 %s 的栈上限，请检查递归是否有终止条件", size(l.Stack)))
	case starved(report, stacks):
		f = Fail(event.Limit, l.OutOfMemory())
	case strings.Contains(fatal, "deadlock"):
		f = Fail(event.Panic, locale.F("deadlock: every goroutine is waiting for another", "死锁：所有 goroutine 都在互相等待"))
	case isFatal:
		f = Fail(event.Panic, locale.F("fatal error: %s", "致命错误：%s", fatal))
	default:
		first, _, _ := strings.Cut(report, "\n")
		f = Fail(event.Internal, locale.F("the worker process ended unexpectedly (%s) %s", "工作进程意外退出（%s）%s", exit, first))
	}
	f.Locate(framesIn(stacks))
	return f
}

// starved reports whether the runtime died for want of memory. It does not
// always say so: its collector uses one allocation without checking it.
func starved(report, stacks string) bool {
	_, innermost, _ := strings.Cut(stacks, "\n")
	return strings.Contains(report, "out of memory") || strings.Contains(report, "cannot allocate memory") ||
		strings.Contains(report, "pthread_create failed") ||
		strings.HasPrefix(report, "SIGSEGV") && strings.HasPrefix(innermost, "runtime.")
}

// framesIn returns the frames in cells of the first goroutine that has any.
func framesIn(stacks string) []event.Place {
	var frames []event.Place
	for line := range strings.Lines(stacks) {
		if line == "\n" && frames != nil {
			break
		}
		position, _, _ := strings.Cut(strings.TrimSpace(line), " +0x")
		colon := strings.LastIndexByte(position, ':')
		if !strings.HasPrefix(line, "\t") || colon < 0 {
			continue
		}
		digits, _, _ := strings.Cut(position[colon+1:], " ")
		number, err := strconv.Atoi(digits)
		if place, ok := event.PlaceIn(position[:colon], number); ok && err == nil {
			frames = append(frames, place)
		}
	}
	return frames
}
