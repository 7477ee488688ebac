package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"axbuild/actions"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/session"
	"axbuild/cmd/axbuild/version"
	"axbuild/engine/trace"
	"axbuild/rules/suggest"
)

const overview = `Axbuild proves the contracts of Python functions, and re-proves only what a change reaches.

Exit status:
  0    every checked function is proved or assumed
  1    some function is not, or a source file cannot be read
  2    bad usage or Starlark
  3    a tool or the machine failed
  130  interrupted`

// The groups that --help sorts the commands into.
const (
	proving    = "proving"
	assuring   = "assuring"
	asking     = "asking"
	setUp      = "set-up"
	maxWorkers = 1024
)

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:  "axbuild [PATTERN...]",
		Long: overview,
		Example: `  axbuild verify billing/tax.py    prove one file, with no set-up
  axbuild //billing:verify         build one target
  axbuild //... -//legacy/...      build all targets but some`,
		Args:              cobra.ArbitraryArgs,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		PersistentPreRunE: a.begin,
	}
	showVersion := root.Flags().Bool("version", false, "name this build")
	root.RunE = action(func(ctx context.Context, args []string) error {
		if *showVersion {
			return a.show(report.Version{
				Release: version.Current(), Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH, Semantics: actions.Semantics().Short(),
			})
		}
		return a.withoutCommand(ctx, root, args)
	})
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error { return misuse(command, err.Error()) })

	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "write one JSON document to standard output")
	flags.BoolVar(&a.request.All, "all", false, "also check the functions that have no contract")
	flags.BoolVar(&a.request.Hunt, "hunt", false, "also search unsupported functions for bugs, and let replay import installed packages")
	flags.IntVarP(&a.request.Jobs, "jobs", "j", 0, "run `N` workers (default one for each core)")
	flags.BoolVarP(&a.verbose, "verbose", "v", false, "list what passes too")
	flags.StringVar(&a.request.Python, "python", "", "replay counterexamples with this `PROGRAM` (default $AXBUILD_PYTHON, or python3)")
	flags.StringVar(&a.profilePath, "profile", "", "write a Chrome trace to `FILE`")
	a.addRemoteFlags(flags)

	group(root, proving, "Prove:", a.buildCommand(), a.verifyCommand(), a.huntCommand(), a.repairCommand(), a.watchCommand())
	group(root, assuring, "Assure:", a.guardCommand(), a.difftestCommand(), a.mutateCommand())
	group(root, asking, "Ask:", a.impactedCommand(), a.explainCommand(), a.queryCommand(), a.framesCommand(), a.checkCommand(), a.surveyCommand(), a.reportCommand())
	group(root, setUp, "Set up:", a.initCommand(), a.fmtCommand(), a.cacheCommand(), a.doctorCommand(), a.baselineCommand(), completionCommand())
	group(root, "serving", "Serve:", a.lspCommand(), a.mcpCommand())
	root.SetHelpCommandGroupID(setUp)
	root.AddCommand(assumptionsTopic(), workerCommand())
	a.addFormatFlag(root)
	a.addBaselineFlag(root)
	addCompletions(root)
	return root
}

func group(root *cobra.Command, id, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: id, Title: title})
	for _, command := range commands {
		command.GroupID = id
	}
	root.AddCommand(commands...)
}

func (a *app) begin(command *cobra.Command, _ []string) error {
	if a.request.Jobs < 0 || a.request.Jobs > maxWorkers {
		return misuse(command, fmt.Sprintf("--jobs must be from 1 to %d", maxWorkers))
	}
	if a.team.Timeout <= 0 {
		return misuse(command, "--remote-timeout must be positive")
	}
	if err := a.settleFormat(command); err != nil {
		return err
	}
	a.team.TakeEnvironment()
	a.request.Python = cmp.Or(a.request.Python, os.Getenv("AXBUILD_PYTHON"))
	if a.profilePath != "" {
		if err := checkOutput("--profile", a.profilePath, "--profile", trace.IsProfile); err != nil {
			return err
		}
		var ctx context.Context
		ctx, a.profile = trace.Start(command.Context())
		command.SetContext(ctx)
	}
	return nil
}

// withoutCommand builds patterns and verifies paths. Any other first word is a mistyped command.
func (a *app) withoutCommand(ctx context.Context, root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return root.Help()
	}
	if _, err := os.Stat(args[0]); err == nil || session.IsPattern(args[0]) || strings.ContainsAny(args[0], "./") {
		return a.build(ctx, args)
	}
	return unknownCommand(root, args[0])
}

func unknownCommand(parent *cobra.Command, name string) error {
	var known []string
	for _, command := range parent.Commands() {
		if !command.Hidden {
			known = append(known, command.Name())
		}
	}
	err := usagef("there is no command `%s %s`", parent.CommandPath(), name)
	err.Hint = cmp.Or(suggest.Hint(name, known), "`"+parent.CommandPath()+" --help` lists the commands")
	return err
}

func misuse(command *cobra.Command, message string) error {
	err := usagef("%s", message)
	err.Hint = "see `" + command.CommandPath() + " --help`"
	return err
}

// arguments checks how many a command has. A negative most is no limit.
func arguments(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return misuse(command, "usage: "+command.Parent().CommandPath()+" "+command.Use)
		}
		return nil
	}
}

// shield keeps the flag parser from taking a pattern such as -//skip/... for a flag. No real argument holds it.
const shield = "\x00"

func shieldNegatives(args []string) []string {
	shielded := append([]string{}, args...)
	for i, arg := range args {
		if strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--") && session.IsPattern(arg) {
			shielded[i] = shield + arg
		}
	}
	return shielded
}

// action adapts a command's function to cobra, and gives it the arguments as the user wrote them.
func action(run func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		args = slices.Clone(args)
		for i, arg := range args {
			args[i] = strings.TrimPrefix(arg, shield)
		}
		return run(command.Context(), args)
	}
}

func assumptionsTopic() *cobra.Command {
	text := "A proof assumes this, and nothing else.\n"
	for i, assumption := range report.Assumptions() {
		text += fmt.Sprintf("\n%d. %s", i+1, assumption)
	}
	return &cobra.Command{Use: "assumptions", Short: "What a proof takes on trust", Long: text}
}
