package differential

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var planted = flag.Bool("planted", false, "build the fuzzer with bugs planted, and check that it catches each")

// plantedVariable names the one planted bug that is awake.
const plantedVariable = "AXBUILD_PLANTED"

// A bug is code that goes after the anchor in a copy of a file. AWAKE in it says whether it is the bug to be caught.
type bug struct{ name, file, anchor, code string }

var bugs = []bug{
	{
		"truncating-division", "model/ints/division.go", "(quotient, remainder *logic.Term) {\n",
		`if AWAKE {
			negative := func(n *logic.Term) *logic.Term { return b.Lt(n, b.Int(0)) }
			flip := func(sign, n *logic.Term) *logic.Term { return b.Ite(negative(sign), b.Neg(n), n) }
			q, r := byVariable(b, flip(x, x), flip(y, y))
			return flip(x, flip(y, q)), flip(x, r)
		}`,
	},
	{
		"ignored-aliasing", "symbolic/heap.go", "\ts := h.store\n",
		`if AWAKE && s.ref != ref { return w.Read(h.prior, place, ref) }`,
	},
	{
		"loops-leave-the-heap-alone", "lower/loop_effects.go", "forget(e *effects, started *logic.Term) {\n",
		`if AWAKE { e = &effects{variables: e.variables} }`,
	},
	{
		"missing-keys-raise-nothing", "lower/exception.go", "raiseIf(condition *logic.Term, builtin, reason string) {\n",
		`if AWAKE && builtin == "KeyError" { return }`,
	},
	{
		"augmented-assignment-copies", "lower/model_list.go", "operand symbolic.Value) (symbolic.Value, bool) {\n",
		`if AWAKE { return nil, false }`,
	},
	{
		"replay-forgets-raises", "runtime/emit_function.go", "\tclause := func(clause program.Clause) *node { return s.clause(clause.Condition, clause.Asserted) }\n",
		`if AWAKE { contract.Raises = nil }`,
	},
}

// plant writes the changed files, and returns the -overlay that puts them in the place of the real ones.
func plant(t *testing.T) string {
	folder, replaced := t.TempDir(), map[string]string{}
	write := func(name, text string) string {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	for _, b := range bugs {
		original := filepath.Join("..", b.file)
		source, err := os.ReadFile(original)
		if err != nil || strings.Count(string(source), b.anchor) != 1 || replaced[original] != "" {
			t.Fatalf("%s needs a file of its own, with one %q: %v", b.name, b.anchor, err)
		}
		code := strings.ReplaceAll(b.code, "AWAKE", fmt.Sprintf("plantedOS.Getenv(%q) == %q", plantedVariable, b.name))
		text := strings.Replace(string(source), b.anchor, b.anchor+code+"\n", 1)
		replaced[original] = write(b.name+".go", strings.Replace(text, "\nimport ", "\nimport plantedOS \"os\"\nimport ", 1))
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replaced})
	if err != nil {
		t.Fatal(err)
	}
	return write("overlay.json", string(overlay))
}

// Without -planted, this only checks that each bug still has its place.
func TestPlantedBugsAreCaught(t *testing.T) {
	overlay := plant(t)
	if !*planted {
		return
	}
	binary := filepath.Join(t.TempDir(), "fuzzer")
	if output, err := exec.CommandContext(t.Context(), "go", "test", "-c", "-vet=off", "-overlay", overlay, "-o", binary).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	caught := regexp.MustCompile(falseVerdict + `: .*\n.*-programs 1`)
	for _, b := range bugs {
		t.Run(b.name, func(t *testing.T) {
			command := exec.CommandContext(t.Context(), binary, "-test.run", "RandomPrograms", "-seed", fmt.Sprint(*seed), "-programs", "10000", "-thorough", "16")
			command.Env = append(os.Environ(), plantedVariable+"="+b.name)
			output, err := command.CombinedOutput()
			if !caught.Match(output) {
				t.Fatalf("it was not caught (%v):\n%s", err, output)
			}
			t.Logf("%s", caught.Find(output))
		})
	}
}
