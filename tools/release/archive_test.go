//go:build linux

// These tests use a release's executable as a student or a teacher would, on a
// machine with no Go and an empty home folder. .ci/platforms runs them:
//
//	go test ./tools/release -labbook PATH [-via wine]
package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"io"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/testing/must"
)

var (
	executable = flag.String("labbook", "", "the executable from a release's archive")
	via        = flag.String("via", "", "the emulator that runs it, if any")
	chapters   = flag.String("chapters", ".", "a pattern for the chapters to run and check")
)

// machine is a user's computer, with labbook in a folder whose name has a space and Chinese.
type machine struct {
	*testing.T
	home, program string
}

func newMachine(t *testing.T) machine {
	if *executable == "" {
		t.Skip("give a release's executable with -labbook")
	}
	m := machine{T: t, home: filepath.Join(t.TempDir(), "张三 的电脑")}
	m.program = m.write(filepath.Join("下载", filepath.Base(*executable)), string(must.Get(os.ReadFile(*executable))))
	return m
}

func (m machine) write(name, text string) string {
	path := filepath.Join(m.home, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		m.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		m.Fatal(err)
	}
	return path
}

func (m machine) command(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(m.Context(), 10*time.Minute)
	m.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, m.program, args...)
	if *via != "" {
		cmd = exec.CommandContext(ctx, *via, append([]string{m.program}, args...)...)
	}
	cmd.Dir, cmd.WaitDelay = m.home, time.Second
	cmd.Env = []string{"HOME=" + m.home, "LC_CTYPE=C.UTF-8", "LABBOOK_CACHE=缓存", "WINEDEBUG=-all", "WINEPREFIX=" + os.Getenv("WINEPREFIX")}
	return cmd
}

// expect runs a command, whose output must match a pattern, and returns that output.
func (m machine) expect(pattern string, args ...string) string {
	m.Helper()
	out, err := m.command(args...).CombinedOutput()
	if !regexp.MustCompile(pattern).Match(out) {
		m.Errorf("labbook %s (%v) lacks %q:\n%.3000s", strings.Join(args, " "), err, pattern, out)
	}
	return string(out)
}

// start runs a command until it has printed a line that matches a pattern, and returns the match.
func (m machine) start(cmd *exec.Cmd, pattern string) (match string, rest io.Reader) {
	m.Helper()
	out := bufio.NewReader(must.Get(cmd.StdoutPipe()))
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		m.Fatal(err)
	}
	for match == "" {
		line, err := out.ReadString('\n')
		if err != nil {
			m.Fatalf("%v never printed %q", cmd.Args, pattern)
		}
		match = regexp.MustCompile(pattern).FindString(line)
	}
	return match, out
}

type cellRecord struct{ Cell, Stdout, Status, Error string }

func cellsOf(cmd *exec.Cmd) (cells []cellRecord) {
	for records := json.NewDecoder(bytes.NewReader(must.Get(cmd.Output()))); records.More(); {
		cells = append(cells, cellRecord{})
		must.Do(records.Decode(&cells[len(cells)-1]))
	}
	return cells
}

// TestChapters holds what cells print to this checkout's output, which the
// chapters' own tests hold to the goldens, and checks the solutions against their pinned values.
func TestChapters(t *testing.T) {
	m := newMachine(t)
	reference := filepath.Join(t.TempDir(), "labbook")
	must.Get(exec.Command("go", "build", "-o", reference, "../labbook").Output())
	for _, ch := range must.Get(course.Open("")).Chapters {
		if !regexp.MustCompile(*chapters).MatchString(ch.Name) {
			continue
		}
		t.Run(ch.Name, func(t *testing.T) {
			m.T = t
			run := []string{"run", ch.Name, "--solutions", "--json", "--lang", "en"}
			got, want := cellsOf(m.command(run...)), cellsOf(exec.Command(reference, append(run, "--workspace", t.TempDir())...))
			if len(got) != len(want) || len(got) == 0 {
				t.Fatalf("ran %d cells of %d", len(got), len(want))
			}
			for i, c := range got {
				err := must.Get(ch.Lesson(locale.English)).Cell(c.Cell).CompareOutput(c.Stdout, want[i].Stdout)
				if c.Status != want[i].Status || c.Status == "ran" && err != nil {
					t.Errorf("cell %s is %s: %v %s", c.Cell, c.Status, err, c.Error)
				}
			}
			m.write("解答 一.md", solved(ch))
			if out := m.expect(`"passed"`, "check", "解答 一.md", "--json"); regexp.MustCompile(`"(failed|waiting|not-marked)"|Warming|interpreter`).MatchString(out) {
				t.Errorf("the solutions are marked so:\n%.3000s", out)
			}
		})
	}
}

