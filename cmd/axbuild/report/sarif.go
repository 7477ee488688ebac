package report

import (
	"fmt"
	"net/url"
	"strings"

	"axbuild/actions/evidence"
	"axbuild/actions/pipeline"
)

// An object is a JSON object. SARIF nests too many kinds of them, each used once, for types to be of help.
type object = map[string]any

// sarif gives a SARIF 2.1.0 log, with a rule for each verdict that fails and a result for each failure.
func (c Checks) sarif() object {
	results := []object{}
	for _, check := range c.checks {
		for i, problem := range check.problems {
			results = append(results, check.sarif(i, problem))
		}
	}
	notifications := each(c.faults, func(fault problem) object {
		return object{"level": "error", "message": sarifMessage(fault.text), "locations": sarifLocations(fault.Place)}
	})
	for _, fixed := range c.fixed {
		notifications = append(notifications, object{"level": "note", "message": sarifMessage("fixed since the baseline: " + fixed)})
	}
	return object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "axbuild", "rules": sarifRules()}},
			"invocations": []object{{"executionSuccessful": len(c.faults) == 0, "toolExecutionNotifications": notifications}},
			"columnKind":  "unicodeCodePoints",
			"results":     results,
		}},
	}
}

func sarifRules() (rules []object) {
	add := func(verdict evidence.Verdict, title, meaning, help string) {
		rules = append(rules, object{
			"id": verdict, "shortDescription": sarifMessage(title), "fullDescription": sarifMessage(meaning),
			"help": sarifMessage(meaning + " " + help), "defaultConfiguration": object{"level": "error"},
		})
	}
	for _, verdict := range evidence.Verdicts() {
		if !verdict.Passes() {
			add(verdict, "The verdict is "+string(verdict), verdict.Meaning(), "`axbuild explain` with the function's id shows the evidence.")
		}
	}
	add(unreadable, "A file has an error", "The file cannot be read, or has a clause that belongs to no function.", "`axbuild check` with its path shows the line.")
	add(toolFailed, "A target's tool failed", "A target that guards or tests verified functions did not pass.", "`axbuild build` with its label shows why.")
	return rules
}

func (c check) sarif(index int, p problem) object {
	locations := sarifLocations(p.Place)
	if strings.Contains(c.id, "::") && len(locations) > 0 {
		locations[0]["logicalLocations"] = []object{{"fullyQualifiedName": c.id, "kind": "function"}}
	}
	identity := fmt.Sprintf("%s#%d", c.id, index)
	if c.verdict == unreadable {
		identity = c.id + "#" + p.Message
	}
	properties := object{}
	for name, value := range map[string]string{"kind": string(p.Kind), "counterexample": p.Counterexample} {
		if value != "" {
			properties[name] = value
		}
	}
	result := object{
		"ruleId": c.verdict, "level": c.level(), "message": sarifMessage(c.title() + ": " + p.text), "locations": locations,
		"partialFingerprints": object{"failure/v1": identity}, "properties": properties,
	}
	if via := sarifLocations(p.Via); len(via) > 0 {
		via[0]["message"] = sarifMessage(p.viaLabel)
		result["relatedLocations"] = via
	}
	switch c.baseline {
	case knownFailure:
		result["baselineState"], result["suppressions"] = "unchanged", []object{{"kind": "external", "justification": "It is in the baseline."}}
	case regression:
		result["baselineState"], result["suppressions"] = "new", []object{}
	}
	return result
}

// sarifMessage keeps braces from reading as placeholders, and a call of an element from reading as a link.
func sarifMessage(text string) object {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return object{"text": strings.NewReplacer("{", "{{", "}", "}}").Replace(escapeLines(text))}
}

// sarifLocations gives one location, or none for a place that is in no file.
func sarifLocations(place pipeline.Place) []object {
	if place.File == "" {
		return []object{}
	}
	physical := object{"artifactLocation": object{"uri": (&url.URL{Path: place.File}).String(), "uriBaseId": "%SRCROOT%"}}
	if place.Line > 0 {
		region := object{"startLine": place.Line, "startColumn": max(1, place.Column)}
		if place.EndLine > 0 {
			region["endLine"], region["endColumn"] = place.EndLine, max(1, place.EndColumn)
		}
		physical["region"] = region
	}
	return []object{{"physicalLocation": physical}}
}
