// Axbuild-llm asks a model's endpoint for `axbuild repair`. It reads an llm.Question, and writes the answer.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"axbuild/toolchains/llm"
	"axbuild/toolchains/llm/hosted"
)

func main() {
	if err := answer(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func answer() error {
	if len(os.Args) > 1 {
		return fmt.Errorf("%s takes no arguments; `axbuild repair` runs it", llm.Client)
	}
	var question llm.Question
	if err := json.NewDecoder(os.Stdin).Decode(&question); err != nil {
		return err
	}
	reply, err := hosted.Ask(context.Background(), question)
	if err == nil {
		_, err = os.Stdout.WriteString(reply)
	}
	return err
}
