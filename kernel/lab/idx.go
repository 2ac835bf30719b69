package lab

import (
	"encoding/binary"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/locale"
)

// ReadIDX reads a workspace file of bytes in MNIST's IDX format, gzipped or
// not. It returns the size of each dimension, and the values.
func ReadIDX(path string) (shape []int, values []byte) { return mustParseIDX(path, ReadBytes(path)) }

// ReadDigits reads labelled pictures, such as Fashion-MNIST, from a pair of IDX files in the workspace.
func ReadDigits(imagesPath, labelsPath string) *Digits {
	imageShape, pixels := ReadIDX(imagesPath)
	labelShape, labels := ReadIDX(labelsPath)
	if len(imageShape) < 2 || len(labelShape) != 1 || imageShape[0] != labelShape[0] {
		panic(locale.F("%s has shape %v and %s has shape %v; pass the images first, then a file with one label for each",
			"%s 的形状是 %v，%s 的形状是 %v；应先传入图像文件，再传入与之一一对应的标签文件", imagesPath, imageShape, labelsPath, labelShape))
	}
	return &Digits{pixels, labels, len(pixels) / len(labels)}
}

func mustParseIDX(path string, data []byte) (shape []int, values []byte) {
	shape, values, err := parseIDX(data)
	if err != nil {
		panic(locale.F("%s: %v", "%s：%v", path, err))
	}
	return shape, values
}

func parseIDX(data []byte) (shape []int, values []byte, err error) {
	const unsignedByte = 0x08
	switch {
	case len(data) < 4 || data[0] != 0 || data[1] != 0 || data[3] == 0:
		return nil, nil, locale.F("this is not an IDX file, which starts with two zero bytes; if it is gzipped, end its name in .gz",
			"这不是 IDX 文件（IDX 以两个零字节开头）；如果它经过 gzip 压缩，文件名应以 .gz 结尾")
	case data[2] != unsignedByte:
		return nil, nil, locale.F("its values are of IDX type %#02x; only unsigned bytes (0x08) are read, so decode it from lab.ReadBytes",
			"其数据类型是 IDX 的 %#02x；这里只读取无符号字节（0x08），请用 lab.ReadBytes 自行解码", data[2])
	case len(data) < 4+4*int(data[3]):
		return nil, nil, locale.F("the file is cut short inside its header; copy it again", "文件在文件头处就被截断了；请重新复制")
	}
	values = data[4+4*int(data[3]):]
	count := 1
	for d := range int(data[3]) {
		size := int(binary.BigEndian.Uint32(data[4+4*d:]))
		shape = append(shape, size)
		count = min(count*size, event.MaxFile+1)
	}
	switch {
	case count == 0:
		return nil, nil, locale.F("its shape is %v, so it holds nothing", "其形状是 %v，不含任何数据", shape)
	case count != len(values):
		return nil, nil, locale.F("its header gives the shape %v, but %d bytes follow: the file is cut short or damaged; copy it again",
			"文件头给出的形状是 %v，但后面有 %d 个字节：文件不完整或已损坏；请重新复制", shape, len(values))
	}
	return shape, values, nil
}
