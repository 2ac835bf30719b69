package chapters_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/labbook/labbook/kernel/event"
	"github.com/labbook/labbook/kernel/render"
)

// summary is a cell's output as its golden file holds it: text and tables in
// full, and a line for each part of a figure's data.
func summary(events []event.Event) string {
	var b strings.Builder
	for _, e := range render.Settle(events) {
		b.WriteString(render.Plain([]event.Event{e}))
		if e.Figure != nil {
			describe(&b, "  ", reflect.ValueOf(*e.Figure))
		}
	}
	return b.String()
}

// describe goes by reflection so that a new field of Figure is pinned at once.
func describe(b *strings.Builder, path string, v reflect.Value) {
	if v.IsZero() || v.Kind() == reflect.Slice && v.Len() == 0 {
		return
	}
	if numbers, ok := v.Interface().([]float64); ok {
		fmt.Fprintf(b, "%s %s\n", path, digest(numbers))
		return
	}
	switch {
	case v.Kind() == reflect.Pointer:
		describe(b, path, v.Elem())
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			describe(b, path+"."+v.Type().Field(i).Name, v.Field(i))
		}
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() != reflect.String:
		// Of a long animation, the first, middle and last frames will do.
		for i, n := 0, v.Len(); i < n; i++ {
			if n <= 8 || i == 0 || i == n/2 || i == n-1 {
				describe(b, fmt.Sprintf("%s[%d]", path, i), v.Index(i))
			}
		}
	default:
		fmt.Fprintf(b, "%s %v\n", path, v)
	}
}

// digest sums up numbers. The mean weighted by position changes with their order.
func digest(numbers []float64) string {
	if len(numbers) <= 4 {
		return fmt.Sprintf("%.11g", numbers)
	}
	low, high, mean, weighted := math.Inf(1), math.Inf(-1), 0.0, 0.0
	n := float64(len(numbers))
	for i, x := range numbers {
		if !math.IsNaN(x) {
			low, high = min(low, x), max(high, x)
			mean += x / n
			weighted += x * float64(2*i+1) / (n * n)
		}
	}
	return fmt.Sprintf("%v numbers from %.11g to %.11g, mean %.11g, by position %.11g", n, low, high, mean, weighted)
}
