package link

import (
	"encoding/binary"

	"github.com/zeebo/blake3"

	"axbuild/toolchains/python/program"
)

// A Digest is a BLAKE3 hash.
type Digest = [32]byte

// Linked lists the functions of one file, in source order.
type Linked struct {
	Functions []Entry
}

// An Entry identifies the unit of one function.
type Entry struct {
	ID string
	// Checked says that the function has a contract, its own or an inherited one.
	Checked bool
	Stub    bool
	// Digest covers the whole unit: its parts, and the IDs of their nodes.
	Digest Digest
	// Callees lists the other functions of the unit that this one names or may dispatch to, sorted.
	Callees []string
	// definitions is sorted by symbol.
	definitions []*Sealed
	stubModules map[string]string
}

// A Part is one aspect of one definition in a unit.
type Part struct {
	// Symbol is empty for the unit's own function.
	Symbol string
	// Aspect is a phrase such as "body", "postcondition" or "value".
	Aspect string
	Digest Digest
}

// Name reads like "body" or "tax.py::vat: postcondition".
func (p Part) Name() string {
	if p.Symbol == "" {
		return p.Aspect
	}
	return p.Symbol + ": " + p.Aspect
}

// LinkedStep takes a file's path. Its value cannot be decoded.
var LinkedStep = Step[Linked]{"linked", func(w Workspace, path string) *Linked {
	library := newLibrary(w, path)
	home := library.read(BodiesStep, library.bodies, path)
	linked := &Linked{Functions: make([]Entry, len(home.Listed))}
	for i, symbol := range home.Listed {
		linked.Functions[i] = library.close(symbol, false).entry()
		linked.Functions[i].Checked = inSorted(home.Checked, symbol)
	}
	return linked
}}

// Replay gives a function's unit with every body that a run may reach, or nil
// if there is no such function.
func Replay(w Workspace, symbol string) *Entry {
	library := newLibrary(w, fileOf(symbol))
	if library.read(BodiesStep, library.bodies, library.home).Functions[symbol] == nil {
		return nil
	}
	entry := library.close(symbol, true).entry()
	entry.stubModules = map[string]string{}
	data, names := entry.Digest[:], newSurveyor(w)
	for _, definition := range entry.definitions {
		if file := fileOf(definition.symbol()); isStub(file) {
			entry.stubModules[file] = names.moduleName(file)
			data = appendText(data, entry.stubModules[file])
		}
	}
	entry.Digest = blake3.Sum256(data)
	return &entry
}

// Unit gives the unit. Its definitions are shared, and must not be changed.
func (e *Entry) Unit() *program.Unit {
	unit := &program.Unit{
		Target: e.ID, StubModules: e.stubModules, Functions: map[string]*program.Function{},
		Classes: map[string]*program.Class{}, Variables: map[string]*program.Variable{},
	}
	for _, definition := range e.definitions {
		switch {
		case definition.Function != nil:
			unit.Functions[definition.symbol()] = definition.Function
		case definition.Class != nil:
			unit.Classes[definition.symbol()] = definition.Class
		default:
			unit.Variables[definition.symbol()] = definition.Variable
		}
	}
	return unit
}

// Parts lists the parts of the unit, in order of symbol.
func (e *Entry) Parts() []Part {
	count := 0
	for _, definition := range e.definitions {
		count += len(definition.Seal.Aspects)
	}
	parts := make([]Part, 0, count)
	for _, definition := range e.definitions {
		symbol := definition.symbol()
		if symbol == e.ID {
			symbol = ""
		}
		for _, aspect := range definition.Seal.Aspects {
			parts = append(parts, Part{Symbol: symbol, Aspect: aspect.Name, Digest: aspect.Digest})
		}
	}
	return parts
}

// MarshalBinary gives bytes that differ for entries that differ. They cannot be read back.
func (e Entry) MarshalBinary() ([]byte, error) {
	return append(e.Digest[:], bit(e.Checked)), nil
}

func sealUnit(target string, definitions []*Sealed) Digest {
	data := appendText(make([]byte, 0, len(target)+binary.MaxVarintLen64+32*len(definitions)), target)
	for _, definition := range definitions {
		data = append(data, definition.Seal.Whole[:]...)
	}
	return blake3.Sum256(data)
}
