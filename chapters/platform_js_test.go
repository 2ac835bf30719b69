package chapters_test

import (
	"os"

	"github.com/labbook/labbook/kernel/engine/browser"
)

// tools/site/inbrowser runs the same tests in a browser.
func init() { platform = browser.New(browser.Options{Base: os.Getenv("LABBOOK_ENGINE")}) }
