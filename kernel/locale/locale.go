// Package locale holds a message in English and Chinese at once.
//
// Both wordings stand side by side where the message is made, so neither can
// be forgotten, and the reader's language is chosen only when it is shown.
package locale

import (
	"errors"
	"fmt"
	"slices"
)

// Lang is a language that labbook speaks.
type Lang string

// The languages of the course.
const (
	English Lang = "en"
	Chinese Lang = "zh"
)

// Pick returns the wording for l.
func (l Lang) Pick(en, zh string) string {
	if l == Chinese {
		return zh
	}
	return en
}

// Text is one message in both languages. It is also an error.
type Text struct {
	EN string `json:"en"`
	ZH string `json:"zh"`
}

// F formats a message in both languages. An argument that is a Text, or an
// error that holds one, is put into the language of each format.
func F(en, zh string, args ...any) Text {
	return Text{EN: format(English, en, args), ZH: format(Chinese, zh, args)}
}

func format(l Lang, layout string, args []any) string {
	args = slices.Clone(args)
	for i, arg := range args {
		if err, ok := arg.(error); ok {
			args[i] = Of(err).In(l)
		}
	}
	return fmt.Sprintf(layout, args...)
}

// Same is a message that reads alike in both languages, such as a name or
// the compiler's own words.
func Same(s string) Text { return Text{EN: s, ZH: s} }

// Of returns the Text inside err, or else err's own message in both languages.
func Of(err error) Text {
	if t, ok := errors.AsType[Text](err); ok {
		return t
	}
	return Same(err.Error())
}

// In returns the message in language l.
func (t Text) In(l Lang) string { return l.Pick(t.EN, t.ZH) }

// Error returns the English message.
func (t Text) Error() string { return t.EN }
