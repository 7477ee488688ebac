package report

import (
	"encoding/xml"
	"fmt"
	"strings"

	"axbuild/cmd/axbuild/terminal"
	"axbuild/toolchains/python/link"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Time   string        `xml:"time,attr"`
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Type    string `xml:"type,attr,omitempty"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (n *junitCounts) count(c junitCase) {
	n.Tests++
	switch {
	case c.Failure != nil:
		n.Failures++
	case c.Error != nil:
		n.Errors++
	case c.Skipped != nil:
		n.Skipped++
	}
}

// junit writes a suite for each file, and a case for each function.
func (c Checks) junit(p *terminal.Printer) error {
	all := junitSuites{junitCounts: junitCounts{Name: "axbuild"}, Time: fmt.Sprintf("%.3f", c.seconds)}
	suites := map[string]*junitSuite{}
	add := func(test junitCase) {
		if suites[test.Class] == nil {
			suites[test.Class] = &junitSuite{junitCounts: junitCounts{Name: test.Class}}
			all.Suites = append(all.Suites, suites[test.Class])
		}
		suite := suites[test.Class]
		suite.Cases = append(suite.Cases, test)
		suite.count(test)
		all.count(test)
	}
	for i, fault := range c.faults {
		add(junitCase{Class: "axbuild", Name: fmt.Sprintf("fault %d", i+1), Error: outcome("fault", "axbuild did not finish", []problem{fault})})
	}
	for _, check := range c.checks {
		add(check.junit())
	}
	if len(c.fixed) > 0 {
		add(junitCase{Class: "axbuild", Name: "fixed since the baseline", Output: escapeLines(strings.Join(c.fixed, "\n") + "\n" + pruneHint)})
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		p.Hanging(terminal.Plain.Of(xml.Header + string(text)))
	}
	return err
}

func (c check) junit() junitCase {
	_, name := link.Split(c.id)
	test := junitCase{Class: terminal.Escape(c.file), Name: terminal.Escape(name), File: terminal.Escape(c.file)}
	if len(c.problems) == 0 {
		test.Output = string(c.verdict)
		if len(c.axioms) > 0 {
			test.Output += escapeLines("\naxioms:\n" + lines(c.axioms))
		}
		return test
	}
	if first := c.problems[0].Place; first.File == c.file {
		test.Line = first.Line
	}
	if c.verdict == unreadable {
		test.Name = fmt.Sprintf("line %d", test.Line)
	}
	switch result := outcome(string(c.verdict), c.title(), c.problems); {
	case c.baseline == knownFailure:
		test.Skipped, result.Type = result, ""
	case c.verdict == unreadable:
		test.Error = result
	default:
		test.Failure = result
	}
	return test
}

func outcome(kind, title string, problems []problem) *junitOutcome {
	first, _, _ := strings.Cut(problems[0].text, "\n")
	return &junitOutcome{kind, terminal.Escape(title + ": " + first), escapeLines(strings.Join(each(problems, problem.located), "\n\n"))}
}
