package main

import (
	"strconv"
	"strings"

	"github.com/labbook/labbook/kernel/locale"
)

// byteSize is a flag such as 512MB. Units are powers of 1024.
type byteSize int64

// UnmarshalText reads a number and its unit. A bare number is refused, since
// it is more often meant as megabytes than as bytes.
func (b *byteSize) UnmarshalText(text []byte) error {
	upper := strings.ToUpper(string(text))
	number := strings.TrimRight(upper, "KMGIB")
	unit := map[string]float64{
		"B": 1,
		"K": 1 << 10, "KB": 1 << 10, "KIB": 1 << 10,
		"M": 1 << 20, "MB": 1 << 20, "MIB": 1 << 20,
		"G": 1 << 30, "GB": 1 << 30, "GIB": 1 << 30,
	}[upper[len(number):]]
	n, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if size := n * unit; err == nil && size >= 1 && size <= 1<<50 {
		*b = byteSize(size)
		return nil
	}
	return locale.F("%q is not a size: write a number and a unit, such as 500KB, 64MB or 2GB",
		"%q 不是有效的大小：请写成数字加单位，如 500KB、64MB、2GB", text)
}
