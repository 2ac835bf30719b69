package jupyter

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/labbook/labbook/kernel/engine/program"
	"github.com/labbook/labbook/kernel/render"
	"github.com/labbook/labbook/kernel/render/terminal"
)

// answer returns the content of the reply to a request, or nil if there is to be none.
func (k *kernel) answer(ctx context.Context, r *request, command []*request) object {
	switch r.Header.Type {
	case "kernel_info_request":
		return object{
			"status": "ok", "protocol_version": protocolVersion, "implementation": "labbook", "implementation_version": k.Version,
			"banner": "labbook " + k.Version, "help_links": []object{},
			"language_info": object{"name": "go", "version": strings.TrimPrefix(runtime.Version(), "go"), "mimetype": "text/x-go", "file_extension": ".go"},
		}
	case "execute_request":
		return k.execute(ctx, r, command)
	case "complete_request":
		return k.complete(r)
	case "inspect_request":
		return k.inspect(r)
	case "is_complete_request":
		return isComplete(r.Content.Code)
	case "history_request":
		return object{"status": "ok", "history": []object{}}
	case "comm_info_request":
		return object{"status": "ok", "comms": object{}}
	case "interrupt_request":
		k.mu.Lock()
		defer k.mu.Unlock()
		k.interrupt()
		return object{"status": "ok"}
	case "shutdown_request":
		return object{"status": "ok", "restart": r.Content.Restart}
	}
	return nil
}

func (k *kernel) execute(ctx context.Context, r *request, command []*request) object {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	k.mu.Lock()
	k.interrupt = cancel
	k.mu.Unlock()
	if !r.Content.Silent {
		k.count++
		k.publish(r, "execute_input", object{"code": r.Content.Code, "execution_count": k.count})
	}
	out := &output{kernel: k, request: r}
	result := k.notebook.run(ctx, r, command, k.count, out.emit)
	out.finish()
	if note := result.Note.In(k.Lang); note != "" {
		out.publish("stream", object{"name": "stderr", "text": render.Clean(note) + "\n"})
	}
	if result.Failure == nil {
		return object{"status": "ok", "execution_count": k.count, "user_expressions": object{}, "payload": []object{}}
	}
	f := k.notebook.labelled(result.Failure)
	report := terminal.Terminal{Lang: k.Lang}.Failure(f, k.notebook.source)
	if r.Metadata.CellID == "" {
		k.notebook.script.Remove(result.ID) // it can never be put right, so later cells must not wait for it
	}
	name, value, traceback := string(f.Cause), render.Clean(f.Message.In(k.Lang)), strings.Split(strings.TrimRight(report, "\n"), "\n")
	out.publish("error", object{"ename": name, "evalue": value, "traceback": traceback})
	return object{"status": "error", "execution_count": k.count, "ename": name, "evalue": value, "traceback": traceback}
}

// byteOffset converts a cursor, which the protocol counts in code points.
func byteOffset(code string, cursor int) int {
	runes := []rune(code)
	return len(string(runes[:max(0, min(cursor, len(runes)))]))
}

func (k *kernel) complete(r *request) object {
	code := r.Content.Code
	found := k.notebook.script.Complete(k.notebook.session, code, byteOffset(code, r.Content.Cursor))
	matches := []string{}
	for _, item := range found.Items {
		matches = append(matches, item.Name)
	}
	return object{
		"status": "ok", "matches": matches, "metadata": object{},
		"cursor_start": utf8.RuneCountInString(code[:found.Start]), "cursor_end": r.Content.Cursor,
	}
}

// inspect gives the type of the name at the cursor, or else the signature of the call around it.
func (k *kernel) inspect(r *request) object {
	code := r.Content.Code
	rest := strings.TrimLeftFunc(code[byteOffset(code, r.Content.Cursor):], func(c rune) bool { return c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c) })
	end := len(code) - len(rest)
	found := k.notebook.script.Complete(k.notebook.session, code, end)
	text := found.Signature
	if i := slices.IndexFunc(found.Items, func(c program.Completion) bool { return c.Name == code[found.Start:end] }); i >= 0 {
		text = found.Items[i].Name + " " + found.Items[i].Detail
	}
	data := object{}
	if text != "" {
		data["text/plain"] = text
	}
	return object{"status": "ok", "found": text != "", "data": data, "metadata": object{}}
}

func isComplete(code string) object {
	switch {
	case program.Unfinished(code):
		return object{"status": "incomplete", "indent": "\t"}
	case !program.Parses(code):
		return object{"status": "invalid"}
	}
	return object{"status": "complete"}
}
