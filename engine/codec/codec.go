// Package codec turns plain Go data into canonical bytes: equal values give
// equal bytes on every machine, so the bytes can be hashed as well as stored.
package codec

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"sync"

	"github.com/fxamacker/cbor/v2"

	"axbuild/engine/digest"
)

// Strings are written as bytes because paths and literals need not be UTF-8.
var encoder = sync.OnceValue(func() cbor.EncMode {
	return must(cbor.EncOptions{Sort: cbor.SortBytewiseLexical, String: cbor.StringToByteString}.EncMode())
})

var decoder = sync.OnceValue(func() cbor.DecMode {
	return must(cbor.DecOptions{
		MaxNestedLevels:    math.MaxUint16,
		MaxArrayElements:   math.MaxInt32,
		MaxMapPairs:        math.MaxInt32,
		ByteStringToString: cbor.ByteStringToStringAllowed,
	}.DecMode())
})

var checked sync.Map // of reflect.Type

// Encode returns the bytes of a value. It panics if the value's type has a part
// that would be left out, since a digest would then miss changes to that part.
func Encode(value any) []byte {
	value = throughPointer(value)
	t := reflect.TypeOf(value)
	if _, ok := checked.Load(t); !ok {
		requirePlain(t, map[reflect.Type]bool{})
		checked.Store(t, true)
	}
	return must(encoder().Marshal(value))
}

// throughPointer keeps a pointer to a nil slice or map from being read back as a nil pointer.
func throughPointer(value any) any {
	switch v := reflect.Indirect(reflect.ValueOf(value)); {
	case reflect.TypeOf(value).Kind() != reflect.Pointer || !v.IsValid():
	case v.Kind() == reflect.Slice && v.IsNil():
		return reflect.MakeSlice(v.Type(), 0, 0).Interface()
	case v.Kind() == reflect.Map && v.IsNil():
		return reflect.MakeMap(v.Type()).Interface()
	}
	return value
}

// Decode reads what Encode wrote.
func Decode[V any](data []byte) (V, error) {
	var value V
	err := decoder().Unmarshal(data, &value)
	return value, err
}

// Digest hashes the bytes of a value.
func Digest(value any) digest.Digest {
	return digest.Of(Encode(value))
}

func requirePlain(t reflect.Type, seen map[reflect.Type]bool) {
	if seen[t] || reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.BinaryMarshaler]()) {
		return
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			if field.Name != "_" && (!field.IsExported() || field.Tag.Get("json") == "-") {
				panic(fmt.Sprintf("codec: %v.%s would not be encoded", t, field.Name))
			}
			requirePlain(field.Type, seen)
		}
	case reflect.Map:
		requirePlain(t.Key(), seen)
		requirePlain(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		requirePlain(t.Elem(), seen)
	case reflect.Interface, reflect.Func, reflect.Chan:
		panic(fmt.Sprintf("codec: %v is not plain data", t))
	default: // a number, a truth value or a string
	}
}

func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}
