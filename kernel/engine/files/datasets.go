package files

import (
	"bytes"
	"compress/gzip"
	"embed"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
	"github.com/labbook/labbook/kernel/store"
)

//go:embed data/iris.csv
var irisCSV []byte

//go:embed data/*.tsp
var tspFiles embed.FS

func builtInTSP(name string) (*event.TSP, error) {
	data, err := tspFiles.ReadFile("data/" + name + ".tsp")
	if err != nil {
		return nil, locale.F("the built-in instances are berlin52, eil51 and kroA100; for another, put its file in the workspace and call lab.ReadTSP",
			"内置的算例只有 berlin52、eil51 和 kroA100；其他算例请把文件放入工作区，再调用 lab.ReadTSP")
	}
	return parseTSP(data)
}

// iris is parsed once; those who get the reply only read it.
var iris = sync.OnceValues(func() (event.Reply, error) { return ParseTable(irisCSV, event.TableOptions{}) })

// DataDir returns the folder into which MNIST is unpacked when first asked
// for. It is the only one that a worker needs to read.
func DataDir() (string, error) { return store.CacheDir("data") }

// MNISTNames are the files that a cell may ask for.
var MNISTNames = []string{"train-images-idx3-ubyte", "train-labels-idx1-ubyte", "t10k-images-idx3-ubyte", "t10k-labels-idx1-ubyte"}

// ZippedMNIST returns one of MNIST's files as it is published.
func ZippedMNIST(name string) ([]byte, error) { return mnistFiles.ReadFile("data/" + name + ".gz") }

// unpacking keeps the sessions of one process from all doing the same work.
var unpacking sync.Mutex

// unpackMNIST returns the path of an unzipped MNIST file, writing it if it is missing or cut short.
func unpackMNIST(name string) (string, error) {
	packed, err := mnistFiles.Open("data/" + name + ".gz")
	if err != nil {
		return "", locale.F("MNIST has no such file; it has %s", "MNIST 中没有这个文件；它的文件是 %s", strings.Join(MNISTNames, ", "))
	}
	defer packed.Close()
	dir, err := DataDir()
	if err != nil {
		return "", err
	}
	unpacking.Lock()
	defer unpacking.Unlock()
	path := filepath.Join(dir, name)
	size, err := unzippedSize(packed.(io.ReadSeeker))
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(path); err == nil && info.Size() == size {
		return path, nil
	}
	data, err := gunzip(packed, size)
	if err != nil {
		return "", err
	}
	if err := store.WriteFile(path, data); err != nil {
		return "", locale.F("cannot unpack it (%v): free 60 MB, or set LABBOOK_CACHE to another folder",
			"无法解压（%v）：请腾出 60 MB 空间，或把 LABBOOK_CACHE 设为其他目录", err)
	}
	return path, nil
}

// unzippedSize reads the size that ends a gzip file, and goes back to its start.
func unzippedSize(f io.ReadSeeker) (int64, error) {
	var size uint32
	if _, err := f.Seek(-4, io.SeekEnd); err != nil {
		return 0, err
	}
	if err := binary.Read(f, binary.LittleEndian, &size); err != nil {
		return 0, err
	}
	_, err := f.Seek(0, io.SeekStart)
	return int64(size), err
}

func gunzip(packed io.Reader, sizeHint int64) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, sizeHint+bytes.MinRead))
	r, err := gzip.NewReader(packed)
	if err == nil {
		_, err = data.ReadFrom(io.LimitReader(r, event.MaxFile+1))
	}
	switch {
	case err != nil:
		return nil, locale.F("cannot unzip it (%v): it is cut short, damaged or not gzip; copy it again",
			"无法解压（%v）：文件不完整、已损坏，或不是 gzip 格式；请重新复制", err)
	case data.Len() > event.MaxFile:
		return nil, tooLarge()
	}
	return data.Bytes(), nil
}
