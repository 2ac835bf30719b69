package export

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"go/format"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/labbook/labbook/kernel"
	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/render"
)

// The go.mod and go.sum of an exported module, which TestModule rewrites.
//
//go:generate go test -run TestModule -update
var (
	//go:embed module.mod
	modFile []byte
	//go:embed module.sum
	sumFile []byte
)

const (
	ourModule      = "github.com/labbook/labbook"
	exportedModule = "labbook"
)

// Module returns the files of a Go module that prints what the cells print,
// and the ids of the cells that had to be left out.
func Module(w Work) (files map[string][]byte, left []string, err error) {
	graph := w.Analysis()
	source, left, err := graph.Readable(w.Held)
	if err != nil {
		return nil, nil, err
	}
	title := strings.Join(strings.Fields(render.Clean(cmp.Or(w.Title, w.Chapter.Name))), " ")
	files = map[string][]byte{
		"go.mod": modFile, "go.sum": sumFile,
		"main.go":   append([]byte("// "+title+"\n"), source...),
		"attach.go": fmt.Appendf(nil, attach, ourModule, w.Lang),
		"README.md": []byte(locale.F(readmeEN, readmeZH, title).In(w.Lang)),
	}
	digits := slices.ContainsFunc(graph.Units(), func(u *program.Unit) bool { return u.LoadsMNIST() && !slices.Contains(left, u.ID) })
	for _, sources := range []embed.FS{kernel.Sources, kernel.ParentSources} {
		err := fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case entry.IsDir() && slices.Contains([]string{"record", "testdata", "gen", "simdtest", "prose"}, entry.Name()):
				return fs.SkipDir
			case entry.IsDir(), strings.HasSuffix(name, "_test.go"):
			case path.Dir(name) == "guest": // the job loop and the sandbox
			case !digits && strings.Contains(name, "-images-"): // 11 MB
			default:
				files["kernel/"+name], err = sources.ReadFile(name)
			}
			return err
		})
		if err != nil {
			return nil, nil, err
		}
	}
	for name, data := range files {
		if strings.HasSuffix(name, ".go") {
			// Formatting puts the renamed imports back in order.
			if files[name], err = format.Source(bytes.ReplaceAll(data, []byte(`"`+ourModule+"/"), []byte(`"`+exportedModule+"/"))); err != nil {
				return nil, nil, err
			}
		}
	}
	for _, name := range w.Chapter.DataFiles() {
		if files[name] != nil {
			return nil, nil, locale.F("the chapter's data file %s has the name of one of the module's own files", "本章的数据文件 %s 与模块自身的文件重名", name)
		}
		if files[name], err = fs.ReadFile(w.Chapter.Data(), name); err != nil {
			return nil, nil, err
		}
	}
	return files, left, nil
}

const attach = `package main

import "%s/kernel/standalone"

// attach gives the cells their output, their data and the fast matrix product.
func attach() { standalone.Attach(%q) }
`

const readmeEN = `# %s

    go run .

main.go holds the chapter's cells in order, and kernel/ the library that they call.
Figures are saved in figures/, and data files are looked for in the current folder.
`

const readmeZH = `# %s

    go run .

main.go 按顺序包含本章的各个单元格，kernel/ 是它们调用的库。
图保存在 figures/ 中，数据文件从当前目录读取。
`
