package agent

import (
	"cmp"
	"context"
	"fmt"

	"axbuild/actions/run"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/session"
	"axbuild/rules"
)

// function reads an id.
func (s *server) function(id string) (rules.Path, error) {
	path, err := s.session.Confined(id)
	if err == nil && path.Function == "" {
		return s.session.Function(id) // which says what is wrong
	}
	return path, err
}

// file reads the path of a file.
func (s *server) file(name string) (rules.Path, error) {
	path, err := s.session.Confined(name)
	if err == nil && path.Folder {
		return path, &rules.Error{Message: fmt.Sprintf("`%s` is a folder", name), Hint: "name one of its files"}
	}
	return path, err
}

func only(path rules.Path) rules.Selection { return rules.Selection{Paths: []rules.Path{path}} }

func (s *server) prepare(ctx context.Context, selection rules.Selection) (*session.Prepared, error) {
	prepared, err := s.session.Prepare(ctx, selection, run.IfNotCached)
	if err != nil {
		return nil, err
	}
	s.held = prepared.Made.Skipped
	return prepared, nil
}

func (s *server) inspect(ctx context.Context, path rules.Path) (report.Inspection, error) {
	prepared, err := s.prepare(ctx, only(path))
	if err != nil {
		return report.Inspection{}, err
	}
	prepared.Request.All = true
	functions, errors, err := s.session.Pipeline.Inspect(ctx, prepared.Request)
	return report.Inspection{Functions: functions, Errors: errors, Request: prepared.Request}, err
}

func (s *server) checkFile(ctx context.Context, arguments checkFile) (answer, error) {
	path, err := s.file(arguments.Path)
	if err != nil {
		return answer{}, err
	}
	return s.check(ctx, path, arguments.suggesting, arguments.page)
}

func (s *server) checkFunction(ctx context.Context, arguments checkFunction) (answer, error) {
	path, err := s.function(arguments.ID)
	if err != nil {
		return answer{}, err
	}
	return s.check(ctx, path, arguments.suggesting, page{})
}

func (s *server) check(ctx context.Context, path rules.Path, wish suggesting, p page) (a answer, err error) {
	var check report.Check
	if check.Inspection, err = s.inspect(ctx, path); err != nil {
		return a, err
	}
	a.Passes = new(check.Passes())
	check.Functions = cut(check.Functions, p, &a)
	if wish.Suggest == nil || *wish.Suggest {
		// The check itself needs no solver, so it is given even if there is none.
		if check.Suggestions, err = s.session.Suggest(ctx, check.Request, session.Uncontracted(check.Functions)); ctx.Err() != nil {
			return a, ctx.Err()
		} else if err != nil {
			s.warn("no contracts could be suggested: " + err.Error())
		}
	}
	a.document = check.Document()
	return a, nil
}

func (s *server) frameReport(ctx context.Context, arguments frames) (a answer, err error) {
	if (arguments.ID == "") == (arguments.Path == "") {
		return a, &rules.Error{Message: "give either an id or a path"}
	}
	path, err := s.file(cmp.Or(arguments.ID, arguments.Path))
	if err != nil {
		return a, err
	}
	inspection, err := s.inspect(ctx, path)
	inspection.Functions = cut(inspection.Functions, arguments.page, &a)
	a.document = report.Frames{Inspection: inspection}.Document()
	return a, err
}
