package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"axbuild/cmd/axbuild/session"
	"axbuild/cmd/axbuild/terminal"
)

func completionCommand() *cobra.Command {
	shells := []string{"bash", "zsh", "fish"}
	return &cobra.Command{
		Use:   "completion bash|zsh|fish",
		Short: "Print a shell's completion script",
		Long: `Print a script that completes commands, flags, labels, paths and the ids of functions.
Completing reads the workspace, and runs none of its programs. Bash needs the bash-completion package.`,
		Example: `  source <(axbuild completion bash)    in ~/.bashrc
  source <(axbuild completion zsh)     in ~/.zshrc, after compinit
  axbuild completion fish | source     in ~/.config/fish/config.fish`,
		Args:      arguments(1, 1),
		ValidArgs: shells,
		RunE: func(command *cobra.Command, args []string) error {
			switch root, out := command.Root(), command.OutOrStdout(); args[0] {
			case "bash":
				return root.GenBashCompletionV2(out, true)
			case "zsh":
				return root.GenZshCompletion(out)
			case "fish":
				return root.GenFishCompletion(out, true)
			}
			return misuse(command, "the shell must be one of "+strings.Join(shells, ", "))
		},
	}
}

// addCompletions has a command complete labels, paths and ids if its usage line says that it takes any.
func addCompletions(command *cobra.Command) {
	_, usage, _ := strings.Cut(command.Use, " ")
	switch {
	case strings.Contains(usage, "PATTERN") || strings.Contains(usage, "ID") || strings.Contains(usage, "ARG"):
		command.ValidArgsFunction = completeArgument
	case usage == "":
		command.ValidArgsFunction = cobra.NoFileCompletions
	}
	for flag, complete := range map[string]cobra.CompletionFunc{
		"format":     cobra.FixedCompletions(formats(), cobra.ShellCompDirectiveNoFileComp),
		"if-changed": completeArgument,
	} {
		if command.Flags().Lookup(flag) != nil {
			_ = command.RegisterFlagCompletionFunc(flag, complete) // It fails only for a flag that has one.
		}
	}
	for _, child := range command.Commands() {
		addCompletions(child)
	}
}

func completeArgument(command *cobra.Command, args []string, word string) ([]string, cobra.ShellCompDirective) {
	word = strings.TrimPrefix(word, shield)
	if !command.HasParent() && len(args) == 0 && !strings.ContainsAny(word, "/:.") {
		return nil, cobra.ShellCompDirectiveNoFileComp // The names of the commands are enough.
	}
	location, err := session.Locate(nil)
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	candidates := location.Complete(command.Context(), word, strings.HasSuffix(command.Use, " ID"))
	// Shells' scripts have no way to carry a line break or a tab, and print the rest raw.
	candidates = slices.DeleteFunc(candidates, func(candidate string) bool { return terminal.Escape(candidate) != candidate })
	directive := cobra.ShellCompDirectiveNoFileComp
	if slices.ContainsFunc(candidates, func(candidate string) bool {
		return strings.HasSuffix(candidate, "/") || strings.HasSuffix(candidate, ":")
	}) {
		directive |= cobra.ShellCompDirectiveNoSpace
	}
	return candidates, directive
}
