package lower

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// loggerName is the name of the Static atom that stands for any logger.
const loggerName = "logging.getLogger()"

var (
	logMethods = []string{"debug", "info", "warning", "error", "exception", "critical", "log"}
	logLevels  = []string{"logging.DEBUG", "logging.INFO", "logging.WARNING", "logging.ERROR", "logging.CRITICAL"}
	// recordFields are the keys that `extra` may not have.
	recordFields = strings.Fields("message asctime name msg args levelname levelno pathname filename module exc_info exc_text " +
		"stack_info lineno funcName created msecs relativeCreated thread threadName processName process taskName")
)

func (l *lowerer) outputFunction(symbol string) builtin {
	switch method, logs := strings.CutPrefix(symbol, "logging."); {
	case symbol == "builtins.print":
		return l.print
	case symbol == "logging.getLogger":
		return l.getLogger
	case logs && slices.Contains(logMethods, method):
		return func(call *syntax.Node) symbolic.Value { return l.log(method, call) }
	}
	return nil
}

func (l *lowerer) print(call *syntax.Node) symbolic.Value {
	args := l.arguments(call)
	for _, keyword := range args.keywords {
		l.eachDo(keyword.Value, func(a symbolic.Atom) {
			switch option := keyword.Name; {
			case option == "flush":
				l.truth(l.Just(a))
			case (option == "sep" || option == "end") && (a.Kind() == types.Str || a.Kind() == types.None):
			case option == "file" && (a.Kind() == types.None || isStatic(a, "sys.stdout", "sys.stderr")):
			default:
				unsupported("`print` with this `%s`", option)
			}
		})
	}
	for _, v := range args.positional {
		l.spell(v, "s")
	}
	if args.rest != nil {
		l.spellAll(args.rest, "s")
	}
	return l.NoneValue()
}

func isStatic(a symbolic.Atom, names ...string) bool {
	return a.Kind() == types.Static && slices.Contains(names, a.Type.Name)
}

func (l *lowerer) getLogger(call *syntax.Node) symbolic.Value {
	for _, name := range l.positional(call, 0, 1) {
		l.within(l.fits(name, types.Join(types.StrType, types.NoneType)), "a logger whose name is no str")
	}
	return l.static(loggerName)
}

type loggerModel struct{ lacking }

func (m loggerModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	switch {
	case name == "isEnabledFor":
		m.l.logLevel(m.l.positional(call, 1, 1)[0])
		return m.l.BoolValue(m.l.Maybe())
	case slices.Contains(logMethods, name):
		return m.l.log(name, call)
	}
	return m.lacking.method(a, name, call)
}

func (l *lowerer) logLevel(v symbolic.Value) {
	l.eachDo(v, func(a symbolic.Atom) {
		if !isInt(a) && !isStatic(a, logLevels...) {
			lacks("use as a log level", a)
		}
	})
}

func (l *lowerer) log(method string, call *syntax.Node) symbolic.Value {
	fewest := 1
	if method == "log" {
		fewest = 2
	}
	positional, _ := l.namedArguments(call, fewest, len(call.Kids)+len(logMethods), "exc_info", "stack_info", "stacklevel", "extra")
	args := l.evalAll(positional)
	_, keywords := splitArguments(call)
	for _, keyword := range keywords {
		l.logOption(keyword.Text, keyword.Kids[0])
	}
	if method == "log" {
		l.logLevel(args[0])
		args = args[1:]
	}
	l.checkIntact(args, nil)
	// Handlers format a record any number of times, and swallow what that raises. So it must change nothing.
	if slices.ContainsFunc(args, l.runsCode) {
		l.aside(l.Maybe(), func() {
			l.catching = true
			if message := l.str(l.spell(args[0], "s")); len(args) > 1 {
				l.binary("%", message, l.TupleValue(args[1:]...))
			}
		})
	}
	return l.NoneValue()
}

func (l *lowerer) logOption(name string, n *syntax.Node) {
	if name != "extra" {
		l.eachDo(l.eval(n), func(a symbolic.Atom) {
			if !isInt(a) && (name != "exc_info" || a.Kind() != types.Exception && a.Kind() != types.None) {
				lacks("use as `"+name+"`", a)
			}
		})
		return
	}
	if n.Kind != syntax.Dict {
		unsupported("`extra` that is not a dict display")
	}
	for _, pair := range n.Kids {
		if pair.Kind != syntax.Pair || pair.Kids[0].Kind != syntax.Str {
			unsupported("`extra` with a key that is not a literal")
		}
		l.eval(pair.Kids[1])
		l.within(l.Bool(!slices.Contains(recordFields, pair.Kids[0].Text)), "`extra` with a key that a log record already has")
	}
}
