package main

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/labbook/labbook/tools/notebook"
	"github.com/labbook/labbook/tools/site/enginefiles"
)

const katexScript = "bundle/katex/katex.js"

// pageFiles returns what pages load. The scripts are joined, since each request costs a
// browser some milliseconds even from its cache, and the large ones are zipped, since not every host would.
func pageFiles(goScript []byte) (folder, error) {
	sources := pageSources(goScript)
	files := maps.Clone(sources)
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return path.Ext(name) == ".js" })
	for _, name := range []string{"check.js", "text.js", "assets/first.js", katexScript} {
		files[name] = sources[name]
	}
	for name, entry := range map[string]string{
		"start.js": "start.js", "worker.js": "worker/main.js", "chapter.js.gz": "assets/js/chapter-page.js", "home.js.gz": "assets/js/home.js",
	} {
		format := api.FormatIIFE
		if path.Ext(name) == ".gz" {
			format = api.FormatESModule // start.js runs these as modules
		}
		script, err := join(sources, entry, format)
		if err != nil {
			return nil, err
		}
		if files[name] = script; format == api.FormatESModule {
			files[name] = enginefiles.Gzip(script)
		}
	}
	return files, nil
}

// pageSources returns the notebook's own files, with the site's laid over them.
func pageSources(goScript []byte) folder {
	files := folder(notebook.StaticFiles())
	files["page.css"], files["worker/wasm_exec.js"] = []byte(notebook.Page{}.Style()), goScript
	_ = fs.WalkDir(assets, "assets", func(name string, _ fs.DirEntry, _ error) error { // embedded files are always there
		data, err := assets.ReadFile(name)
		if name = strings.TrimPrefix(name, "assets/"); err == nil && path.Ext(name) != ".html" && name != serviceWorker {
			files[strings.Replace(name, "page/", "assets/js/", 1)] = data
		}
		return nil
	})
	return files
}

// join returns a module with all that it imports, as one short script.
func join(sources folder, entry string, format api.Format) ([]byte, error) {
	fromSources := api.Plugin{Name: "sources", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, func(a api.OnResolveArgs) (api.OnResolveResult, error) {
			return api.OnResolveResult{Path: path.Join(path.Dir(a.Importer), a.Path), Namespace: "site"}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: "."}, func(a api.OnLoadArgs) (api.OnLoadResult, error) {
			source, ok := sources[a.Path]
			if !ok {
				return api.OnLoadResult{}, fs.ErrNotExist
			}
			text := string(source)
			if a.Path == katexScript {
				text += "\nwindow.katex = katex;" // as a script of its own it would be global
			}
			return api.OnLoadResult{Contents: &text}, nil
		})
	}}
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{entry}, Plugins: []api.Plugin{fromSources}, Bundle: true, Format: format, Charset: api.CharsetUTF8,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	})
	if len(built.Errors) > 0 {
		return nil, fmt.Errorf("%s: %s", entry, api.FormatMessages(built.Errors, api.FormatMessagesOptions{})[0])
	}
	return built.OutputFiles[0].Contents, nil
}
