// Package propose suggests contracts. It guesses clauses and tries them on a function's
// unit, and then offers only those that an ordinary build accepts when they are in the file.
package propose

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"axbuild/actions/pipeline"
	"axbuild/engine/codec"
	"axbuild/engine/source"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A Contract is what is suggested for one function. Its clauses belong together.
type Contract struct {
	ID string
	// Place is the line that the clauses go above: the def, or its first decorator.
	Place pipeline.Place
	// Requires rule out the function's exceptions, but for those that Raises names.
	Requires, Raises []string
	// Ensures is empty unless the function is Proved, and had no contract.
	Ensures []string
	// Proved says that with these clauses the function is proved. Otherwise something other than an exception stays open.
	Proved bool

	unit *program.Unit
}

// Clauses lists the clauses as they are written after `#@`.
func (c Contract) Clauses() (clauses []string) {
	add := func(keyword string, texts []string) {
		for _, text := range texts {
			clauses = append(clauses, keyword+" "+text)
		}
	}
	add("requires", c.Requires)
	add("raises", c.Raises)
	add("ensures", c.Ensures)
	return clauses
}

// Text is the lines to insert at the start of Place's line.
func (c Contract) Text() string {
	var text strings.Builder
	for _, clause := range c.Clauses() {
		text.WriteString(indentation(c.Place.Text) + "#@ " + clause + "\n")
	}
	return text.String()
}

func indentation(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// Contracts suggests one for each of some functions, and leaves out those for which it has nothing to offer.
// A function that has a contract gets only preconditions. Each suggestion holds alone, and with all the
// others. The request must have a Source, and the session should be a trial, since it builds edited files.
func Contracts(ctx context.Context, session *pipeline.Session, request pipeline.Request, ids []string) ([]Contract, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	request.Hunt, request.Everything = false, true
	t := &trial{session: session, request: request, files: map[string][]byte{}}
	for _, id := range ids {
		if err := t.read(id); err != nil {
			return nil, err
		}
	}
	t.request.Source = source.Overlay(request.Source, t.files) // so that the places are those of these bytes
	found, err := session.Search(ctx, t.request, ids, pipeline.Search{Name: "contract", Run: findDraft})
	if err != nil {
		return nil, err
	}
	for _, f := range found {
		d, err := codec.Decode[draft](f.Answer)
		if err != nil {
			return nil, fmt.Errorf("the cached suggestion for %s cannot be read: %w", f.ID, err)
		}
		if f.Checked {
			d = draft{Requires: d.Requires}
		}
		if len(d.Requires)+len(d.Raises)+len(d.Ensures) > 0 {
			t.contracts = append(t.contracts, d.written(f, t.files[f.Place.File]))
		}
	}
	return t.settle(ctx)
}

func (d draft) written(f pipeline.Searched, file []byte) *Contract {
	text, _ := syntax.DecodeSource(file) // it has been parsed
	lines := strings.Split(text, "\n")
	line := f.Place.Line
	for line > 1 && strings.HasPrefix(lines[line-2], indentation(f.Place.Text)+"@") {
		line--
	}
	// What the function itself calls a thing comes first.
	nearby := strings.Join(slices.Concat(lines[line-1:], lines[:line-1]), "\n")
	c := &Contract{ID: f.ID, Place: pipeline.Place{File: f.Place.File, Line: line, Column: 1, Text: lines[line-1]}, unit: f.Unit}
	for _, clause := range d.Requires {
		c.Requires = append(c.Requires, spell(clause, nearby))
	}
	for _, class := range d.Raises {
		c.Raises = append(c.Raises, qualify(class, nearby))
	}
	for _, clause := range d.Ensures {
		c.Ensures = append(c.Ensures, spell(clause, nearby))
	}
	return c
}

// spell prints a clause. Linking has lost how the file names what it imports, so that is read from its text.
func spell(clause *syntax.Node, text string) string {
	return syntax.Print(syntax.Substitute(clause, func(n *syntax.Node, _ []string) *syntax.Node {
		if n.Kind == syntax.Ref && !strings.HasPrefix(n.Text, "builtins.") {
			return syntax.New(syntax.Name, qualify(types.ShortName(n.Text), text))
		}
		return nil
	}))
}

// qualify finds the first use of a name's last part in a text, with the names and dots before it.
func qualify(name, text string) string {
	const letter = `[\pL\pN_]`
	last := name[strings.LastIndex(name, ".")+1:]
	use := regexp.MustCompile(`(?:^|[^\pL\pN_.])((?:` + letter + `+\.)*` + regexp.QuoteMeta(last) + `)(?:$|[^\pL\pN_])`)
	if match := use.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return name
}
