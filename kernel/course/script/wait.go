package script

import (
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/kernel/locale"
)

// Wait is why a cell did not run.
type Wait struct {
	Cell   string `json:"cell"` // the cell that stops it, which may be itself
	Reason Reason `json:"reason"`
}

// Reason is what keeps the cell that is waited for from having run.
type Reason string

// The reasons.
const (
	ForAnswer  Reason = "exercise"
	ForLong    Reason = "long"
	ForFailure Reason = "failed"
	ForStop    Reason = "stopped"
)

// WaitOf explains a result that waits.
func (s *Script) WaitOf(result session.Result) Wait {
	id := result.WaitsFor
	switch c := s.Cell(id); {
	case result.Stopped:
		return Wait{id, ForStop}
	case !s.Held(id):
		return Wait{id, ForFailure}
	case c != nil && !s.Unanswered(c):
		return Wait{id, ForLong}
	}
	return Wait{id, ForAnswer}
}

// Explain returns the status of the cell with the given id, which waits, and a note for its reader.
func (w Wait) Explain(id string) (Status, locale.Text) {
	switch own := w.Cell == id; {
	case w.Reason == ForFailure:
		return Waiting, locale.F("waits for %s, which failed", "等待 %s：它运行失败了", w.Cell)
	case w.Reason == ForStop:
		return Waiting, locale.F("waits for %s, which was stopped", "等待 %s：它的运行被中止了", w.Cell)
	case w.Reason == ForAnswer && own:
		return Unanswered, locale.F("an exercise, not answered yet", "这道练习尚未作答")
	case w.Reason == ForAnswer:
		return Waiting, locale.F("waits for your answer to %s", "等待你完成练习 %s", w.Cell)
	case own:
		return Skipped, locale.F("skipped because it takes long; --long runs it", "耗时较长，已跳过；加上 --long 即可运行")
	}
	return Waiting, locale.F("waits for the long cell %s; --long runs both", "等待耗时较长的单元格 %s；加上 --long 即可一并运行", w.Cell)
}
