package codec

import (
	"reflect"
	"testing"
)

type tree struct {
	Text  string
	Kids  []*tree
	Marks map[string]int
}

func TestRoundTrip(t *testing.T) {
	value := &tree{Text: "\xed\xa0\x80", Kids: []*tree{nil, {Kids: []*tree{}}}, Marks: map[string]int{"b": 1, "a": 2, "\xff": 3}}
	for range 1000 {
		value = &tree{Kids: []*tree{value}}
	}
	decoded, err := Decode[*tree](Encode(value))
	if err != nil || !reflect.DeepEqual(decoded, value) {
		t.Fatalf("the value changed (%v)", err)
	}
	for range 10 {
		if Digest(decoded) != Digest(value) {
			t.Fatal("equal values have different digests")
		}
	}
}

func TestPartsThatWouldBeLostAreRefused(t *testing.T) {
	for _, value := range []any{[]struct{ hidden int }{{1}}, map[string]any{}, struct{ F func() }{}} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("%T was encoded", value)
				}
			}()
			Encode(value)
		}()
	}
}

func TestAPointerToNothingStaysAPointer(t *testing.T) {
	list, _ := Decode[*[]string](Encode(new([]string)))
	set, _ := Decode[*map[string]bool](Encode(new(map[string]bool)))
	none, _ := Decode[*[]string](Encode((*[]string)(nil)))
	if list == nil || set == nil || none != nil {
		t.Errorf("got %v, %v and %v", list, set, none)
	}
}
