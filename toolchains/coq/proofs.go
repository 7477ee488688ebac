package coq

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// ProofsSuffix ends the name of a file of proofs.
const ProofsSuffix = ".proofs.v"

// maxProofsSize bounds a file of proofs, in bytes.
const maxProofsSize = 1 << 20

// libraries are those that written proofs may import, by root.
var libraries = map[string][]string{
	"Coq": {
		"Arith", "Bool", "Lia", "List", "Psatz", "Ring", "Wf_Z", "Wf_nat", "ZArith", "Zdiv", "ZifyBool", "Znumtheory", "Zpow_facts", "Zwf",
	},
	"Hammer": {"Tactics"},
}

var (
	importPattern     = regexp.MustCompile(`^(?:From (\w+) )?Require Import ([\w ]+)\.$`)
	theoremPattern    = regexp.MustCompile(`^(?:Theorem|Lemma|Fact|Corollary) ([\w']+)`)
	definitionPattern = regexp.MustCompile(`^(?:Definition|Fixpoint|Ltac) ([\w']+).*:=`)
	wordPattern       = regexp.MustCompile(`[\w']+`)
)

// Proofs is a file of written proofs that can do nothing but define and prove.
// The zero value is an empty one.
type Proofs struct {
	imports      []string
	declarations []declaration
	index        map[string]int
}

// A declaration is a definition, or a theorem with its proof.
type declaration struct {
	name      string
	sentences []string
}

// A RejectedError says why a file of proofs is not given to Coq.
type RejectedError struct {
	Line   int
	Reason string
}

func (e *RejectedError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

// Parse reads a file of proofs. Its error is a *RejectedError.
//
// Any Coq command may stand wherever a sentence can start, and commands can add axioms,
// turn checks off, change what text means, and read or write files. So only listed
// ones pass, and Coq is given the sentences as they were read here, never the file.
func Parse(text string) (*Proofs, error) {
	sentences, err := split(text)
	if err != nil {
		return nil, err
	}
	p := &Proofs{index: map[string]int{}}
	for len(sentences) > 0 {
		used, err := p.read(sentences)
		if err != nil {
			return nil, err
		}
		sentences = sentences[used:]
	}
	return p, nil
}

// read takes one import or declaration, and says how many sentences it has.
func (p *Proofs) read(sentences []sentence) (int, error) {
	first := sentences[0]
	if match := importPattern.FindStringSubmatch(first.text); match != nil {
		return 1, p.addImport(first, cmp.Or(match[1], "Coq"), strings.Fields(match[2]))
	}
	if match := definitionPattern.FindStringSubmatch(first.text); match != nil {
		return 1, p.declare(match[1], sentences[:1])
	}
	match := theoremPattern.FindStringSubmatch(first.text)
	if match == nil {
		return 0, first.reject("`%.40s` is not allowed; a proof file holds only imports, Definition, Fixpoint, Ltac, Lemma and Theorem", first.text)
	}
	for i, s := range sentences[1:] {
		switch last := strings.TrimLeft(s.text, "} "); {
		case last == "Qed." || last == "Defined.":
			return i + 2, p.declare(match[1], sentences[:i+2])
		case s.text != "Proof." && !isTactic(s.text):
			return 0, s.reject("`%.40s` is not allowed; a proof holds only tactics, and ends with Qed", s.text)
		}
	}
	return 0, first.reject("the proof of `%s` does not end with Qed", match[1])
}

// isTactic reports whether no command starts in a sentence. Bullets and braces are
// sentences of their own to Coq. A command starts with a capital or an attribute.
func isTactic(text string) bool {
	for piece := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '{' || r == '}' }) {
		piece = strings.TrimLeft(piece, "-+* ")
		if piece != "" && ('A' <= piece[0] && piece[0] <= 'Z' || piece[0] == '#' || piece[0] == '[') {
			return false
		}
	}
	return true
}

func (p *Proofs) addImport(at sentence, root string, names []string) error {
	for _, name := range names {
		if !slices.Contains(libraries[root], name) {
			return at.reject("`%s` cannot be imported; these can: %s, and Tactics from Hammer", name, strings.Join(libraries["Coq"], ", "))
		}
	}
	p.imports = append(p.imports, "From "+root+" Require Import "+strings.Join(names, " ")+".")
	return nil
}

func (p *Proofs) declare(name string, sentences []sentence) error {
	if _, twice := p.index[name]; twice {
		return sentences[0].reject("`%s` is declared twice", name)
	}
	d := declaration{name: name}
	for _, s := range sentences {
		d.sentences = append(d.sentences, s.text)
	}
	p.index[name], p.declarations = len(p.declarations), append(p.declarations, d)
	return nil
}

// needs lists, in order, the declarations of some names and the earlier ones that those mention.
func (p *Proofs) needs(names ...string) []declaration {
	wanted := map[string]bool{}
	for _, name := range names {
		wanted[name] = true
	}
	var needed []declaration
	for _, d := range slices.Backward(p.declarations) {
		if !wanted[d.name] {
			continue
		}
		needed = append(needed, d)
		for _, word := range wordPattern.FindAllString(strings.Join(d.sentences, " "), -1) {
			wanted[word] = true
		}
	}
	slices.Reverse(needed)
	return needed
}

// Excerpt is a file with only what the proofs of some theorems need, free of comments and layout.
func (p *Proofs) Excerpt(theorems []string) string {
	var sentences []string
	for _, d := range p.needs(theorems...) {
		sentences = append(sentences, d.sentences...)
	}
	if len(sentences) == 0 {
		return ""
	}
	return strings.Join(slices.Concat(p.imports, sentences), "\n")
}
