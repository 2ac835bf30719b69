package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/labbook/labbook/kernel/course"
	"github.com/labbook/labbook/kernel/course/lesson"
	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/store"
)

// requireEditions fails unless dir has the blank copy of every chapter in both
// languages, and adds those that it lacks. Later versions need them to tell a
// learner's work from the author's in the copies that this one makes.
func requireEditions(dir string) error {
	book, err := course.Open("")
	if err != nil {
		return err
	}
	added := 0
	for _, ch := range book.Chapters {
		for _, lang := range []locale.Lang{locale.English, locale.Chinese} {
			blank, err := workspace.Blank(ch, lang)
			if err != nil {
				return err
			}
			path := filepath.Join(dir, fmt.Sprint(blank.Other[lesson.EditionKey], ".md.gz"))
			if _, err := os.Stat(path); err == nil {
				continue
			}
			var packed bytes.Buffer
			z := gzip.NewWriter(&packed)
			_, err = z.Write(blank.Bytes())
			if err := errors.Join(err, z.Close()); err != nil {
				return err
			}
			if err := store.WriteFile(path, packed.Bytes()); err != nil {
				return err
			}
			added++
		}
	}
	if added > 0 {
		return fmt.Errorf("%d blank copies were missing from %s and have been added: commit them, and run this again", added, dir)
	}
	return nil
}
