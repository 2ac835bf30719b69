package worker

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/labbook/labbook/kernel/engine/files"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest"
	"github.com/labbook/labbook/kernel/guest/cellenv"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "probe" {
		guest.Serve(os.Stdin, os.Stdout, func(guest.Setup, func(bool)) guest.Engine { return probe{} })
	}
	os.Exit(m.Run())
}

// probe stands for code that has got past the import allowlist. Its entry is a deed and what to do it to.
type probe struct{}

func (probe) Load(string) error    { return nil }
func (probe) Where() []event.Place { return nil }

func (probe) Run(entry string) {
	var err error
	switch deed, object, _ := strings.Cut(entry, " "); deed {
	case "read":
		_, err = os.ReadFile(object)
	case "write":
		err = os.WriteFile(object, nil, 0o644)
	case "remove":
		err = os.Remove(object)
	case "connect":
		_, err = net.Dial("tcp", object)
	case "start":
		err = exec.Command(object, "-test.run=^$").Run()
	case "signal":
		var pid int
		if _, err = fmt.Sscan(object, &pid); err == nil {
			err = syscall.Kill(pid, 0)
		}
	}
	_, _ = cellenv.Print(err == nil)
}

func TestSandbox(t *testing.T) {
	t.Setenv("LABBOOK_CACHE", t.TempDir())
	dataDir, err := files.DataDir()
	if err != nil {
		t.Fatal(err)
	}
	data, secret := filepath.Join(dataDir, "data"), filepath.Join(t.TempDir(), "secret")
	for _, path := range []string{data, secret} {
		if err := os.WriteFile(path, []byte("x"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	w, err := Start(Command{Path: os.Args[0], Args: []string{"probe"}}, Limits{})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	deeds := map[string]string{
		"read " + data:                        "true",
		"write " + data:                       "false",
		"remove " + secret:                    "false",
		"connect " + listener.Addr().String(): "false",
		"start " + os.Args[0]:                 "false",
		fmt.Sprint("signal ", os.Getpid()):    "false",
	}
	// Only this needs Landlock. The rest is seccomp's.
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION); errno == 0 {
		deeds["read "+secret] = "false"
	} else {
		t.Logf("reading is not tested, since this kernel has no Landlock: %v", errno)
	}
	for entry, want := range deeds {
		var got string
		outcome := w.Run(t.Context(), Job{Job: guest.Job{Entry: entry}, Emit: func(e event.Event) { got += e.Text }})
		if got != want {
			t.Errorf("%s: succeeded %q, want %s; %v", entry, got, want, outcome.Failure)
		}
	}
}
