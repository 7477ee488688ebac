package smt

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"
)

const (
	// endMark is echoed after each reply, so that one write and one read make a query.
	endMark = "axbuild-end-of-reply"
	// maxReply bounds a reply in bytes.
	maxReply = 64 << 20
)

// request spells a query. Only (reset) makes Z3 forget its history, and most of
// a small query's time goes to setting up after it:
//   - (push 1) selects the incremental core, which skips the tactic pipeline;
//   - a trivial default tactic spares building that pipeline, 2 ms on Z3 4.8.12;
//   - the budget is set after (push 1), which would otherwise apply it to the
//     whole scope and leave nothing for get-value.
func request(query Query) []byte {
	text := make([]byte, 0, len(query.Script)+512)
	text = fmt.Appendf(text, "(set-option :tactic.default_tactic smt)%s\n(push 1)\n%s\n", query.Options, query.Script)
	text = fmt.Appendf(text, "(set-option :rlimit %d)(check-sat)(get-info :rlimit)(get-info :reason-unknown)\n", query.Budget)
	if len(query.Probes) > 0 {
		text = fmt.Appendf(text, "(get-value (%s))\n", strings.Join(query.Probes, "\n"))
	}
	return append(text, `(echo "`+endMark+`")(set-option :rlimit 0)(reset)`+"\n"...)
}

// readAnswer reads the reply to a request. Z3 skips a command that it rejects and
// goes on, so anything at all before the status makes the status worthless.
func readAnswer(reply *bufio.Reader, probes int) (Answer, error) {
	status, err := readStatus(reply)
	if err != nil {
		return Answer{}, err
	}
	lines, err := readToEndMark(reply)
	if err != nil {
		return Answer{}, err
	}
	if len(lines) < 2 {
		return Answer{}, unexpected(strings.Join(lines, "\n"))
	}
	cost, err := parseCount(lines[0])
	if err != nil {
		return Answer{}, err
	}
	if status == Unknown && outOfMemory(lines[1]) {
		return Answer{}, ErrMemory
	}
	answer := Answer{Status: status, Cost: cost}
	if probes == 0 || status == Unsat {
		return answer, nil
	}
	answer.Values, err = parseValues(strings.Join(lines[2:], "\n"), probes)
	if status == Unknown {
		return answer, nil // it need not have a guess
	}
	return answer, err
}

// parseCount reads the resource units that a process has spent since it was reset.
func parseCount(line string) (int64, error) {
	count, err := strconv.ParseInt(strings.TrimSuffix(strings.TrimPrefix(line, "(:rlimit "), ")"), 10, 64)
	if err != nil {
		return 0, unexpected(line)
	}
	return count, nil
}

func readStatus(reply *bufio.Reader) (Status, error) {
	line, err := readLine(reply, maxReply)
	switch {
	case err != nil:
		return Unknown, err
	case line == "sat":
		return Sat, nil
	case line == "unsat":
		return Unsat, nil
	case line == "unknown":
		return Unknown, nil
	}
	return Unknown, unexpected(line)
}

func readToEndMark(reply *bufio.Reader) ([]string, error) {
	var lines []string
	for room := maxReply; ; {
		line, err := readLine(reply, room)
		if err != nil || line == endMark {
			return lines, err
		}
		lines, room = append(lines, line), room-len(line)-1
	}
}

func readLine(reply *bufio.Reader, room int) (string, error) {
	var line []byte
	for more := true; more; {
		part, isPrefix, err := reply.ReadLine()
		if err != nil {
			return "", err
		}
		if line, more = append(line, part...), isPrefix; len(line) >= room {
			return "", fmt.Errorf("replied with more than %d bytes", maxReply)
		}
	}
	return string(line), nil
}

func parseValues(text string, probes int) ([]Sexp, error) {
	pairs, err := ParseSexp(text)
	if err != nil || len(pairs.List) != probes {
		return nil, unexpected(text)
	}
	values := make([]Sexp, probes)
	for i, pair := range pairs.List {
		if len(pair.List) != 2 {
			return nil, unexpected(text)
		}
		values[i] = pair.List[1]
	}
	return values, nil
}

func unexpected(text string) error {
	return fmt.Errorf("replied %.400q", text)
}

func outOfMemory(text string) bool {
	return strings.Contains(text, "out of memory") || strings.Contains(text, "memory exceeded") || strings.Contains(text, "memout")
}