// solved returns a copy with every solution but the long ones.
func solved(ch *course.Chapter) string {
	chapter, answers := must.Get(ch.Lesson(locale.English)), must.Get(ch.Key(locale.English)).Solutions()
	maps.DeleteFunc(answers, func(id string, _ lesson.Answer) bool {
		return chapter.Cell(id) != nil && chapter.Cell(id).Has(lesson.TagLong)
	})
	return must.Get(chapter.With(lesson.Work{Answers: answers})).Text()
}

func TestGrading(t *testing.T) {
	m := newMachine(t)
	m.expect("", "export", "1", "--solutions", "--to", "md", "-o", "一班 作业/2023001-张三.md")
	m.expect("", "export", "1", "--to", "md", "-o", "一班 作业/2023002-李四.md")
	for range 2 { // the second run replaces files
		m.expect("grades.csv", "grade", "一班 作业", "--out", "成绩 册")
	}
	grades := must.Get(os.ReadFile(filepath.Join(m.home, "成绩 册", "grades.csv")))
	if !regexp.MustCompile(`张三,01-perceptron,graded,16,16,.*\n.*李四,01-perceptron,graded,0,16,`).Match(grades) {
		t.Errorf("the gradebook is\n%s", grades)
	}
	m.expect("感知器|感知机", "list", "--lang", "zh")
}

func TestAnUnfinishedDownload(t *testing.T) {
	m := newMachine(t)
	must.Do(os.Truncate(m.program, must.Get(os.Stat(m.program)).Size()-1<<20))
	m.write("a.md", cell("1"))
	m.expect("download and unpack it again", "run", "a.md", "--engine", "go")
}

func TestFirstStartsAtOnceAfterAKilledOne(t *testing.T) {
	m := newMachine(t)
	m.write("a.md", cell("21 * 2"))
	run := []string{"run", "a.md", "--engine", "go"}
	killed := m.command(run...)
	must.Do(killed.Start())
	for start := time.Now(); len(must.Get(filepath.Glob(filepath.Join(m.home, "缓存", "build", "*", "*.a")))) == 0; time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("nothing was unpacked")
		}
	}
	must.Do(killed.Process.Kill())
	_ = killed.Wait() // it ends with the signal's status
	var starts sync.WaitGroup
	for range 3 {
		starts.Go(func() { m.expect(`(?m)^42`, run...) })
	}
	starts.Wait()
}

func cell(code string) string { return "```go id=\"a\"\n" + code + "\n```\n" }

