package notebook

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/course/workspace"
	"github.com/labbook/labbook/kernel/locale"
)

func unzipped(t *testing.T, data []byte) map[string][]byte {
	files, err := workspace.ReadArchive(data)
	must(t, err)
	return files
}

func TestAnArchiveComesBack(t *testing.T) {
	there := dial(t, serve(t, sample))
	there.save("base", "base := 10")
	there.ask(request{Op: "addFile", Name: "sets/a.csv", Data: []byte("there")})
	there.ask(request{Op: "addFile", Name: "b.csv", Data: []byte("there")})
	archive := decode[handIn](t, there.ask(request{Op: "archive"}))
	add := request{Op: "addFile", Name: "labbook-work (1).zip", Data: archive.Data}

	empty := dial(t, serve(t, sample))
	empty.ask(add)
	empty.until(func() bool { return empty.fields.Values["base"] == "base := 10" })
	again := unzipped(t, decode[handIn](t, empty.ask(request{Op: "archive"})).Data)
	for name, data := range unzipped(t, archive.Data) {
		if !bytes.Equal(again[name], data) {
			t.Errorf("%s did not come back as it was", name)
		}
	}

	c := dial(t, serve(t, sample))
	c.save("uses", "// only here")
	c.ask(request{Op: "addFile", Name: "b.csv", Data: []byte("here")})
	said := decode[[]locale.Text](t, c.ask(add))
	c.until(func() bool {
		return c.fields.Values["base"] == "base := 10" && c.fields.Values["uses"] == "// only here"
	})
	for name, want := range map[string]string{"sets/a.csv": "there", "b.csv": "here"} {
		if got := decode[handIn](t, c.ask(request{Op: "getFile", Name: name})).Data; string(got) != want {
			t.Errorf("%s holds %q", name, got)
		}
	}
	if !strings.Contains(fmt.Sprint(said), "b.csv differs") {
		t.Errorf("it says %v", said)
	}
	if _, refusal := c.try(request{Op: "addFile", Name: archive.Name, Data: archive.Data[:len(archive.Data)/2]}); refusal == nil {
		t.Error("half an archive was taken")
	}
}

func TestAnArchiveStaysInsideTheWorkspace(t *testing.T) {
	var packed bytes.Buffer
	z := zip.NewWriter(&packed)
	for _, name := range []string{"labbook-work/../out.txt", "labbook-work//root.txt", "other/x.txt", "labbook-work/in.txt"} {
		_, err := z.Create(name)
		must(t, err)
	}
	must(t, z.Close())
	if got := slices.Collect(maps.Keys(unzipped(t, packed.Bytes()))); !slices.Equal(got, []string{"in.txt"}) {
		t.Errorf("it would write %q", got)
	}
}
