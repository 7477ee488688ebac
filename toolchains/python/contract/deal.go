package contract

import "axbuild/toolchains/python/syntax"

// deal reads one of that tool's decorators, and reports whether it was one.
func (f *function) deal(call toolCall) bool {
	switch call.name {
	case "deal.pre":
		f.Contract.Requires = appendClause(f.Contract.Requires, f.byPosition(f.lambdaOf(call, "validator"), f.entryNames()))
	case "deal.ensure":
		f.Contract.Ensures = appendClause(f.Contract.Ensures, f.byPosition(f.lambdaOf(call, "validator"), f.exitNames(nil)))
	case "deal.post":
		f.Contract.Ensures = appendClause(f.Contract.Ensures, f.ofOneValue(call, "validator", syntax.New(syntax.Result, ""), f.shadows))
	case "deal.raises":
		f.allow(call.positional, nil)
	case "deal.pure":
		f.Contract.Frame.Declared = true
	case "deal.safe":
		// No undeclared exception may escape in any case.
	default:
		return false
	}
	return true
}

// ofOneValue applies a decorator's lambda that takes just the result, or just the object.
func (d *definition) ofOneValue(call toolCall, keyword string, value *syntax.Node, shadowed func(string) bool) *syntax.Node {
	lambda := d.lambdaOf(call, keyword)
	if lambda == nil {
		return nil
	}
	params := lambda.Kids[0].Kids
	if len(params) != 1 || params[0].Kind > syntax.PlainParam {
		d.invalid(d.file.Range(lambda), "the lambda of @%s takes one parameter", call.name)
		return nil
	}
	body := d.apply(lambda, meanings{params[0].Text: {value: value}}, shadowed)
	if keyword == "validator" {
		return d.withoutMessage(body)
	}
	return body
}

// byPosition applies a lambda that is called with the function's own arguments,
// or with all of them in a record if its only parameter is `_`.
func (f *function) byPosition(lambda *syntax.Node, offered meanings) *syntax.Node {
	if lambda == nil {
		return nil
	}
	given, params := meanings{}, lambda.Kids[0].Kids
	if len(params) == 1 && params[0].Text == "_" {
		given["_"] = meaning{fields: map[string]*syntax.Node{}}
		for name, meant := range offered {
			given["_"].fields[name] = meant.value
		}
		params = nil
	}
	for i, param := range params {
		meant, ok := f.passedTo(param, i, offered)
		if !ok {
			f.unsupported(f.file.Range(param), "the lambda's parameter %s must repeat one of the function's, with its default", param.Text)
			return nil
		}
		given[param.Text] = meant
	}
	return f.withoutMessage(f.apply(lambda, given, f.shadows))
}

// passedTo finds what the lambda's parameter at a position receives.
func (f *function) passedTo(param *syntax.Node, position int, offered meanings) (meaning, bool) {
	if meant, ok := offered["result"]; ok && param.Text == "result" {
		return meant, true
	}
	for i, own := range f.params() {
		byName := own.Kind > syntax.PlainParam && own.Text == param.Text && (own.Kind == syntax.KeywordParam || own.Kind == param.Kind)
		if byName || param.Kind == syntax.KeywordParam && own.Text == param.Text ||
			i == position && own.Kind <= syntax.PlainParam && param.Kind <= syntax.PlainParam {
			return offered[own.Text], param.Kids[1] == nil || syntax.Print(param.Kids[1]) == syntax.Print(own.Kids[1])
		}
	}
	return meaning{}, param.Kind == syntax.StarParam || param.Kind == syntax.DoubleStarParam
}

// withoutMessage reads a validator's result as deal does: a string is the
// message of a failure. It takes nil.
func (d *definition) withoutMessage(result *syntax.Node) *syntax.Node {
	switch {
	case result == nil:
		return nil
	case result.Kind == syntax.Str || result.Kind == syntax.FString:
		return d.respell(result, syntax.False, "")
	case result.Kind == syntax.BoolOp:
		return syntax.Rewrite(result, d.withoutMessage)
	case result.Kind == syntax.IfExp:
		return d.respell(result, result.Kind, "", result.Kids[0], d.withoutMessage(result.Kids[1]), d.withoutMessage(result.Kids[2]))
	}
	return result
}
