package link

import (
	"reflect"
	"testing"

	"axbuild/toolchains/python/program"
)

// populate gives every pointer, slice and map in a value one entry, down to some depth.
func populate(v reflect.Value, depth int) {
	switch v.Kind() {
	case reflect.Pointer:
		if depth > 0 {
			v.Set(reflect.New(v.Type().Elem()))
			populate(v.Elem(), depth-1)
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		populate(v.Index(0), depth)
		if first := v.Index(0); first.Kind() == reflect.Pointer && first.IsNil() {
			v.SetZero()
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf("key"), reflect.Zero(v.Type().Elem()))
	case reflect.Struct:
		for i := range v.NumField() {
			populate(v.Field(i), depth)
		}
	default:
	}
}

// eachChange makes every small change to a value in turn, and undoes it after the visit.
func eachChange(t *testing.T, v reflect.Value, path string, visit func(path string)) {
	try := func(change func()) {
		saved := reflect.New(v.Type()).Elem()
		saved.Set(v)
		change()
		visit(path)
		v.Set(saved)
	}
	switch v.Kind() {
	case reflect.Bool:
		try(func() { v.SetBool(true) })
	case reflect.String:
		try(func() { v.SetString("changed") })
	case reflect.Int, reflect.Int32:
		try(func() { v.SetInt(1) })
	case reflect.Uint8:
		try(func() { v.SetUint(1) })
	case reflect.Pointer:
		if !v.IsNil() {
			eachChange(t, v.Elem(), path, visit)
		}
	case reflect.Slice:
		if v.Len() > 0 {
			try(v.SetZero)
			eachChange(t, v.Index(0), path+"[0]", visit)
		}
	case reflect.Map:
		try(v.SetZero)
		entry := reflect.New(v.Type().Elem()).Elem()
		eachChange(t, entry, path+"[key]", func(path string) {
			v.SetMapIndex(reflect.ValueOf("key"), entry)
			visit(path)
			v.SetMapIndex(reflect.ValueOf("key"), reflect.Zero(entry.Type()))
		})
	case reflect.Struct:
		for i := range v.NumField() {
			eachChange(t, v.Field(i), path+"."+v.Type().Field(i).Name, visit)
		}
	default:
		t.Fatalf("%s: the test cannot change a %s", path, v.Kind())
	}
}

func testEveryField[T any](t *testing.T, seal func(*T) Seal) {
	definition := new(T)
	populate(reflect.ValueOf(definition).Elem(), 2)
	seen := map[Digest]string{seal(definition).Whole: "the original"}
	eachChange(t, reflect.ValueOf(definition), reflect.TypeFor[T]().Name(), func(path string) {
		whole := seal(definition).Whole
		if other, same := seen[whole]; same {
			t.Errorf("a change to %s gives the digest of %s", path, other)
		}
		seen[whole] = path
	})
}

func TestEveryFieldIsHashed(t *testing.T) {
	testEveryField(t, func(f *program.Function) Seal { _, whole := sealFunction(f); return whole })
	testEveryField(t, sealClass)
	testEveryField(t, sealVariable)
	// Entry.Unit fills in Target, StubModules and the three kinds of definition.
	if fields := reflect.TypeFor[program.Unit]().NumField(); fields != 5 {
		t.Errorf("a unit has %d fields: hash the new one, and count it here", fields)
	}
}
