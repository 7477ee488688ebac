package syntax

import (
	"fmt"
	"strings"
	"sync"
)

// A File is a parsed source file. The ID of each node that it makes indexes
// its own table of ranges, until package module numbers the definitions.
//
// Reading takes four steps. The scanner settles all that is lexical: layout,
// names, literals and comments. Tree-sitter finds the structure of the tokens.
// The converter makes nodes of that, and validation refuses what CPython's
// compiler would.
type File struct {
	// Text is the decoded source, which ranges are measured in.
	Text string
	// Root is the Block of top-level statements.
	Root *Node
	// Overflow is set once its contracts have taken the whole file past a limit.
	Overflow *Error

	tokens   int
	clauses  int
	ranges   []Range
	names    map[*Node]Range
	comments map[*Node][]Comment
	nodes    []Node
	kids     []*Node
}

// A Range is a stretch of a File's Text, in bytes.
type Range struct{ Start, End int32 }

func rangeOf(start, end int) Range { return Range{int32(start), int32(end)} }

// An Error says why some text cannot be read.
type Error struct {
	Range
	Message string
}

func (e *Error) Error() string { return e.Message }

// fail abandons the reading; the entry points catch it.
func fail(at Range, format string, args ...any) {
	panic(&Error{at, fmt.Sprintf(format, args...)})
}

func catch(err **Error) {
	switch cause := recover().(type) {
	case nil:
	case *Error:
		*err = cause
	default:
		panic(cause)
	}
}

// hugeFile is held while reading a file that could reach MaxTokens, so that the memory of several does not add up.
var hugeFile sync.Mutex

// Parse reads a file. After an error, only the file's Text is of use.
func Parse(src []byte) (f *File, err *Error) {
	f = &File{ranges: []Range{{}}, names: map[*Node]Range{}, comments: map[*Node][]Comment{}}
	if len(src) > MaxFileSize {
		return f, &Error{Message: fmt.Sprintf("the file is larger than the limit of %d MiB", MaxFileSize>>20)}
	}
	room := len(src) / 4
	if len(src) > MaxTokens {
		hugeFile.Lock()
		defer hugeFile.Unlock()
		room = MaxTokens // growing would hold two copies
	}
	if f.Text, err = DecodeSource(src); err != nil {
		return f, err
	}
	defer catch(&err)
	s := scanner{file: f, source: Excerpt{Text: f.Text}, tokens: make([]token, 0, room)}
	s.lines()
	f.Root = newConverter(f, s.tokens, s.comments).module()
	f.validate(f.Root)
	if strings.Contains(f.Text, "__") {
		f.mangle(f.Root, "")
	}
	return f, nil
}

// ParseClause reads one expression of the clause language, as if it stood in
// the body of the named class. A list with commas is a Tuple.
func (f *File) ParseClause(source Excerpt, class string) (n *Node, err *Error) {
	defer func() {
		if err != nil && f.Overflow == nil && (f.tokens > MaxTokens || f.clauses > MaxClauses) {
			f.Overflow = err
		}
	}()
	defer catch(&err)
	if f.clauses++; f.clauses > MaxClauses {
		failTooManyClauses(source.Range())
	}
	s := scanner{file: f, source: source, clause: true, tokens: make([]token, 0, len(source.Text)/2+2)}
	s.fragment()
	if len(s.tokens) == 0 {
		fail(source.Range(), "an expression is missing")
	}
	n = f.expression(spellQuantifiers(s.tokens))
	f.validateClause(n)
	if class != "" {
		f.mangle(n, class)
	}
	return n, nil
}

// Range gives the place of a node that the file made.
func (f *File) Range(n *Node) Range { return f.ranges[n.ID] }

// NameRange gives the place of the name in a def or class statement.
func (f *File) NameRange(n *Node) Range { return f.names[n] }

// Spelling gives the name of a def or class as it is before mangling.
func (f *File) Spelling(n *Node) string {
	at := f.names[n]
	return normalizeName(f.Text[at.Start:at.End])
}

// Node makes a node that stands for a range of the file.
func (f *File) Node(kind Kind, text string, at Range, kids ...*Node) *Node {
	const batch = 256
	if len(f.nodes) == 0 {
		f.nodes = make([]Node, batch)
	}
	n := &f.nodes[0]
	f.nodes = f.nodes[1:]
	n.Kind, n.Text, n.ID = kind, text, int32(len(f.ranges))
	f.ranges = append(f.ranges, at)
	if count := len(kids); count > 0 {
		if len(f.kids) < count {
			f.kids = make([]*Node, max(batch, count))
		}
		n.Kids, f.kids = f.kids[:count:count], f.kids[count:]
		copy(n.Kids, kids)
	}
	return n
}

// A Comment is one that may be a clause: the first thing in it is an "@".
type Comment struct {
	Range
	// Before counts the statements of its block that come before it.
	Before int
	// Inline marks a comment that is not between two statements: it follows code
	// on its line, or is inside brackets or a compound statement's header.
	Inline bool
	// Adjacent says that no blank line parts it from the statement after it.
	Adjacent bool

	column int
}

// Comments gives the comments of a Block in order. Indentation decides whether
// one after a block's last statement still belongs to it.
func (f *File) Comments(block *Node) []Comment { return f.comments[block] }

// Docstring gives the value of a Str node together with its place.
func (f *File) Docstring(n *Node) Excerpt {
	s := scanner{file: &File{}, source: f.Excerpt(f.Range(n)), tracing: true}
	s.fragment()
	return Excerpt{Text: n.Text, start: f.Range(n).Start, offsets: s.trace}
}
