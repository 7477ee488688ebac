package units_test

import (
	"strings"
	"testing"

	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/units"
)

const preamble = `import math
from dataclasses import dataclass

SCALE = 1000

@dataclass
class Box:
    mass: float
    size: float

    def heavier(self, extra: float) -> float:
        """axiomander:
        units:
            self.mass: [kg]
            extra: [kg]
            result: [kg]
        """
        return self.mass + extra

def speed(distance: float, time: float) -> float:
    """axiomander:
    units:
        distance: [m]
        time: [s]
        result: [m/s]
    """
    return distance / time

def add(a: float, b: float) -> float:
    return a + b

#@ ensures True
def hidden(a: float) -> float:
    return a

def f(m: float, s: float, ms: list[float], table: dict[str, float], box: Box, name: str, n: int) -> float:
    """axiomander:
    units:
        m: [m]
        s: [s]
        ms: [m]
        table: [m]
        box.mass: [kg]
        box.size: [m]
        result: [m]
    """
`

// check gives the first failure of a body for f, with a "?" before it if it is no mismatch.
func check(t *testing.T, body string) string {
	t.Helper()
	source := preamble + "    " + strings.ReplaceAll(body, "\n", "\n    ") + "\n"
	functions := link.NewMemory(map[string]string{"m.py": source}).Functions("m.py")
	if len(functions) == 0 {
		t.Fatalf("cannot read\n%s", body)
	}
	switch failures := units.Check(functions[len(functions)-1].Unit()); {
	case len(failures) == 0:
		return ""
	case failures[0].Kind == program.KindUnits:
		return failures[0].Message
	default:
		return "?" + failures[0].Message
	}
}

func TestConsistentBodiesPass(t *testing.T) {
	for _, body := range []string{
		"return 0",
		"return -abs(round(m, 2)) * SCALE // 2 % m * n",
		"return max(m - 0.0, 0) if name == 'a' and s > 0 else min(ms)",
		"return math.sqrt(m ** 2) + (m * m) ** 0.5 + m ** -1 * m * m",
		"return sum(x * x for x in ms) / m / len(ms)",
		"return speed(time=s, distance=m) * s + add(m, m)",
		"x = s\nx = m\nreturn x",
		"a, b = s, m\nq, r = divmod(b, m)\nreturn q * r",
		"x = 0\nfor i, y in enumerate(sorted(ms[1:])):\n    x += i * y\nreturn x",
		"out = []\nfor k, v in table.items():\n    out.append(v)\nreturn out[0]",
		"if name in table:\n    table[name] += m\nreturn table.get(name, 0)",
		"box.size = m\nreturn box.heavier(box.mass) / box.mass * Box(size=m, mass=0).size",
		"x = s\nif n:\n    x = m\nelse:\n    raise ValueError(f'{s}')\nreturn x",
	} {
		if got := check(t, body); got != "" {
			t.Errorf("%s\n%s", body, got)
		}
	}
}

func TestMismatchesNameBothDimensions(t *testing.T) {
	for body, want := range map[string]string{
		"return m / s / s":              "returns [m/s^2] where [m] is declared",
		"return m - 1":                  "subtracts [1] from [m]",
		"return m + SCALE":              "adds [1] to [m]",
		"return m % s":                  "takes the remainder of [m] by [s]",
		"return m if 0 < m < s else m":  "compares [m] with [s]",
		"return m if s in ms else m":    "compares [s] with [m]",
		"return max(m, 0, s)":           "takes the maximum of [m] and [s]",
		"return m * 2 ** s":             "has an exponent of [s] where [1] is needed",
		"return speed(s, m) * s":        "passes [s] as `distance` of speed, where [m] is declared",
		"box.heavier(m)\nreturn m":      "passes [m] as `extra` of Box.heavier, where [kg] is declared",
		"return add(m, s)":              "adds [s] to [m]",
		"ms.append(s)\nreturn m":        "stores [s] where [m] is declared",
		"b = box\nb.mass = m\nreturn m": "stores [m] where [kg] is declared",
		"return m if n else s":          "returns [s] where [m] is declared",

		"a = []\nb = a\nb.append(s)\nreturn sum(a)":                                     "returns [s] where [m] is declared",
		"x = y = m\nwhile n:\n    y = x\n    x = s\nreturn y":                           "returns [s] where [m] is declared",
		"x = m\nfor y in ms:\n    x = s\n    if n:\n        break\n    x = m\nreturn x": "returns [s] where [m] is declared",
		"try:\n    x = s\n    x = m / 2\nexcept Exception:\n    pass\nreturn x":         "returns [s] where [m] is declared",
	} {
		if got := check(t, body); got != want {
			t.Errorf("%s\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestWhatCannotBeFollowedIsUnsupported(t *testing.T) {
	for _, body := range []string{
		"return m + n",
		"return m ** n",
		"return hidden(m)",
		"return math.log(m)",
		"return math.sqrt(m)",
		"return float(name)",
		"return [m, s][n]",
		"g = speed\nreturn g(m, m)",
		"speed(*ms)\nreturn m",
		"x = m\nwhile n:\n    x *= m\nreturn x",
		"a, b = (m, m) if n else (s, s)\nreturn m * a / b",
		"a = []\na.append(a)\nreturn a",
	} {
		if got := check(t, body); !strings.HasPrefix(got, "?") {
			t.Errorf("%s\n got %q", body, got)
		}
	}
}
