package files

import (
	"bytes"
	"compress/gzip"
	"crypto/md5"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/event"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantRefusal(t *testing.T, reply event.Reply, reason string) {
	t.Helper()
	if reply.Err == nil || !strings.Contains(reply.Err.EN, reason) || strings.Contains(reply.Err.ZH, "%!") {
		t.Errorf("got %v, want a refusal with %q", reply.Err, reason)
	}
}

func TestWriteThenRead(t *testing.T) {
	workspace := filepath.Join(t.TempDir(), "new")
	for _, text := range []string{"first", "2nd"} {
		if reply := Serve(workspace, event.Request{Op: event.WriteFile, Path: `数据\a.txt`, Data: []byte(text)}); reply.Err != nil {
			t.Fatal(reply.Err)
		}
		if reply := Serve(workspace, event.Request{Op: event.ReadFile, Path: "./数据/a.txt"}); string(reply.Data) != text {
			t.Errorf("read %q, %v", reply.Data, reply.Err)
		}
	}
	if entries, _ := os.ReadDir(filepath.Join(workspace, "数据")); len(entries) != 1 {
		t.Errorf("left behind: %v", entries)
	}
	wantRefusal(t, Serve(workspace, event.Request{Op: event.ReadFile, Path: "b.txt"}), "no such file in the workspace")
	wantRefusal(t, Serve(workspace, event.Request{Op: event.WriteFile, Path: "run.sh"}), "only data files")
	wantRefusal(t, Serve("", event.Request{Op: event.WriteFile, Path: "a.txt"}), "no workspace")
}

func TestGuardedFilesStayUntouched(t *testing.T) {
	outside := t.TempDir()
	workspace := filepath.Join(outside, "work")
	guarded := []string{"../secret.txt", "01-x.md", "01-x.md.txt", "backups/a.txt", ".labbook/a.txt"}
	for _, name := range guarded {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(workspace, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(workspace, name), []byte("mine"), 0o644))
	}
	names := append([]string{"", ".", filepath.Join(outside, "secret.txt"), `..\secret.txt`, "a/../../secret.txt", "01-X.MD", "01-x.md.",
		"01-x.md::$DATA", "LABBOO~1/a.txt", "Backups/a.txt", "back\u200dups/a.txt", "a/../backups/a.txt", "a\x00.txt"}, guarded...)
	for link, target := range map[string]string{"out.txt": "../secret.txt", "in.txt": "01-x.md", "folder": "backups"} {
		if os.Symlink(target, filepath.Join(workspace, link)) == nil { // Windows may not allow links
			names = append(names, strings.Replace(link, "folder", "folder/a.txt", 1))
		}
	}
	for _, name := range names {
		for _, op := range []event.Op{event.ReadFile, event.WriteFile} {
			if reply := Serve(workspace, event.Request{Op: op, Path: name}); reply.Err == nil || strings.Contains(reply.Err.EN, "no such file") {
				t.Errorf("%s %q was not refused: %v", op, name, reply.Err)
			}
		}
	}
	for _, name := range guarded {
		if data, _ := os.ReadFile(filepath.Join(workspace, name)); string(data) != "mine" {
			t.Errorf("%s was changed", name)
		}
	}
}

func TestLimits(t *testing.T) {
	workspace := t.TempDir()
	create := func(name string, data []byte, size int64) {
		must(t, os.WriteFile(filepath.Join(workspace, name), data, 0o644))
		must(t, os.Truncate(filepath.Join(workspace, name), size))
	}
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, err := w.Write(make([]byte, event.MaxFile+1))
	must(t, err)
	must(t, w.Close())
	create("bomb.gz", packed.Bytes(), int64(packed.Len()))
	create("short.gz", packed.Bytes(), 100)
	create("big.csv", nil, maxTotalBytes)

	wantRefusal(t, Serve(workspace, event.Request{Op: event.ReadFile, Path: "bomb.gz"}), "limit of 64 MB")
	wantRefusal(t, Serve(workspace, event.Request{Op: event.ReadFile, Path: "short.gz"}), "cut short")
	wantRefusal(t, Serve(workspace, event.Request{Op: event.ReadTable, Path: "big.csv"}), "limit of 64 MB")
	wantRefusal(t, Serve(workspace, event.Request{Op: event.WriteFile, Path: "a.txt", Data: []byte("x")}), "full")
	if reply := Serve(workspace, event.Request{Op: event.WriteFile, Path: "big.csv", Data: []byte("x")}); reply.Err != nil {
		t.Errorf("replacing the big file frees its room, yet: %v", reply.Err)
	}
	for i := range maxFiles - 1 {
		create(fmt.Sprint(i, ".txt"), nil, 0)
	}
	wantRefusal(t, Serve(workspace, event.Request{Op: event.WriteFile, Path: "a.txt"}), "full")
}

func TestMNISTIsTheOriginal(t *testing.T) {
	for name, want := range map[string]string{
		"train-images-idx3-ubyte": "f68b3c2dcbeaaa9fbdd348bbdeb94873", "train-labels-idx1-ubyte": "d53e105ee54ea40749a09fcbcd1e9432",
		"t10k-images-idx3-ubyte": "9fb629c4189551a2d022fa330f9573f3", "t10k-labels-idx1-ubyte": "ec29112dd5afa0611ce80d1b7f02629c",
	} {
		data, err := ZippedMNIST(name)
		must(t, err)
		if got := fmt.Sprintf("%x", md5.Sum(data)); got != want {
			t.Errorf("%s has MD5 %s", name, got)
		}
	}
}

func TestDamagedCacheIsMended(t *testing.T) {
	t.Setenv("LABBOOK_CACHE", t.TempDir())
	for range 2 {
		path := Serve("", event.Request{Op: event.MNIST, Path: "t10k-labels-idx1-ubyte"}).Path
		if data, err := os.ReadFile(path); len(data) != 10008 {
			t.Fatalf("%d bytes, %v", len(data), err)
		}
		must(t, os.Truncate(path, 9))
	}
	wantRefusal(t, Serve("", event.Request{Op: event.MNIST, Path: "../x"}), "no such file")
}
