package syntax

// outline spells tokens for tree-sitter, and gives the offset of each. Names
// and literals shrink to one character, and layout is made regular. Where the
// grammar falls short of Python's, a token is spelt as one that it takes in
// that place; the converter goes by the real tokens.
func outline(tokens []token) (text []byte, offsets []uint32) {
	text, offsets = make([]byte, 0, 3*len(tokens)+1), make([]uint32, len(tokens))
	typeParams := 0 // the depth of brackets inside a list of type parameters
	for i := range tokens {
		t := &tokens[i]
		if t.level > 0 {
			if i > 0 && couldRunOn(&tokens[i-1], t) {
				// The space tells it from a token, as trees are remembered by this text.
				text = append(text, "; "...)
			}
			text = append(text, '\n')
			for range t.level - 1 {
				text = append(text, ' ')
			}
		} else if i > 0 && needsSpace(&tokens[i-1], t) {
			text = append(text, ' ')
		}
		if typeParams > 0 || t.is("[") && i >= 2 && tokens[i-1].kind == nameToken && declares(&tokens[i-2]) {
			typeParams += bracketStep(t)
		}
		offsets[i] = uint32(len(text))
		if typeParams == 1 && t.is("=") {
			text = append(text, ':') // the grammar has bounds, but no defaults
		} else {
			text = append(text, standIn(tokens, i)...)
		}
	}
	return append(text, '\n'), offsets
}

// couldRunOn reports whether a line needs a semicolon that is no token. The grammar skips
// a line break inside a target, so it takes `a = b, f()` and then `[c] = d` for one statement.
func couldRunOn(last, next *token) bool {
	return (next.is("(") || next.is("[")) && !last.is(":") && !last.is(";")
}

func needsSpace(left, right *token) bool {
	return bracketStep(left) == 0 && bracketStep(right) == 0
}

func declares(t *token) bool { return t.is("def") || t.is("class") || t.is("type") }

// startsValue reports whether a token starts an operand that is not a name.
func startsValue(t *token) bool {
	switch t.text {
	case "(", "[", "{", "-", "+", "~", "...", "await", "None", "True", "False":
		return true
	}
	return t.kind == stringToken || t.kind == numberToken
}

func standIn(tokens []token, i int) string {
	var none token
	t, before, after := &tokens[i], &none, &none
	if i > 0 && t.level == 0 {
		before = &tokens[i-1]
	}
	if i+1 < len(tokens) && tokens[i+1].level == 0 {
		after = &tokens[i+1]
	}
	switch {
	case t.kind == nameToken && after.is("[") && !before.is(".") && !declares(before):
		return "0" // in an annotation, the grammar allows only types in a name's subscript
	case t.kind == nameToken:
		return "n"
	case t.kind != symbolToken:
		return "0"
	case t.text == "*" && !before.is("except") && startsValue(after):
		return "-" // outside brackets, the grammar unpacks only names
	case t.text == "==>" || t.text == "<==>":
		return "or"
	}
	return t.text
}
