package syntax

// A quantifier is one whose end has not been reached.
type quantifier struct {
	keyword Range
	depth   int
	stage   quantifierStage
}

type quantifierStage uint8

const (
	inTarget quantifierStage = iota
	inDomain
	inBody
)

// A speller respells `forall x in D, y in E :: P` as the generator
// `(forall for x in D for y in E if (P))`, so that clauses need no grammar of their own.
type speller struct {
	out   []token
	open  []quantifier
	depth int
}

func spellQuantifiers(tokens []token) []token {
	s := speller{out: make([]token, 0, len(tokens)+2)}
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		if t.closes() || t.is(",") || t.is("for") {
			s.closeBodies(t.closes())
		}
		switch q := s.innermost(); {
		case startsQuantifier(tokens, i):
			s.open = append(s.open, quantifier{keyword: t.Range, depth: s.depth})
			t.kind = quantifierToken
			s.insert(t.Range, "(")
			s.out = append(s.out, t)
			s.insert(t.Range, "for")
		case q != nil && q.stage == inTarget && t.is("in"):
			q.stage, s.out = inDomain, append(s.out, t)
		case q != nil && q.stage == inDomain && t.is(","):
			q.stage = inTarget
			s.insert(t.Range, "for")
		case q != nil && q.stage == inDomain && t.is(":") && i+1 < len(tokens) && tokens[i+1].is(":"):
			q.stage, i = inBody, i+1
			s.insert(t.Range, "if", "(")
		default:
			s.depth += bracketStep(&t)
			s.out = append(s.out, t)
		}
	}
	s.closeBodies(true)
	return s.out
}

func bracketStep(t *token) int {
	switch {
	case t.opens():
		return 1
	case t.closes():
		return -1
	}
	return 0
}

// startsQuantifier tells the keyword from a function or variable of that name.
func startsQuantifier(tokens []token, i int) bool {
	if tokens[i].text != "forall" && tokens[i].text != "exists" || i > 0 && tokens[i-1].is(".") {
		return false
	}
	depth := 0
	for j, t := range tokens[i+1:] {
		switch depth += bracketStep(&t); {
		case j == 0 && !t.opens():
			return t.kind == nameToken
		case depth == 0 && t.closes():
			return i+j+2 < len(tokens) && tokens[i+j+2].is("in")
		}
	}
	return false
}

func (s *speller) innermost() *quantifier {
	if last := len(s.open) - 1; last >= 0 && s.open[last].depth == s.depth {
		return &s.open[last]
	}
	return nil
}

func (s *speller) insert(at Range, symbols ...string) {
	for _, symbol := range symbols {
		s.out = append(s.out, token{text: symbol, Range: at})
	}
}

// closeBodies ends the quantifiers at this depth that have reached their bodies.
func (s *speller) closeBodies(all bool) {
	for q := s.innermost(); q != nil && (all || q.stage == inBody); q = s.innermost() {
		if q.stage != inBody {
			fail(q.keyword, "a quantifier is written `forall x in D :: P`")
		}
		end := s.out[len(s.out)-1].End
		s.insert(Range{end, end}, ")", ")")
		s.open = s.open[:len(s.open)-1]
	}
}
