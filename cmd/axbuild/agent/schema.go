package agent

import (
	"maps"
	"math"
	"reflect"
	"strconv"

	"github.com/google/jsonschema-go/jsonschema"

	"axbuild/actions/evidence"
	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/report"
	"axbuild/toolchains/python/program"
)

func oneOf[T ~string](values ...T) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, string(value))
	}
	return schema
}

// schemaOf describes the type of a value, with its closed lists.
func schemaOf(value any) *jsonschema.Schema {
	schema, err := jsonschema.ForType(reflect.TypeOf(value), &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[program.Kind]():     oneOf(report.FailureKinds()...),
		reflect.TypeFor[report.ErrorKind](): oneOf(report.ErrorKinds()...),
		reflect.TypeFor[pipeline.Effect]():  oneOf(pipeline.Reprove, pipeline.Evidence),
		reflect.TypeFor[evidence.Verdict](): oneOf(evidence.Proved, evidence.Assumed, evidence.Conditional, evidence.Refuted,
			evidence.Unknown, evidence.Unsupported, evidence.Invalid, report.Supported),
	}})
	if err != nil {
		panic(err) // The types are this program's own.
	}
	return schema
}

// inputSchema describes a tool's arguments.
func inputSchema(arguments any) *jsonschema.Schema {
	schema := schemaOf(arguments)
	if limit := schema.Properties["limit"]; limit != nil {
		limit.Minimum, limit.Maximum, limit.Default = new(1.0), new(float64(maxLimit)), []byte(strconv.Itoa(defaultLimit))
		offset := schema.Properties["offset"]
		offset.Minimum, offset.Maximum = new(0.0), new(float64(math.MaxInt32))
	}
	return withoutNull(schema)
}

// outputSchema describes the answers that are made of one kind of document, and the errors that may come instead.
func outputSchema(document any, hasCauses bool) *jsonschema.Schema {
	schema := schemaOf(document)
	maps.Copy(schema.Properties, schemaOf(summary{}).Properties)
	if hasCauses {
		maps.Copy(schema.Properties["functions"].Items.Properties, schemaOf(cause{}).Properties)
	}
	for _, name := range leftOut() {
		delete(schema.Properties, name)
	}
	schema.Required, schema.PropertyOrder = []string{"version", "functions", "errors"}, nil
	return schema
}

// withoutNull gives each argument one type, which is all that some clients can show to a model.
func withoutNull(schema *jsonschema.Schema) *jsonschema.Schema {
	for _, argument := range schema.Properties {
		if len(argument.Types) == 2 {
			argument.Type, argument.Types = argument.Types[1], nil
		}
	}
	return schema
}
