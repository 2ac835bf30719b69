package main

import (
	"cmp"
	"os"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
)

// language finds the user's language before the command line is parsed, since
// help and usage errors need it too.
func language(args []string) locale.Lang {
	name := cmp.Or(os.Getenv("LABBOOK_LANG"), os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), systemLocale())
	for i, arg := range args {
		if arg == "--" {
			break
		}
		if value, ok := strings.CutPrefix(arg, "--lang="); ok {
			name = value
		} else if arg == "--lang" && i+1 < len(args) {
			name = args[i+1]
		}
	}
	if strings.HasPrefix(strings.ToLower(name), "zh") {
		return locale.Chinese
	}
	return locale.English
}
