package types

import (
	"os/exec"
	"strings"
	"testing"
)

func TestBuiltinExceptionsHaveCPythonsBases(t *testing.T) {
	var names, want []string
	for class, base := range builtinExceptions {
		if name, builtin := strings.CutPrefix(class, "builtins."); builtin && base != "" {
			names, want = append(names, name), append(want, ShortName(base))
		}
	}
	const script = "import builtins, sys\nfor name in sys.argv[1:]: print(*(b.__name__ for b in getattr(builtins, name).__bases__), sep='+')"
	output, err := exec.CommandContext(t.Context(), "python3", append([]string{"-c", script}, names...)...).Output()
	got := strings.Fields(string(output))
	if err != nil || len(got) != len(want) {
		t.Fatalf("CPython gave %d bases for %d classes: %v", len(got), len(want), err)
	}
	for i, name := range names {
		if got[i] != want[i] {
			t.Errorf("%s derives from %s, not from %s", name, got[i], want[i])
		}
	}
}
