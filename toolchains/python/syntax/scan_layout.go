package syntax

import "slices"

// An indentation is measured twice, so that a mix of tabs and spaces whose
// meaning depends on the width of a tab can be refused.
type indentation struct {
	wide, narrow int
	// holdsCases marks the block of a match statement.
	holdsCases bool
	// elifs counts the statements in a row that start with elif.
	elifs int
}

// lines scans a whole file.
func (s *scanner) lines() {
	indents := []indentation{{}}
	for adjacent := 0; !s.done(); {
		indent := s.indentation()
		switch s.peek(0) {
		case '#':
			s.comment(Comment{column: indent.wide})
		case '\n', 0:
			adjacent = len(s.comments)
		case '\\':
			fail(s.since(s.at), "a line that starts with a backslash is not supported")
		default:
			for i := adjacent; i < len(s.comments); i++ {
				s.comments[i].Adjacent = true
			}
			indents = s.indent(indents, indent)
			s.logicalLine(indents)
			adjacent = len(s.comments)
		}
		s.at++
	}
	if s.opensBlock() {
		fail(s.tokens[len(s.tokens)-1].Range, "an indented block must follow")
	}
}

// Indentation gives the width of the white space that starts a line.
func Indentation(line string) int {
	s := scanner{source: Excerpt{Text: line}}
	return s.indentation().wide
}

func (s *scanner) indentation() indentation {
	var indent indentation
	for ; ; s.at++ {
		switch s.peek(0) {
		case ' ':
			indent.wide++
		case '\t':
			indent.wide += 8 - indent.wide%8
		case '\f':
			indent = indentation{narrow: -1}
		default:
			return indent
		}
		indent.narrow++
	}
}

func (s *scanner) opensBlock() bool {
	return len(s.tokens) > 0 && s.tokens[len(s.tokens)-1].is(":")
}

// indent gives the stack of open blocks for a line with the given indentation.
func (s *scanner) indent(indents []indentation, indent indentation) []indentation {
	const mixed = "tabs and spaces are mixed so that the indentation depends on the width of a tab"
	here, top := s.since(s.at), indents[len(indents)-1]
	switch deeper := indent.wide > top.wide; {
	case deeper && !s.opensBlock():
		fail(here, "this line is indented for no reason")
	case !deeper && s.opensBlock():
		fail(here, "an indented block is expected here")
	case deeper && indent.narrow <= top.narrow:
		fail(here, mixed)
	case deeper && len(indents) == MaxIndents:
		fail(here, "blocks are nested past the limit of %d", MaxIndents)
	case deeper:
		indent.holdsCases = s.tokens[s.lineStart].is("match")
		return append(indents, indent)
	}
	for indent.wide < top.wide {
		indents = indents[:len(indents)-1]
		top = indents[len(indents)-1]
	}
	if indent.wide != top.wide {
		fail(here, "this line's indentation matches no outer block")
	} else if indent.narrow != top.narrow {
		fail(here, mixed)
	}
	return indents
}

func (s *scanner) logicalLine(indents []indentation) {
	s.lineStart, s.chain = len(s.tokens), chain{}
	for !s.done() && s.peek(0) != '\n' {
		s.token()
		s.skipSpace(len(s.brackets) > 0)
	}
	s.requireClosed()
	line := s.tokens[s.lineStart:]
	line[0].level = uint8(len(indents))
	if block := &indents[len(indents)-1]; !line[0].is("elif") {
		block.elifs = 0
	} else if block.elifs++; block.elifs > MaxDepth {
		failTooDeep(line[0].Range)
	}
	if line[0].text == "match" && s.opensBlock() || line[0].text == "case" && indents[len(indents)-1].holdsCases {
		line[0].kind = symbolToken
	}
	// Two names in a row are never an expression.
	for i := range line[1:] {
		if line[i].text == "type" && line[i+1].kind == nameToken {
			line[i].kind = symbolToken
		}
	}
	if line[0].is("match") && line[1].opens() {
		// Tree-sitter would read `match [x]:` as the start of an annotated target.
		at := line[0].End
		s.tokens = slices.Insert(s.tokens, s.lineStart+1, token{text: "not", Range: Range{at, at}})
	}
}
