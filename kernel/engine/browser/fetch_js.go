package browser

import (
	"errors"
	"fmt"
	"strconv"
	"syscall/js"
	"time"

	"github.com/labbook/labbook/kernel/locale"
)

const (
	// patience is how long a download may bring nothing.
	patience = time.Minute
	// reportEvery keeps a fast download from flooding the page with its progress.
	reportEvery = 100 * time.Millisecond
)

// fetchBlob returns a file as a Blob. It calls the global fetch, which the page may have given a cache.
// The mode of caching is "default", or "reload" to replace what is kept.
func fetchBlob(url, caching string, report func(done, total int64)) (js.Value, error) {
	response, err := await(js.Global().Call("fetch", url, object{"cache": caching}))
	if err != nil {
		return js.Value{}, err
	} else if !response.Get("ok").Bool() {
		return js.Value{}, fmt.Errorf("HTTP %d", response.Get("status").Int())
	}
	total, _ := strconv.ParseInt(response.Get("headers").Call("get", "Content-Length").String(), 10, 64) // 0 if there is none
	reader, chunks := response.Get("body").Call("getReader"), js.Global().Get("Array").New()
	var done int64
	var reported time.Time
	for {
		next, err := await(reader.Call("read"))
		if err != nil {
			return js.Value{}, err
		}
		finished := next.Get("done").Bool()
		if !finished {
			chunks.Call("push", next.Get("value"))
			done += int64(next.Get("value").Length())
		}
		if total > 0 {
			done = min(done, total) // the browser may be unzipping it
		}
		if finished || time.Since(reported) > reportEvery {
			reported = time.Now()
			report(done, total)
		}
		if finished {
			return js.Global().Get("Blob").New(chunks), nil
		}
	}
}

// await waits for a promise of the network.
func await(promise js.Value) (js.Value, error) {
	settled := make(chan js.Value, 1)
	var listener js.Func
	listener = js.FuncOf(func(_ js.Value, args []js.Value) any {
		listener.Release()
		settled <- args[0].Index(0)
		return nil
	})
	js.Global().Get("Promise").Call("allSettled", []any{promise}).Call("then", listener)
	select {
	case outcome := <-settled:
		if outcome.Get("status").String() == "rejected" {
			return js.Value{}, errors.New(js.Global().Call("String", outcome.Get("reason")).String())
		}
		return outcome.Get("value"), nil
	case <-time.After(patience):
		return js.Value{}, locale.F("nothing arrived for %v", "%v 内没有收到任何数据", patience)
	}
}
