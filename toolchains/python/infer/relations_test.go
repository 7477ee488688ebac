package infer

import (
	"slices"
	"testing"

	"axbuild/toolchains/python/syntax"
)

func TestRelationsFindClosedForms(t *testing.T) {
	var states [][]int64
	for rate := int64(1); rate <= 12; rate++ {
		for i := range int64(9) {
			states = append(states, []int64{rate, i, i * (i + 1) / 2, rate*i + 3})
		}
	}
	var got []string
	for _, equation := range Relations([]*syntax.Node{name("rate"), name("i"), name("pins"), name("due")}, 1, states) {
		got = append(got, syntax.Print(equation))
	}
	for _, want := range []string{"rate * i + 3 == due", "i * i + i == 2 * pins"} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
}

func TestStrideIsTheCommonDivisor(t *testing.T) {
	offset := Quantity{Now: name("offset"), Start: Number(1)}
	if got := Stride(offset, []int64{8, -12, 0}); len(got) != 1 || syntax.Print(got[0]) != "offset % 4 == 1 % 4" {
		t.Errorf("got %v", got)
	}
	if got := Stride(offset, []int64{2, 3}); got != nil {
		t.Errorf("got %v for moves with no common divisor", got)
	}
}
