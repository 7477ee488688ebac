package baseline

import (
	"maps"
	"slices"

	"axbuild/actions/evidence"
	"axbuild/actions/pipeline"
)

// A Comparison sorts the failures of one build by what a baseline says of them.
// A nil Comparison stands for no baseline, under which no failure is known.
type Comparison struct {
	// Known counts the failures that the baseline allows, and Regressions the others.
	Known, Regressions int
	// Fixed lists, sorted, the entries that are no longer needed.
	Fixed []Fixed

	file        File
	report      *pipeline.Report
	knownErrors map[pipeline.FileError]bool
}

// A Fixed is an entry that no longer fails.
type Fixed struct {
	// Name is a function's id, or a file's path.
	Name string
	// Was is the recorded verdict, or "error" for a file. Now is a verdict, Readable or Removed.
	Was, Now string
}

// What a fixed entry may have become, besides a verdict that passes.
const (
	Readable = "without errors"
	Removed  = "removed"
)

// Coverage says what a build has seen of the things that its report does not mention.
// An entry that it knows nothing of is left as it is.
type Coverage interface {
	// Read reports whether the build would have told of any error in a file.
	Read(file string) bool
	// Gone reports whether a function or a file is certain to exist no more.
	Gone(name string) (bool, error)
}

// Compare needs a report that lists the functions which pass too.
func (f File) Compare(report *pipeline.Report, coverage Coverage) (*Comparison, error) {
	c := &Comparison{file: f, report: report, knownErrors: map[pipeline.FileError]bool{}}
	verdicts := map[string]evidence.Verdict{}
	for _, function := range report.Functions {
		if verdicts[function.ID] = function.Verdict; !function.Verdict.Passes() {
			c.count(c.Allows(function))
		}
	}
	messages := messagesByFile(report.Errors)
	for _, fault := range report.Errors {
		file := fault.Place.File
		c.knownErrors[fault] = occurrences(messages[file], fault.Message) <= occurrences(f.Files[file], fault.Message)
		c.count(c.knownErrors[fault])
	}
	if len(report.Faults) > 0 {
		return c, nil // A fault may have kept a whole file out of the report.
	}
	for _, name := range slices.Sorted(maps.Keys(f.entries())) {
		was, isFunction := f.Functions[name]
		fixed := Fixed{Name: name, Was: "error"}
		if isFunction {
			fixed.Was = string(was)
		}
		switch {
		case verdicts[name].Passes():
			fixed.Now = string(verdicts[name])
		case verdicts[name] != "" || messages[name] != nil:
			continue
		case !isFunction && coverage.Read(name):
			fixed.Now = Readable
		default:
			if gone, err := coverage.Gone(name); err != nil {
				return nil, err
			} else if !gone {
				continue
			}
			fixed.Now = Removed
		}
		c.Fixed = append(c.Fixed, fixed)
	}
	return c, nil
}

func (f File) entries() map[string]bool {
	names := make(map[string]bool, f.Len())
	for id := range f.Functions {
		names[id] = true
	}
	for file := range f.Files {
		names[file] = true
	}
	return names
}

func (c *Comparison) count(known bool) {
	if known {
		c.Known++
	} else {
		c.Regressions++
	}
}

func messagesByFile(faults []pipeline.FileError) map[string][]string {
	messages := map[string][]string{}
	for _, fault := range faults {
		messages[fault.Place.File] = append(messages[fault.Place.File], fault.Message)
	}
	for _, list := range messages {
		slices.Sort(list)
	}
	return messages
}

func occurrences(messages []string, message string) (count int) {
	for _, other := range messages {
		if other == message {
			count++
		}
	}
	return count
}

// Recorded gives a function's verdict in the baseline, or "".
func (c *Comparison) Recorded(id string) evidence.Verdict {
	if c == nil {
		return ""
	}
	return c.file.Functions[id]
}

// Allows reports whether a function fails, and no worse than was recorded. A fault is worse
// than an open question, and that is worse than waiting on another function.
func (c *Comparison) Allows(function pipeline.Function) bool {
	was, now := c.Recorded(function.ID), function.Verdict
	return was != "" && !now.Passes() && (now == was || !now.IsFault() && was != evidence.Conditional)
}

// AllowsError reports whether an error of a whole file was recorded.
func (c *Comparison) AllowsError(fault pipeline.FileError) bool {
	return c != nil && c.knownErrors[fault]
}

// Updated gives the baseline without its fixed entries, and with the verdicts that known
// failures have now. If accept is set, the regressions are recorded too.
func (c *Comparison) Updated(accept bool) File {
	file := File{Functions: map[string]evidence.Verdict{}, Files: map[string][]string{}}
	maps.Copy(file.Functions, c.file.Functions)
	maps.Copy(file.Files, c.file.Files)
	for _, fixed := range c.Fixed {
		delete(file.Functions, fixed.Name)
		delete(file.Files, fixed.Name)
	}
	for _, function := range c.report.Functions {
		if c.Allows(function) || accept && !function.Verdict.Passes() {
			file.Functions[function.ID] = function.Verdict
		}
	}
	if accept {
		maps.Copy(file.Files, messagesByFile(c.report.Errors))
	}
	return file
}
