package lab

import (
	"fmt"
	"os"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/guest/snapshot"
	"github.com/labbook/labbook/kernel/locale"
)

// Digits is a set of labelled pictures. It cannot be changed, so cells may
// share one freely; pixels stay bytes until a batch is taken.
type Digits struct {
	pixels, labels []byte
	size           int // pixels in a picture
}

var mnist struct {
	sync.Mutex
	train, test Digits
}

// MNIST returns the 60,000 training and 10,000 test digits of LeCun, Cortes and
// Burges, each 28×28 pixels from 0 (paper) to 255 (ink). Only the first call takes any time.
func MNIST() (train, test *Digits) {
	mnist.Lock()
	defer mnist.Unlock()
	if mnist.test.size == 0 {
		mnist.train = mnistPart("train")
		mnist.test = mnistPart("t10k")
	}
	return new(mnist.train), new(mnist.test)
}

func mnistPart(part string) Digits {
	images, labels := part+"-images-idx3-ubyte", part+"-labels-idx1-ubyte"
	_, pixels := mustParseIDX(images, mnistBytes(images, snapshot.SharedFile))
	_, digits := mustParseIDX(labels, mnistBytes(labels, snapshot.SharedFile))
	return Digits{pixels, digits, padSide * padSide}
}

// MNISTFile returns the bytes of one of MNIST's four IDX files:
// "train-images-idx3-ubyte", "train-labels-idx1-ubyte",
// "t10k-images-idx3-ubyte" or "t10k-labels-idx1-ubyte".
func MNISTFile(name string) []byte { return mnistBytes(name, os.ReadFile) }

func mnistBytes(name string, read func(path string) ([]byte, error)) []byte {
	data, err := read(ask(event.Request{Op: event.MNIST, Path: name}).Path)
	if err != nil {
		panic(locale.F("cannot read MNIST from labbook's cache: %v", "无法从 labbook 的缓存中读取 MNIST：%v", err))
	}
	return data
}

// NewDigits makes a set from a copy of the pixels, picture after picture, and a label for each picture.
func NewDigits(pixels, labels []byte) *Digits {
	if len(labels) == 0 || len(pixels) == 0 || len(pixels)%len(labels) != 0 {
		panic(locale.F("lab.NewDigits: %d pixels do not divide among %d labels; leave out the files' headers",
			"lab.NewDigits：%d 个像素不能平均分给 %d 个标签；请去掉文件头", len(pixels), len(labels)))
	}
	return &Digits{slices.Clone(pixels), slices.Clone(labels), len(pixels) / len(labels)}
}

// Len returns the number of pictures.
func (d *Digits) Len() int { return len(d.labels) }

// Dims returns the number of pictures, and of pixels in each.
func (d *Digits) Dims() (pictures, pixels int) { return len(d.labels), d.size }

// String gives the size of the set.
func (d *Digits) String() string { return fmt.Sprintf("lab.Digits(%d × %d)", d.Len(), d.size) }

// Slice returns the pictures from lo up to, but not including, hi, without copying them.
func (d *Digits) Slice(lo, hi int) *Digits {
	needSlice(lo, hi, d.Len())
	return &Digits{d.pixels[lo*d.size : hi*d.size], d.labels[lo:hi], d.size}
}

// Label returns the label of picture i.
func (d *Digits) Label(i int) int { return int(d.labels[d.checked(i)]) }

// Labels returns the label of every picture.
func (d *Digits) Labels() []int {
	labels := make([]int, d.Len())
	for i, label := range d.labels {
		labels[i] = int(label)
	}
	return labels
}

// Image returns the pixels of picture i, row by row.
func (d *Digits) Image(i int) []float64 {
	image, _ := d.Batch([]int{i})
	return image.RawRowView(0)
}

// Images returns every picture as a row of a new matrix. That is 8 bytes a
// pixel, 376 MB for all of MNIST's training set: to train, use Batch.
func (d *Digits) Images() *mat.Dense {
	indices := make([]int, d.Len())
	for i := range indices {
		indices[i] = i
	}
	images, _ := d.Batch(indices)
	return images
}

// Batch returns the pictures with these indices as the rows of a new matrix, and their labels.
func (d *Digits) Batch(indices []int) (images *mat.Dense, labels []int) {
	images = &mat.Dense{}
	return images, d.BatchInto(images, indices)
}

// BatchInto is Batch into a matrix whose memory is used again, which is
// quicker in a training loop. It gives images the right shape.
//
//	x := new(mat.Dense)
//	for ... { labels := train.BatchInto(x, order[i:i+100]) }
func (d *Digits) BatchInto(images *mat.Dense, indices []int) (labels []int) {
	if images == nil || len(indices) == 0 {
		panic(locale.F("a batch needs at least one index, and a matrix that is not nil, such as new(mat.Dense)",
			"一个批次至少需要一个下标，并且矩阵不能是 nil（可用 new(mat.Dense)）"))
	}
	labels = make([]int, len(indices))
	for row, i := range indices {
		labels[row] = d.Label(i)
	}
	ByteRows(images, d.pixels, d.size, indices)
	return labels
}

func (d *Digits) checked(i int) int {
	if i < 0 || i >= d.Len() {
		panic(locale.F("there is no picture %d; they go from 0 to %d", "没有第 %d 幅图像；下标从 0 到 %d", i, d.Len()-1))
	}
	return i
}
