package link

import "strings"

// What linking knows of Python's own library.

// builtinNames leaves out the exceptions, and names that some supported version lacks.
const builtinNames words = " abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr " +
	"classmethod compile complex copyright credits delattr dict dir divmod enumerate eval exec exit filter " +
	"float format frozenset getattr globals hasattr hash help hex id input int isinstance issubclass iter " +
	"len license list locals map max memoryview min next object oct open ord pow print property quit range " +
	"repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip " +
	"Ellipsis NotImplemented __import__ __debug__ "

// exceptionFamilies gives each builtin exception class that has children, and then those.
var exceptionFamilies = [...]struct {
	parent   string
	children words
}{
	{"object", " BaseException "},
	{"BaseException", " Exception GeneratorExit KeyboardInterrupt SystemExit "},
	{"Exception", " ArithmeticError AssertionError AttributeError BufferError EOFError ImportError LookupError " +
		"MemoryError NameError OSError ReferenceError RuntimeError StopAsyncIteration StopIteration SyntaxError " +
		"SystemError TypeError ValueError Warning "},
	{"ArithmeticError", " FloatingPointError OverflowError ZeroDivisionError "},
	{"ImportError", " ModuleNotFoundError "},
	{"LookupError", " IndexError KeyError "},
	{"NameError", " UnboundLocalError "},
	{"OSError", " BlockingIOError ChildProcessError ConnectionError FileExistsError FileNotFoundError " +
		"InterruptedError IsADirectoryError NotADirectoryError PermissionError ProcessLookupError TimeoutError "},
	{"ConnectionError", " BrokenPipeError ConnectionAbortedError ConnectionRefusedError ConnectionResetError "},
	{"RuntimeError", " NotImplementedError RecursionError "},
	{"SyntaxError", " IndentationError "},
	{"IndentationError", " TabError "},
	{"ValueError", " UnicodeError "},
	{"UnicodeError", " UnicodeDecodeError UnicodeEncodeError UnicodeTranslateError "},
	{"Warning", " BytesWarning DeprecationWarning EncodingWarning FutureWarning ImportWarning " +
		"PendingDeprecationWarning ResourceWarning RuntimeWarning SyntaxWarning UnicodeWarning UserWarning "},
}

// exceptionParent gives the base of a builtin exception class, or "" for any other name.
func exceptionParent(name string) string {
	for _, family := range exceptionFamilies {
		if family.children.has(name) {
			return family.parent
		}
	}
	return ""
}

// canonicalBuiltin gives the usual name of a builtin, or "" if there is none.
func canonicalBuiltin(name string) string {
	switch {
	case builtinNames.has(name) || exceptionParent(name) != "":
		return name
	case name == "IOError" || name == "EnvironmentError":
		return "OSError"
	}
	return ""
}

// starExports says whether a star import of a module outside the workspace binds a name, if that is known.
func starExports(module, name string) (binds, known bool) {
	const math words = " acos acosh asin asinh atan atan2 atanh cbrt ceil comb copysign cos cosh degrees dist e " +
		"erf erfc exp exp2 expm1 fabs factorial floor fma fmod frexp fsum gamma gcd hypot inf isclose isfinite " +
		"isinf isnan isqrt lcm ldexp lgamma log log10 log1p log2 modf nan nextafter perm pi pow prod radians " +
		"remainder sin sinh sqrt sumprod tan tanh tau trunc ulp "
	const typing words = " AbstractSet Annotated Any AnyStr AsyncContextManager AsyncGenerator AsyncIterable " +
		"AsyncIterator Awaitable BinaryIO ByteString Callable ChainMap ClassVar Collection Concatenate Container " +
		"ContextManager Coroutine Counter DefaultDict Deque Dict Final ForwardRef FrozenSet Generator Generic " +
		"Hashable IO ItemsView Iterable Iterator KeysView List Literal LiteralString Mapping MappingView Match " +
		"MutableMapping MutableSequence MutableSet NamedTuple Never NewType NoDefault NoReturn NotRequired " +
		"Optional OrderedDict ParamSpec ParamSpecArgs ParamSpecKwargs Pattern Protocol ReadOnly Required " +
		"Reversible Self Sequence Set Sized SupportsAbs SupportsBytes SupportsComplex SupportsFloat SupportsIndex " +
		"SupportsInt SupportsRound TYPE_CHECKING Text TextIO Tuple Type TypeAlias TypeAliasType TypeGuard TypeIs " +
		"TypeVar TypeVarTuple TypedDict Union Unpack ValuesView assert_never assert_type cast clear_overloads " +
		"dataclass_transform final get_args get_origin get_overloads get_protocol_members get_type_hints " +
		"is_protocol is_typeddict no_type_check no_type_check_decorator overload override reveal_type " +
		"runtime_checkable "
	switch module {
	case "math":
		return math.has(name), true
	case "typing":
		return typing.has(name), true
	}
	return false, false
}

const (
	// scalarBuiltins give a value that holds no object, and keep none of their arguments.
	scalarBuiltins words = " abs all any ascii bin bool bytes callable chr complex divmod float format hasattr hash " +
		"hex id int isinstance issubclass len oct ord pow print range repr round str "
	// collectingBuiltins go over their first argument, and keep only its elements.
	collectingBuiltins words = " dict enumerate frozenset iter list max min next reversed set sorted sum tuple zip "
	// mutators are the methods that change a builtin container.
	mutators words = " add append appendleft clear difference_update discard extend extendleft insert " +
		"intersection_update pop popitem popleft remove reverse rotate setdefault sort " +
		"symmetric_difference_update update __setitem__ __delitem__ __iadd__ __imul__ __ior__ "
)

// givesScalar reports whether a library function always gives an immutable value.
func givesScalar(symbol string) bool {
	symbol = strings.Replace(strings.TrimPrefix(symbol, Stdlib), ".pyi::", ".", 1)
	module, name, _ := strings.Cut(symbol, ".")
	const others words = " re.compile re.escape typing.TypeVar typing.NewType typing.ParamSpec logging.getLogger enum.auto "
	return module == "builtins" && scalarBuiltins.has(name) || module == "math" || others.has(symbol)
}
