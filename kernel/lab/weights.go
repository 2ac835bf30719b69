package lab

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/labbook/labbook/kernel/locale"
)

// A weights file is the magic line and a version byte; for each matrix its
// rows and columns as uint32 and its values as float64; then a CRC-32 of all
// that. Numbers are little-endian.
const (
	weightsMagic   = "labbook weights\n"
	weightsVersion = 1
)

// SaveWeights writes matrices to a workspace file, exactly.
func SaveWeights(path string, matrices ...*mat.Dense) {
	data := append([]byte(weightsMagic), weightsVersion)
	for k, m := range matrices {
		if m == nil || m.IsEmpty() {
			panic(locale.F("lab.SaveWeights: matrix %d is nil or empty; build the network before saving it",
				"lab.SaveWeights：第 %d 个矩阵是 nil 或空矩阵；请先构建网络再保存", k+1))
		}
		rows, cols := m.Dims()
		data = binary.LittleEndian.AppendUint32(data, uint32(rows))
		data = binary.LittleEndian.AppendUint32(data, uint32(cols))
		for i := range rows {
			for _, v := range m.RawRowView(i) {
				data = binary.LittleEndian.AppendUint64(data, math.Float64bits(v))
			}
		}
	}
	WriteBytes(path, binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)))
}

// LoadWeights returns the matrices that SaveWeights wrote, in the same order.
func LoadWeights(path string) []*mat.Dense {
	matrices, err := parseWeights(ReadBytes(path))
	if err != nil {
		panic(locale.F("%s: %v", "%s：%v", path, err))
	}
	return matrices
}

func parseWeights(data []byte) ([]*mat.Dense, error) {
	damaged := locale.F("the file is cut short or damaged; save the weights again", "文件不完整或已损坏；请重新保存权值")
	body, ok := bytes.CutPrefix(data, []byte(weightsMagic))
	switch {
	case !ok:
		return nil, locale.F("this is not a file written by lab.SaveWeights", "这不是 lab.SaveWeights 写出的文件")
	case len(body) < 5:
		return nil, damaged
	case body[0] != weightsVersion:
		return nil, locale.F("the weights are in format %d and this labbook reads format %d; update labbook, or save them again",
			"权值文件的格式版本是 %d，而当前的 labbook 只能读取版本 %d；请升级 labbook，或重新保存", body[0], weightsVersion)
	case crc32.ChecksumIEEE(data[:len(data)-4]) != binary.LittleEndian.Uint32(data[len(data)-4:]):
		return nil, damaged
	}
	var matrices []*mat.Dense
	for body = body[1 : len(body)-4]; len(body) > 0; {
		if len(body) < 8 {
			return nil, damaged
		}
		rows, cols := uint64(binary.LittleEndian.Uint32(body)), uint64(binary.LittleEndian.Uint32(body[4:]))
		if body = body[8:]; rows*cols == 0 || rows*cols > uint64(len(body)/8) {
			return nil, damaged
		}
		values := make([]float64, rows*cols)
		for i := range values {
			values[i], body = math.Float64frombits(binary.LittleEndian.Uint64(body)), body[8:]
		}
		matrices = append(matrices, mat.NewDense(int(rows), int(cols), values))
	}
	return matrices, nil
}
