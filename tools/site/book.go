package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path"
	"sync"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/tools/notebook"
)

var languages = []locale.Lang{locale.English, locale.Chinese}

// book is what labbook tells a page of a learner who has done nothing yet, in each
// language. The page shows that while labbook itself is still on its way.
type book map[locale.Lang][]message

type message struct {
	Kind string `json:"kind"`
	// The page keeps a block, with the cursor in it, only if labbook later sends the very same text for it.
	Body map[string]json.RawMessage `json:"body"`
}

// reader visits pages as a new learner would, and runs nothing.
type reader struct{ options notebook.Options }

func newReader(c *course.Course, emptyWorkspace string) reader {
	return reader{notebook.Options{Course: c, Workspace: workspace.Workspace{Dir: emptyWorkspace}}}
}

// book takes "" for the home page.
func (r reader) book(ctx context.Context, chapter string) (book, error) {
	b := book{}
	for _, lang := range languages {
		visit := &recording{}
		if chapter == "" {
			visit.request = fmt.Appendf(nil, `{"op": "contents", "lang": %q}`, lang)
		}
		open, closeChapter := context.WithCancel(ctx)
		notebook.New(r.options).Attend(open, visit, notebook.Visit{Chapter: chapter, Lang: lang})
		closeChapter()
		for _, data := range visit.heard {
			var m message
			if err := json.Unmarshal(data, &m); err != nil {
				return nil, err
			}
			var trouble *locale.Text
			if m.Kind == "trouble" && json.Unmarshal(m.Body["message"], &trouble) == nil && trouble != nil {
				return nil, fmt.Errorf("%s: %w", chapter, *trouble)
			}
			// The page must hear of the folders that it will have, and not of this computer's.
			for key, there := range map[string]string{"workspace": workspaceDir, "file": path.Join(workspaceDir, chapter+".md")} {
				if _, ok := m.Body[key]; ok {
					m.Body[key] = asJSON(there)
				}
			}
			b[lang] = append(b[lang], m)
		}
	}
	return b, nil
}

// recording is a page that asks one thing at most, and leaves.
type recording struct {
	request []byte
	mu      sync.Mutex
	heard   [][]byte
}

func (r *recording) Read(context.Context) (request []byte, err error) {
	if request, r.request = r.request, nil; request == nil {
		return nil, io.EOF
	}
	return request, nil
}

func (r *recording) Write(_ context.Context, message []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.heard = append(r.heard, message)
}
