package course

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/labbook/labbook/kernel/locale"
)

// DataFolder holds data files that a chapter need not name.
const DataFolder = "data/"

// DataKey names, in the front matter of a lone file, the chapter whose data files its cells may read.
const DataKey = "data_of"

// OwnFiles lists the files in the chapter's folder that its author put there,
// leaving out Markdown, its backups, and what labbook keeps for itself.
func (ch *Chapter) OwnFiles() (names []string) {
	if ch.Alone() {
		return nil
	}
	// What cannot be listed cannot be read either, and a cell that tries says so.
	_ = fs.WalkDir(ch.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return nil
		}
		endings := strings.Split(strings.ToLower(strings.TrimRight(entry.Name(), "~#")), ".")
		private := endings[0] == "" || slices.Contains(endings[1:], "md") || strings.HasSuffix(name, "~") ||
			slices.Contains([]string{"golden", "synced.json", "code.zh.txt"}, name)
		if private && entry.IsDir() {
			return fs.SkipDir
		}
		if info, err := fs.Stat(ch.FS, name); !private && err == nil && info.Mode().IsRegular() {
			names = append(names, name)
		}
		return nil
	})
	return names
}

// Mentions reports whether text names a file by its whole path in the chapter's folder.
func Mentions(text, name string) bool {
	if path.Ext(name) == "" {
		return false // it could be any word
	}
	inName := func(b byte) bool {
		return b == '_' || b == '-' || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
	}
	for _, written := range []string{name, strings.ReplaceAll(name, " ", "%20"), (&url.URL{Path: name}).EscapedPath()} {
		parts := strings.Split(" "+text+"  ", written)
		for i := 1; i < len(parts); i++ {
			before, after := " "+strings.TrimSuffix(parts[i-1], "./"), strings.TrimPrefix(parts[i], ".")+" "
			if last := before[len(before)-1]; !inName(last) && last != '/' && last != '.' && !inName(after[0]) {
				return true
			}
		}
	}
	return false
}

// IsPicture reports whether a file's name is a picture's.
func IsPicture(name string) bool {
	return slices.Contains([]string{".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp"}, strings.ToLower(path.Ext(name)))
}

// NarrowFigure names the file beside a stored figure that has it laid out for a phone.
func NarrowFigure(name string) string { return strings.TrimSuffix(name, ".svg") + narrowEnding }

// LinkedAs returns the name by which a lesson links to a file, which for a narrow figure is the wide one's.
func LinkedAs(name string) string {
	if stem, ok := strings.CutSuffix(name, narrowEnding); ok {
		return stem + ".svg"
	}
	return name
}

const narrowEnding = ".narrow.svg"

// DataFiles lists the files that the chapter's cells may read: those in
// DataFolder, and those that the lesson or the key's code names. Answers run
// with the same rights, so the rest of a teacher's folder is out of reach.
func (ch *Chapter) DataFiles() []string {
	if ch.dataOwner != nil {
		return ch.dataOwner.DataFiles()
	}
	names := slices.DeleteFunc(ch.OwnFiles(), func(name string) bool { return strings.HasPrefix(name, "figures/") })
	if len(names) == 0 {
		return nil
	}
	var prose, code strings.Builder
	for _, l := range ch.Versions() {
		prose.WriteString(l.Text())
		for _, c := range l.Cells {
			code.WriteString(c.Source + "\n")
		}
	}
	if key, _ := ch.Key(locale.English); key != nil {
		for _, c := range key.File.Cells {
			code.WriteString(c.Source + "\n")
		}
	}
	// A students' edition has lost the solutions that named some of its files.
	released := ch.ForStudents()
	return slices.DeleteFunc(names, func(name string) bool {
		return !strings.HasPrefix(name, DataFolder) && !Mentions(code.String(), name) &&
			(IsPicture(name) || !released && !Mentions(prose.String(), name))
	})
}

// Data returns the chapter's DataFiles, for a session's cells to read.
func (ch *Chapter) Data() fs.FS {
	if ch.dataOwner != nil {
		return ch.dataOwner.Data()
	} else if ch.FS == nil {
		return nil
	}
	return chosenFiles{ch.FS, sync.OnceValue(ch.DataFiles)}
}

type chosenFiles struct {
	folder fs.FS
	names  func() []string
}

func (c chosenFiles) Open(name string) (fs.File, error) {
	if !slices.Contains(c.names(), name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return c.folder.Open(name)
}

// DataDigest changes with any of the chapter's DataFiles, but not with the line
// ends that Git gives them. It is "" if there are none.
func (ch *Chapter) DataDigest() string {
	names := ch.DataFiles()
	if len(names) == 0 {
		return ""
	}
	sum, files := sha256.New(), ch.Data()
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		text := strings.ReplaceAll(string(data), "\r\n", "\n")
		fmt.Fprintf(sum, "%q %t %d %s", name, err == nil, len(text), text)
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}
