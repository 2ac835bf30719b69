package workspace

import (
	"syscall/js"

	"github.com/labbook/labbook/kernel/locale"
)

// lock waits until no other tab, or goroutine, is writing to the browser's
// storage. What is written until unlock is stored together, or else undone.
func lock(string) (unlock func() error, err error) {
	return func() error { return callFileSystem("unlock") }, callFileSystem("lock")
}

// callFileSystem uses a function of the file system that the site gives to package os.
func callFileSystem(name string) error {
	done := make(chan js.Value, 1)
	callback := js.FuncOf(func(_ js.Value, args []js.Value) any {
		done <- args[0]
		return nil
	})
	defer callback.Release()
	js.Global().Get("fs").Call(name, callback)
	switch failure := <-done; {
	case failure.IsNull():
		return nil
	case failure.Get("code").String() == "ENOSPC":
		return locale.F("This was not saved, because the browser's storage is full.", "浏览器的存储空间已满，本次改动未保存。")
	default:
		return locale.F("This was not saved, because the browser refused to store it (%s).", "浏览器拒绝存储（%s），本次改动未保存。", failure.Get("message").String())
	}
}
