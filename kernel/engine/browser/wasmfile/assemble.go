package wasmfile

import (
	"encoding/binary"
	"math"
	"strings"
)

// Code is built from strings of instructions. One that leaves a value is used as an expression.

// The types of values.
const (
	int32Type, int64Type, float64Type, vectorType = "\x7f", "\x7e", "\x7c", "\x7b"
)

func unsigned(n int) string         { return string(binary.AppendUvarint(nil, uint64(n))) }
func sized(content string) string   { return unsigned(len(content)) + content }
func list(entries ...string) string { return unsigned(len(entries)) + do(entries...) }
func do(steps ...string) string     { return strings.Join(steps, "") }

// A function is one that is being assembled.
type function struct {
	name       string
	types      []string // of its parameters, and then of its other variables
	parameters int
	results    []string
	body       string
}

// variable returns the expression for a new one.
func (f *function) variable(valueType string) string {
	f.types = append(f.types, valueType)
	return getLocal + unsigned(len(f.types)-1)
}

// takes adds parameters. They must come before the other variables.
func (f *function) takes(valueType string, parameters ...*string) {
	f.has(valueType, parameters...)
	f.parameters = len(f.types)
}

func (f *function) has(valueType string, variables ...*string) {
	for _, v := range variables {
		*v = f.variable(valueType)
	}
}

func (f *function) vectors(n int) (variables []string) {
	for range n {
		variables = append(variables, f.variable(vectorType))
	}
	return variables
}

// assemble returns a module that exports the functions, and imports host.memory.
func assemble(functions ...*function) []byte {
	var types, indices, exports, bodies []string
	for i, f := range functions {
		var variables []string
		for _, t := range f.types[f.parameters:] {
			variables = append(variables, list(t))
		}
		types = append(types, "\x60"+list(f.types[:f.parameters]...)+list(f.results...))
		indices = append(indices, unsigned(i))
		exports = append(exports, sized(f.name)+"\x00"+unsigned(i))
		bodies = append(bodies, sized(list(variables...)+f.body+end))
	}
	section := func(id byte, entries ...string) string { return string([]byte{id}) + sized(list(entries...)) }
	const anyMemory = "\x02\x00\x00"
	return []byte(moduleHeader + section(typeSection, types...) + section(importSection, sized("host")+sized("memory")+anyMemory) +
		section(functionSection, indices...) + section(exportSection, exports...) + section(codeSection, bodies...))
}

func set(variable, value string) string {
	return value + setLocal + strings.TrimPrefix(variable, getLocal)
}
func increase(variable, by string) string { return set(variable, variable+by+add32) }

// at is the address so many steps on from a base.
func at(base, steps, step string) string { return base + steps + step + multiply32 + add32 }

func when(condition string, steps ...string) string { return condition + ifSo + do(steps...) + end }
func either(condition, first, second string) string { return when(condition, first, otherwise, second) }
func while(condition string, steps ...string) string {
	return when(condition, loop, do(steps...), condition, repeatIf, end)
}

// inPieces covers a length with pieces of the given sizes, as many of each as fit. The variable done says where a piece starts.
func inPieces(done, length string, sizes []int, piece func(size int) string) string {
	code := set(done, number32(0))
	for _, size := range sizes {
		code += while(done+number32(size)+add32+length+atMost32, piece(size), increase(done, number32(size)))
	}
	return code
}

// upTo repeats steps with the variable i going from 0 to n-1.
func upTo(i, n string, steps ...string) string {
	return inPieces(i, n, []int{1}, func(int) string { return do(steps...) })
}

func each(n int, step func(i int) string) (code string) {
	for i := range n {
		code += step(i)
	}
	return code
}

// A piece of a row is held in vectors of two numbers, or if it is one number wide, in both halves of one.

func pairs(width int) int { return (width + 1) / 2 }

func loadPair(address string, pair, width int) string {
	if width == 1 {
		return address + loadTwice
	}
	return address + loadVector + unsigned(16*pair)
}

func storePair(address string, pair, width int, value string) string {
	if width == 1 {
		return address + value + storeFirst
	}
	return address + value + storeVector + unsigned(16*pair)
}

// twice is a vector that holds x in both halves.
func twice(x float64) string {
	return constantVector + strings.Repeat(string(binary.LittleEndian.AppendUint64(nil, math.Float64bits(x))), 2)
}
