package browser

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"syscall/js"

	"github.com/labbook/labbook/kernel/engine/browser/wasmfile"
	"github.com/labbook/labbook/kernel/engine/compiler"
	"github.com/labbook/labbook/kernel/engine/worker"
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// workplace is the compiler.Workplace of one build. A tool's thread keeps only
// the libraries, so each run is sent the other files, and sends back what it wrote.
type workplace struct {
	tools     *tools
	products  *products
	libraries js.Value
	programs  map[string]js.Value

	mu    sync.Mutex
	files map[string]js.Value // by path: those in scratch folders, and the archives that this build has produced
}

func (w *workplace) Produce(ctx context.Context, name string, steps func(ctx context.Context, scratch string) error) (string, error) {
	p := product{path: path.Join("/", compiler.ProductDir, name)}
	var kept bool
	if p.value, kept = w.products.get(p.path); !kept {
		scratch := "/scratch-" + name
		err := steps(ctx, scratch)
		p.value = w.clear(scratch)
		if err != nil {
			return "", err
		}
		p.size = p.value.Length()
		if strings.HasSuffix(name, compiler.ExecutableSuffix) {
			module, err := wasmfile.Adapt(bytesToGo(p.value))
			if err != nil {
				return "", err
			}
			answer, err := w.tools.ask(ctx, w.libraries, object{"op": "compileModule", "data": bytesToJS(module)})
			if err != nil {
				return "", tooLarge(ctx, err)
			}
			p.value = answer.Get("program")
		}
		w.products.add(p)
	}
	if !strings.HasSuffix(name, compiler.ExecutableSuffix) {
		w.put(p.path, p.value)
	}
	return p.path, nil
}

// tooLarge explains a module that the browser refuses. The linker's are valid, but may pass its limits, such as that on the size of a function.
func tooLarge(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return err
	}
	return worker.Fail(event.Limit, locale.F("this code is too large for the browser to run (%v)", "这段代码过于庞大，浏览器无法运行（%v）", err))
}

// clear empties a scratch folder, and returns its file "out".
func (w *workplace) clear(scratch string) js.Value {
	w.mu.Lock()
	defer w.mu.Unlock()
	out := w.files[path.Join(scratch, "out")]
	maps.DeleteFunc(w.files, func(name string, _ js.Value) bool { return path.Dir(name) == scratch })
	return out
}

func (w *workplace) put(name string, data js.Value) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.files[name] = data
}

func (w *workplace) Libraries() ([]byte, error) {
	answer, err := w.tools.ask(context.Background(), w.libraries, object{"op": "readFile", "name": compiler.ImportConfig})
	if err != nil {
		return nil, err
	}
	return bytesToGo(answer.Get("data")), nil
}

func (w *workplace) WriteFile(name string, data []byte) error {
	w.put(name, bytesToJS(data))
	return nil
}

func (w *workplace) Run(ctx context.Context, tool string, args ...string) error {
	// A run writes in its own scratch folder, and needs nothing from the others.
	scratch := path.Dir(args[slices.Index(args, "-o")+1])
	files, words := object{}, []any{tool}
	w.mu.Lock()
	for name, data := range w.files {
		if dir := path.Dir(name); dir == scratch || path.Base(dir) == compiler.ProductDir {
			files[name] = data
		}
	}
	w.mu.Unlock()
	for _, arg := range args {
		words = append(words, arg)
	}
	answer, err := w.tools.ask(ctx, w.libraries, object{"op": "runTool", "program": w.programs[tool], "args": words, "files": files})
	if err != nil {
		return err
	}
	written, err := writtenBy(answer)
	for name, data := range written {
		w.put(name, data)
	}
	return err
}
