package delegate

import (
	"strings"

	"axbuild/actions/run"
	"axbuild/engine/digest"
	"axbuild/engine/remote/reapi"
)

// Identity implements run.Delegate.
func (c *Cluster) Identity() digest.Digest { return c.Executor.Identity() }

// Run implements run.Delegate.
func (c *Cluster) Run(action *run.Action, env []string, inputs []run.Output) []run.Output {
	command := reapi.Command{
		Arguments: append([]string{action.Program}, action.Arguments...), Env: map[string]string{},
		Inputs: map[string]*reapi.File{}, Outputs: action.Outputs, Limit: run.Timeout,
	}
	for _, setting := range env {
		name, value, _ := strings.Cut(setting, "=")
		command.Env[name] = value
	}
	for i, path := range action.Inputs {
		command.Inputs[path] = &reapi.File{Data: inputs[i].Data, Executable: inputs[i].Executable}
	}
	if !strings.Contains(action.Program, "/") {
		// Servers before version 2.3 do not look a program up on the command's PATH.
		command.Arguments = append([]string{"/usr/bin/env"}, command.Arguments...)
	}
	files, err := c.Executor.Run(command)
	if err != nil {
		return nil
	}
	outputs := make([]run.Output, len(files))
	for i, file := range files {
		outputs[i] = run.Output{Data: file.Data, Executable: file.Executable}
	}
	return outputs
}
