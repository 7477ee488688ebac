package remote

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"axbuild/engine/digest"
)

// maxObjections is how many reasons a warning lists.
const maxObjections = 5

// An objection is why a result was ignored: a flaw, or else a signer who is not trusted. The zero value is none.
type objection struct {
	flaw     flaw
	stranger string
}

func (c *Cache) objectionTo(p *part, name digest.Digest) objection {
	if flaw := p.check(name); flaw != "" || c.Trusts(p.signer) {
		return objection{flaw: flaw}
	}
	return objection{stranger: p.signer}
}

func (o objection) String() string {
	if o.flaw != "" {
		return string(o.flaw) + "; a build with --remote-upload replaces them"
	}
	return "signed by a key that is not trusted; if you know its owner, add --remote-trust " + o.stranger
}

func (c *Cache) warnOfIgnored() {
	if len(c.ignored) == 0 {
		return
	}
	counts := map[string]int{}
	for _, why := range c.ignored {
		counts[why.String()]++
	}
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	lines := []string{fmt.Sprintf("ignored %d of the results in %v:", len(c.ignored), c.options.Server)}
	for _, why := range commonest[:min(len(commonest), maxObjections)] {
		lines = append(lines, fmt.Sprintf("%d %s", counts[why], why))
	}
	c.options.Faults.Warn(strings.Join(lines, "\n"))
}
