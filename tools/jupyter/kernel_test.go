package jupyter

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/session"
	"github.com/labbook/labbook/tools/testing/must"
	"github.com/labbook/labbook/tools/testing/testmain"
)

func TestMain(m *testing.M) { testmain.WithWorkers(m) }

// client is a front end.
type client struct {
	*testing.T
	wire
	shell, control, iopub zmq4.Socket
}

func connect(t *testing.T) *client {
	dir := t.TempDir()
	c := connection{Transport: "ipc", IP: filepath.Join(dir, "k"), Key: "secret", Scheme: "hmac-sha256", Shell: 1, Control: 2, Stdin: 3, IOPub: 4, Heartbeat: 5}
	data, _ := json.Marshal(c)
	file := filepath.Join(dir, "connection.json")
	must.Do(os.WriteFile(file, data, 0o600))
	chapters, err := course.Open("")
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error)
	go func() {
		served <- Serve(t.Context(), file, Options{Course: chapters, Session: session.Options{Platform: native.Platform}})
	}()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	retry := []zmq4.Option{zmq4.WithDialerRetry(10 * time.Millisecond), zmq4.WithDialerMaxRetries(1000)}
	f := &client{t, wire{key: []byte(c.Key)}, zmq4.NewDealer(t.Context(), retry...), zmq4.NewDealer(t.Context(), retry...), zmq4.NewSub(t.Context(), retry...)}
	_ = f.iopub.SetOption(zmq4.OptionSubscribe, "")
	for port, socket := range map[int]zmq4.Socket{c.Shell: f.shell, c.Control: f.control, c.IOPub: f.iopub} {
		if err := socket.Dial(c.endpoint(port)); err != nil {
			t.Fatal(err)
		}
	}
	// A subscriber misses what is published before it has joined.
	joined := make(chan bool, 1)
	go func() { _, _ = f.iopub.Recv(); joined <- true }()
	for len(joined) == 0 {
		f.ask(f.shell, "kernel_info_request", "", object{})
		f.next(f.shell)
	}
	return f
}

func (f *client) ask(socket zmq4.Socket, kind, cell string, content object) {
	frames := f.encode(nil, []byte("{}"), kind, content)
	frames[4] = fmt.Appendf(nil, `{"cellId":%q}`, cell)
	frames[1] = f.sign(frames[2:])
	send(socket, frames)
}

func (f *client) next(socket zmq4.Socket) (kind, content string) {
	message, err := socket.Recv()
	if err != nil {
		f.Fatal(err)
	}
	r, err := f.decode(message.Frames)
	if err != nil {
		f.Fatal(err)
	}
	if parent := message.Frames[len(message.Frames)-3]; strings.Contains(string(parent), "interrupt_request") {
		return f.next(socket) // the control channel's own busy and idle
	}
	return r.Header.Type, string(message.Frames[len(message.Frames)-1])
}

// outputs returns all that the next execution publishes, and tells heard of each message.
func (f *client) outputs(heard func(kind string)) string {
	for kind, _ := f.next(f.iopub); kind != "execute_input"; {
		kind, _ = f.next(f.iopub)
	}
	var all strings.Builder
	for kind, content := f.next(f.iopub); kind != "status"; kind, content = f.next(f.iopub) {
		fmt.Fprintln(&all, kind, content)
		heard(kind)
	}
	f.next(f.shell)
	return all.String()
}

func TestExecute(t *testing.T) {
	f := connect(t)
	for _, step := range []struct{ cell, code, want string }{
		{"", `fmt.Println("hello")`, `stream {"name":"stdout","text":"hello\n"}`},
		{"", "x := 20", ""},
		{"", "x := oops", `"evalue":"undefined: oops"`},
		{"", "x + 1", `execute_result {"data":{"text/plain":"21"}`},
		{"", "mat.NewDense(1, 1, nil)", `"text/html"`},
		{"a", "func f() int { return 1 }", ""},
		{"b", "func g() int { return f() }", ""},
		{"a", "func f() int { return 2 }", ""},
		{"c", "g()", `"text/plain":"2"`},
		{"inserted", "const k = 5", ""},
		{"c", "g() * k", `"text/plain":"10"`},
	} {
		f.ask(f.shell, "execute_request", step.cell, object{"code": step.code})
		if got := f.outputs(func(string) {}); !strings.Contains(got, step.want) || step.want == "" && got != "" {
			t.Errorf("%s: got %s, want %s", step.code, got, step.want)
		}
	}

	f.ask(f.shell, "execute_request", "", object{"code": "fmt.Println(1)\ntime.Sleep(time.Hour)"})
	got := f.outputs(func(string) { f.ask(f.control, "interrupt_request", "", object{}) })
	if !strings.Contains(got, `"ename":"interrupted"`) {
		t.Errorf("after an interrupt: %s", got)
	}

	// Run All sends its cells without waiting. The second time, the last has been moved to the top.
	for _, all := range []struct {
		cells []string
		want  string
	}{{[]string{"z := 7", "z"}, `"7"`}, {[]string{"z", "z := 7"}, "z is declared further down"}} {
		for _, code := range all.cells {
			f.ask(f.shell, "execute_request", fmt.Sprint("z", len(code)), object{"code": code})
		}
		got := f.outputs(func(string) {})
		if strings.Contains(got, "error") {
			if _, reply := f.next(f.shell); !strings.Contains(reply, "aborted") {
				t.Errorf("the cell behind an error: %s", reply)
			}
		} else {
			got += f.outputs(func(string) {})
		}
		if !strings.Contains(got, all.want) || strings.Contains(got, "stderr") {
			t.Errorf("%q: got %s, want %s", all.cells, got, all.want)
		}
	}

	f.ask(f.shell, "complete_request", "", object{"code": `_ = "η"; math.Sq`, "cursor_pos": 16})
	if _, got := f.next(f.shell); !strings.Contains(got, `"cursor_start":14,"matches":["Sqrt"`) {
		t.Errorf("completion: %s", got)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"msg_type":"execute_request"}`), []byte(`{"code":"1"}`))
	f.Fuzz(func(t *testing.T, header, content []byte) {
		ours, theirs := wire{key: []byte("ours")}, wire{key: []byte("theirs")}
		parts := [][]byte{header, []byte("{}"), []byte("{}"), content}
		if _, err := ours.decode(append([][]byte{[]byte(delimiter), theirs.sign(parts)}, parts...)); err == nil {
			t.Error("a message signed with another key was accepted")
		}
		if r, err := ours.decode(append([][]byte{[]byte(delimiter), ours.sign(parts)}, parts...)); err == nil && r == nil {
			t.Error("no request and no error")
		}
	})
}
