package contract

import (
	"maps"
	"reflect"
	"strings"
	"testing"

	"axbuild/toolchains/python/syntax"
)

func withoutIDs(n *syntax.Node) *syntax.Node {
	return syntax.Renumber(n, func(int32) int32 { return 0 })
}

var groupings = map[string]string{
	"a ==> b ==> c":                                "a ==> (b ==> c)",
	"a or b ==> c and not d":                       "(a or b) ==> (c and (not d))",
	"a ==> b <==> c ==> d":                         "(a ==> b) <==> (c ==> d)",
	"a ==> b if c else d":                          "a ==> (b if c else d)",
	"a==>b<=c":                                     "a ==> (b <= c)",
	"a and forall x in xs :: p or q ==> r":         "a and (forall x in xs :: ((p or q) ==> r))",
	"not exists x in xs[::2] :: x <==> y":          "not (exists x in (xs[::2]) :: (x <==> y))",
	"forall i, v in enumerate(a), j in b :: p":     "forall (i, v) in enumerate(a), j in (b) :: (p)",
	"forall x in a if x if y, z in b if z :: p":    "forall x in (a) if (x) if (y), z in b if (z) :: p",
	"forall x in a :: exists y in b :: x < y":      "forall x in a :: (exists y in b :: (x < y))",
	"implies(forall x in a :: p, q)":               "implies((forall x in a :: p), q)",
	"all(exists y in x :: y ==> z for x in a)":     "all((exists y in x :: (y ==> z)) for x in a)",
	"exists(path) and forall and a.exists == '::'": "(exists(path)) and (forall) and (a.exists) == '::'",
	"(a # ==> is no operator here\n and b)":        "a and b",
}

func TestClausesGroup(t *testing.T) {
	for bare, bracketed := range groupings {
		got, err := ParseClause(bare)
		want, wantErr := ParseClause(bracketed)
		if err != nil || wantErr != nil || !reflect.DeepEqual(withoutIDs(got), withoutIDs(want)) {
			t.Errorf("%s was read as %s: %v, %v", bare, syntax.Print(got), err, wantErr)
		}
	}
}

func TestMalformedClauses(t *testing.T) {
	for _, text := range []string{
		"", "a ==>", "==> a", "a b", "a = 1", "a) or (b", "a; b", "yield", "await a", "*a", ",",
		"forall x in xs", "forall x :: p", "forall x in xs: p", "forall x in xs ::", "forall x in :: p", "forall f() in a :: p",
	} {
		if n, err := ParseClause(text); err == nil {
			t.Errorf("%q was read as %s", text, syntax.Print(n))
		}
	}
}

func FuzzClause(f *testing.F) {
	for text := range groupings {
		f.Add(text)
	}
	f.Add(`f"{a!r:>{b}}" in {k: -1 ** 2 for k in b'\x00'}`)
	f.Fuzz(func(t *testing.T, text string) {
		n, err := ParseClause(strings.ToValidUTF8(text, "?"))
		if err != nil {
			return
		}
		printed := syntax.Print(n)
		if again, err := ParseClause(printed); err != nil || syntax.Print(again) != printed {
			t.Errorf("%q is printed as %q, which is read as %q: %v", text, printed, syntax.Print(again), err)
		}
	})
}

var dimensions = map[string]map[string]int{
	"[1]":                  {},
	"[m/m]":                {},
	"[kg * m / s^2]":       {"kg": 1, "m": 1, "s": -2},
	"[a/b*c]":              {"a": 1, "b": -1, "c": 1},
	"[cent/(person*hour)]": {"cent": 1, "person": -1, "hour": -1},
	"[(1/s)^-2 * m^(-1)]":  {"s": 2, "m": -1},
	"[°C/€]":               {"°C": 1, "€": -1},
}

func TestDimensions(t *testing.T) {
	for text, want := range dimensions {
		if got, err := ParseDimension(text); err != nil || !maps.Equal(got, want) {
			t.Errorf("%s was read as %v: %v", text, got, err)
		}
	}
	for _, text := range []string{"[]", "[m s]", "[m+s]", "[2*m]", "[m^]", "[m^0.5]", "[m**2]", "[(m]", "[(m^999)^999]", "[\x1b]"} {
		if got, err := ParseDimension(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func FuzzDimension(f *testing.F) {
	for text := range dimensions {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := ParseDimension(text); err != nil || strings.Count(text, "(")+strings.Count(text, "[") >= syntax.MaxBrackets {
			return
		}
		if ratio, err := ParseDimension("(" + text + ")/(" + text + ")"); err != nil || len(ratio) > 0 {
			t.Errorf("%q over itself is %v: %v", text, ratio, err)
		}
	})
}
