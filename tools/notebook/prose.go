package notebook

import (
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/labbook/labbook/kernel/course/workspace"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/render/prose"
)

// mediaTypes are all that is served from files. The system's own table is not
// asked, since Windows often has a wrong entry for .js.
var mediaTypes = map[string]string{
	".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".woff2": "font/woff2",
	".svg": "image/svg+xml", ".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp",
}

func isPicture(name string) bool { return path.Dir(mediaTypes[path.Ext(name)]) == "image" }

func proseHTML(ch *course.Chapter, markdown string) string {
	return prose.HTML(markdown, func(destination string) string { return link(ch.FS, destination) })
}

// typedHTML sets the learner's own text as their report will. Their pictures come
// inside it, since a request for a file is not guarded as the socket is.
func typedHTML(w workspace.Workspace, text string) string {
	return prose.TypedHTML(text, func(name string) string {
		if unescaped, err := url.PathUnescape(name); err == nil {
			name = unescaped
		}
		data := w.ReadPicture(name)
		if data == nil {
			return ""
		}
		return "data:" + mediaTypes[strings.ToLower(path.Ext(name))] + ";base64," + base64.StdEncoding.EncodeToString(data)
	})
}

// link turns a link between the course's files into one between its pages, or
// into "" if there is no such page. A chapter's page stands where its folder would.
func link(files fs.FS, destination string) string {
	u, err := url.Parse(destination)
	if err != nil || u.Scheme != "" || u.Host != "" || u.Path == "" {
		return destination
	}
	switch folder, file := path.Split(u.Path); {
	case isPicture(file):
		u.Fragment = svgSize(files, path.Clean(u.Path))
		if narrow := svgSize(files, course.NarrowFigure(path.Clean(u.Path))); narrow != "" {
			u.Fragment += "/" + narrow
		}
	case file != "README.md" && file != "README.zh.md":
		return ""
	case folder == "../":
		return "../../"
	default:
		u.Path = path.Clean(folder) + "/"
		if u.Fragment != "" {
			u.Fragment = "section-" + u.Fragment
		}
	}
	return u.String()
}

// svgSize returns "WIDTHxHEIGHT", for which the page keeps room; "" if it is unknown.
func svgSize(files fs.FS, name string) string {
	f, err := files.Open(name)
	if err != nil {
		return ""
	}
	defer f.Close()
	for decoder := xml.NewDecoder(f); ; {
		token, err := decoder.Token()
		if err != nil {
			return ""
		}
		if root, ok := token.(xml.StartElement); ok {
			size := map[string]string{}
			for _, attribute := range root.Attr {
				size[attribute.Name.Local] = attribute.Value
			}
			return fmt.Sprintf("%sx%s", size["width"], size["height"])
		}
	}
}
