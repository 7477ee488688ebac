package syntax

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

var (
	interpreter = flag.String("python", "python3", "the CPython to compare with")
	libraryStep = flag.Int("step", 150, "compare every so many files of the standard library; 1 for all")
	mutantCount = flag.Int("mutants", 1500, "how many edited programs to compare")
)

func oracle(t *testing.T, input any, args ...string) (answer []string) {
	t.Helper()
	data, err := json.Marshal(input)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), *interpreter, append([]string{"-I", "testdata/oracle.py"}, args...)...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(data), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(output, &answer); err != nil {
		t.Fatal(err)
	}
	return answer
}

// judge gives, for each source, how our reading differs from CPython's, or "".
func judge(t *testing.T, sources []string) []string {
	t.Helper()
	pairs, messages := make([][2][]byte, len(sources)), make([]string, len(sources))
	for i, source := range sources {
		pairs[i][0] = []byte(source)
		if file, err := Parse([]byte(source)); err != nil {
			messages[i] = "; on line " + strconv.Itoa(1+strings.Count(file.Text[:err.Start], "\n")) + " we say: " + err.Message
		} else {
			pairs[i][1] = []byte(Print(file.Root) + "\n")
		}
	}
	verdicts := oracle(t, pairs, "judge")
	for i, verdict := range verdicts {
		if verdict != "" {
			verdicts[i] += messages[i]
		}
	}
	return verdicts
}

func chunks(t *testing.T, path string) []string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(data), "\n"), "\n---\n")
}

func TestReadsAsCPythonDoes(t *testing.T) {
	sources := chunks(t, "testdata/valid.txt")
	for i, verdict := range judge(t, sources) {
		if _, err := Parse([]byte(sources[i])); err != nil || verdict != "" {
			t.Errorf("%s\n%v %s", sources[i], err, verdict)
		}
	}
}

func TestStandardLibrary(t *testing.T) {
	paths := oracle(t, nil, "library", strconv.Itoa(*libraryStep))
	sources := make([]string, len(paths))
	for i, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sources[i] = string(data)
	}
	for i, verdict := range judge(t, sources) {
		// A file may be refused for a stated reason, or be for a newer Python than the oracle.
		if strings.HasPrefix(verdict, "MISREAD") || strings.Contains(verdict, "we say: invalid syntax") {
			t.Errorf("%s: %s", paths[i], verdict)
		} else if verdict != "" {
			t.Logf("%s: %s", paths[i], verdict)
		}
	}
	t.Logf("compared %d files", len(paths))
}

// The parser and the printer share a table of operators, so reprinting alone
// would not show a fault in it.
func TestOperatorsGroupAsInCPython(t *testing.T) {
	sources := oracle(t, nil, "operators", "500")
	for i := 0; i < len(sources); i += 2 {
		if bracketed, bare := Print(parse(t, sources[i]).Root), Print(parse(t, sources[i+1]).Root); bracketed != bare {
			t.Errorf("%s\nwas read as\n%s", sources[i], bare)
		}
	}
}

func TestMutantsAreJudgedAsByCPython(t *testing.T) {
	sources := oracle(t, chunks(t, "testdata/valid.txt"), "mutants", strconv.Itoa(*mutantCount))
	for i, verdict := range judge(t, sources) {
		// The oracle may be too old for the f-strings and stars that 3.12 allows.
		newer := strings.HasPrefix(verdict, "CPython refused") && (strings.Contains(sources[i], `f"`) || strings.Contains(sources[i], "[*"))
		if verdict != "" && !newer && !strings.Contains(verdict, "is not supported") {
			t.Errorf("%s\n%s", sources[i], verdict)
		}
	}
}

func parse(t *testing.T, source string) *File {
	t.Helper()
	file, err := Parse([]byte(source))
	if err != nil {
		t.Fatalf("%s\n%q: %v", source, file.Text[err.Start:err.End], err)
	}
	return file
}
