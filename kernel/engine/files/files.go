// Package files answers a cell's requests for files and data sets.
//
// It runs in the parent process, so the parsers and the 11 MB of MNIST are
// linked into no worker, and a worker needs no access to the workspace at all.
package files

import (
	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// Serve carries out a cell's request, inside the workspace folder only.
// With no workspace, just the data sets are served.
func Serve(workspace string, r event.Request) event.Reply { return answer(folder(workspace), r) }

// storage holds files by their allowed names: the workspace itself, or a Run's view of it.
type storage interface {
	load(name string) ([]byte, error)
	save(name string, data []byte) error
}

func answer(workspace storage, r event.Request) event.Reply {
	reply, err := serve(workspace, r)
	return replyOr(reply, inFile(r.Path, err))
}

func replyOr(reply event.Reply, err error) event.Reply {
	if err != nil {
		return event.Reply{Err: new(locale.Of(err))}
	}
	return reply
}

func inFile(name string, err error) error {
	if name == "" || err == nil {
		return err
	}
	return locale.F("%.200s: %v", "%.200s：%v", name, err)
}

func serve(workspace storage, r event.Request) (reply event.Reply, err error) {
	switch r.Op {
	case event.Iris:
		return iris()
	case event.Normalize:
		for _, word := range r.Words {
			reply.Words = append(reply.Words, normalForm(word))
		}
	case event.TSPLIB:
		reply.TSP, err = builtInTSP(r.Path)
	case event.ReadTSP:
		var data []byte
		if data, err = read(workspace, r.Path); err == nil {
			reply.TSP, err = parseTSP(data)
		}
	case event.MNIST:
		reply.Path, err = unpackMNIST(r.Path)
	case event.ReadFile:
		reply.Data, err = read(workspace, r.Path)
	case event.WriteFile:
		err = write(workspace, r.Path, r.Data)
	case event.ReadTable:
		if r.Data, err = read(workspace, r.Path); err != nil {
			return reply, err
		}
		return convert(r)
	case event.WriteTable:
		formatted, err := convert(r)
		if err != nil {
			return reply, err
		}
		return reply, write(workspace, r.Path, formatted.Data)
	default:
		err = locale.F("unknown request %q", "未知的请求 %q", r.Op)
	}
	return reply, err
}