func TestCellsAndTheirLimits(t *testing.T) {
	m := newMachine(t)
	for _, c := range []struct{ code, flags, want string }{
		{"func twice[T int | float64](x T) T { return 2 * x }\ntwice(21)", "", "42"},
		{`lab.WriteText("数据 一.txt", "甲")` + "\n" + `lab.WriteText("数据 一.txt", "乙")` + "\n" + `lab.ReadText("数据 一.txt")`, "", "乙"},
		{"xs := []int{1}\nxs[len(xs)]", "", "line 2.*index out of range"},
		{"for {\n}", "--time-limit 1s", "out of time"},
		{"var all [][]byte\nfor {\nall = append(all, bytes.Repeat([]byte{1}, 1<<20))\n}", "--memory-limit 300MB --engine go", "out of memory"},
		{"func f(n int) int { return f(n+1) + 1 }\nf(0)", "--stack-limit 16MB", "stack overflow"},
		{"for {\nfmt.Println(12345)\n}", "--output-limit 10KB", "too much output"},
		{"<-make(chan int)", "", "deadlock"},
		{"var mu sync.Mutex\nmu.Lock()\nmu.Lock()", "", "deadlock"},
	} {
		t.Run(c.want, func(t *testing.T) {
			m.T = t
			m.write("课 文.md", cell(c.code))
			m.expect(c.want, append([]string{"run", "课 文.md"}, strings.Fields(c.flags)...)...)
		})
	}
}

// workers returns the processes that run an executable from the machine's cache.
func (m machine) workers() (found []string) {
	for _, path := range must.Get(filepath.Glob("/proc/[0-9]*/maps")) {
		if mapped, _ := os.ReadFile(path); bytes.Contains(mapped, []byte(filepath.Join(m.home, "缓存"))) {
			found = append(found, path)
		}
	}
	return found
}

func TestInterruptAndKill(t *testing.T) {
	m := newMachine(t)
	m.write("loop.md", cell("fmt.Println(\"started\")\nfor {\n}"))
	for signal, want := range map[syscall.Signal]string{syscall.SIGINT: "interrupted", syscall.SIGKILL: ""} {
		cmd := m.command("run", "loop.md", "--engine", "go")
		_, rest := m.start(cmd, "started")
		if len(m.workers()) == 0 {
			t.Fatal("no worker is seen")
		}
		must.Do(cmd.Process.Signal(signal))
		if want != "" {
			if said := string(must.Get(io.ReadAll(rest))); !strings.Contains(said, want) {
				t.Errorf("after %v it said %q", signal, said)
			}
		}
		_ = cmd.Wait() // it ends with the signal's status
		for start := time.Now(); len(m.workers()) > 0; time.Sleep(50 * time.Millisecond) {
			if time.Since(start) > time.Minute {
				t.Fatalf("after %v these live on: %v", signal, m.workers())
			}
		}
	}
}

func TestServer(t *testing.T) {
	m := newMachine(t)
	cmd := m.command("serve", "--no-open", "--port", "0")
	address, _ := m.start(cmd, `http://127\.0\.0\.1:\S+`)
	browser := http.Client{Jar: must.Get(cookiejar.New(nil))}
	home, _, _ := strings.Cut(address, "?")
	for _, url := range []string{address, home + "chapter/01-perceptron/"} {
		response := must.Get(browser.Get(url))
		page := string(must.Get(io.ReadAll(response.Body)))
		response.Body.Close()
		if response.StatusCode != http.StatusOK || !strings.Contains(page, "<main") {
			t.Errorf("%s gave %s: %.200s", url, response.Status, page)
		}
	}
	must.Do(cmd.Process.Signal(syscall.SIGINT))
	if err := cmd.Wait(); err != nil {
		t.Errorf("Ctrl-C ended the server with %v", err)
	}
}

func TestACacheThatCannotBeMadeCostsNoSpeed(t *testing.T) {
	m := newMachine(t)
	m.write("缓存", "a file, where the cache folder should be")
	m.write("a.md", "```go id=\"a\"\nfunc same[T any](x T) T { return x }\nsame(1234)\n```\n")
	cmd := m.command("run", "a.md")
	// Windows ignores TMPDIR, but Wine would start a second server, which holds the output open for a second.
	if *via == "" {
		cmd.Env = append(cmd.Env, "TMPDIR="+m.home)
	}
	if out, err := cmd.CombinedOutput(); err != nil || !bytes.Contains(out, []byte("1234")) {
		t.Errorf("a cell that needs the compiler gave %v:\n%s", err, out)
	}
}
