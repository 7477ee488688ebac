package source

import "testing"

// ticking stamps every file with one number.
type ticking struct {
	Memory
	now byte
}

func (t *ticking) Stamp(string) Stamp { return Stamp{t.now} }

func TestASteadyStampLastsUntilAReadShowsItWrong(t *testing.T) {
	base := &ticking{Memory{"a": "", "b": ""}, 1}
	steady := &Steady{Source: base}
	before := [...]Stamp{steady.Stamp("a"), steady.Stamp("b")}
	base.now++
	if steady.Stamp("b") != before[1] {
		t.Error("a stamp was taken twice")
	}
	if _, err := steady.ReadFile("a"); err != nil || steady.Stamp("a") == before[0] || steady.Stamp("b") == before[1] {
		t.Errorf("an old stamp outlives the read of a changed file (%v)", err)
	}
}
