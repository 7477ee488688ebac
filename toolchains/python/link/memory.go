package link

import (
	"axbuild/toolchains/python/module"
)

// Memory is a workspace with no build graph behind it. It is not safe for concurrent use.
type Memory struct {
	layout  Layout
	texts   map[string]string
	parsed  map[string]*parsedFile
	values  map[site]any
	runners map[string]func(Workspace, string) any
}

type parsedFile struct {
	source *Source
	places *module.SourceMap
	errs   []module.Error
}

// NewMemory makes a workspace of the given files, whose top is an import root, as are the given folders.
func NewMemory(files map[string]string, roots ...string) *Memory {
	m := &Memory{
		layout: Layout{Files: sortedKeys(files), Roots: append([]string{""}, roots...)},
		texts:  files, parsed: map[string]*parsedFile{}, values: map[site]any{},
	}
	m.runners = map[string]func(Workspace, string) any{}
	for _, step := range []runner{
		LocatedStep, StraysStep, ScopeStep, UsesStep, ChangesStep, ChangedStep, VariableStep, DefinitionsStep, OutlinesStep, InUseStep,
		HierarchyStep, LineagesStep, MixedStep, ImplementedStep, ShapesStep, ConductStep, FlowStep, FlowsStep, BodiesStep, SummaryStep, LinkedStep,
	} {
		m.runners[step.name()] = step.run
	}
	return m
}

type runner interface {
	name() string
	run(w Workspace, key string) any
}

func (s Step[V]) name() string { return s.Name }

func (s Step[V]) run(w Workspace, key string) any { return s.Run(w, key) }

// Functions lists the functions of a file in source order.
func (m *Memory) Functions(path string) []Entry { return LinkedStep.Get(m, path).Functions }

// Places gives a file's source map, and the faults in it that belong to no definition.
func (m *Memory) Places(path string) (*module.SourceMap, []module.Error) {
	file := m.parse(path)
	return file.places, file.errs
}

// Layout implements Workspace.
func (m *Memory) Layout() *Layout { return &m.layout }

// Source implements Workspace.
func (m *Memory) Source(path string) *Source { return m.parse(path).source }

func (m *Memory) parse(path string) *parsedFile {
	if m.parsed[path] == nil {
		text, embedded := Embedded(path)
		if !embedded {
			text = []byte(m.texts[path])
		}
		file := &parsedFile{}
		file.source, file.places, file.errs = Parse(path, text)
		m.parsed[path] = file
	}
	return m.parsed[path]
}

// Values implements Workspace.
func (m *Memory) Values(step string, keys ...string) []any {
	values := make([]any, len(keys))
	for i, key := range keys {
		if m.values[site{step, key}] == nil {
			m.values[site{step, key}] = m.runners[step](m, key)
		}
		values[i] = m.values[site{step, key}]
	}
	return values
}
