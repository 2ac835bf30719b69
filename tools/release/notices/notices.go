// Package notices gathers the licences that go out with labbook.
package notices

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]es?|copying|notice|patents|credits)\b.*$`)

var vendoredModule = regexp.MustCompile(`cmd/vendor/[^/\s]+/[^/\s]+/[^/\s]+`)

// Gather returns the licences of all that goes into the executable: Go with its
// compiler and linker, the modules, and the scripts, fonts and data that this repository carries.
// It must be called from the top of the checkout. run runs the go command for the platform, and returns its trimmed output.
func Gather(run func(args ...string) (string, error)) ([]byte, error) {
	listing, err := run("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", "./tools/labbook")
	if err != nil {
		return nil, err
	}
	goRoot, err := run("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	modules := slices.Compact(slices.Sorted(strings.FieldsFuncSeq(listing, func(r rune) bool { return r == '\n' })))
	// The compiler and linker link packages that Go keeps in its own vendor folder.
	vendored, err := run("list", "-deps", "-f", "{{.ImportPath}}", "cmd/compile", "cmd/link")
	if err != nil {
		return nil, err
	}
	for _, module := range slices.Compact(slices.Sorted(slices.Values(vendoredModule.FindAllString(vendored, -1)))) {
		modules = append(modules, module+"\t"+filepath.Join(goRoot, "src", module))
	}
	var text bytes.Buffer
	text.WriteString("labbook includes the following works of others.\n")
	for _, module := range append([]string{"Go, with its compiler and linker\t" + goRoot}, modules...) {
		title, dir, _ := strings.Cut(module, "\t")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		before := text.Len()
		for _, entry := range entries {
			if err := quote(&text, title, filepath.Join(dir, entry.Name()), entry); err != nil {
				return nil, err
			}
		}
		if text.Len() == before {
			return nil, fmt.Errorf("%s has no licence file", title)
		}
	}
	err = filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains([]string{".git", "node_modules", "dist", "labbook-work"}, entry.Name()):
			return fs.SkipDir
		}
		return quote(&text, filepath.ToSlash(filepath.Dir(path)), path, entry)
	})
	return text.Bytes(), err
}

// quote adds a file to the notices if it is a licence.
func quote(text *bytes.Buffer, title, path string, entry fs.DirEntry) error {
	if entry.IsDir() || !licenceName.MatchString(entry.Name()) || filepath.Ext(path) == ".go" {
		return nil
	}
	licence, err := os.ReadFile(path)
	fmt.Fprintf(text, "\n%s\n%s: %s\n\n%s", strings.Repeat("=", 78), title, entry.Name(), licence)
	return err
}
