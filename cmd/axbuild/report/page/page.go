// Package page wraps the data of a report in one HTML file that needs no other.
// The script builds every element itself, so no text of the user's is ever parsed as markup.
package page

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html"
	"strings"
)

// Generator is near the start of every report, be it a page or JSON.
const Generator = "axbuild report"

//go:embed page.html page.css *.js
var assets embed.FS

// Render gives the page. The summary is for a reader that runs no script.
func Render(workspace, summary string, data any) ([]byte, error) {
	encoded, err := json.Marshal(data) // This escapes "<", so nothing can close the element around it.
	if err != nil {
		return nil, err
	}
	style := read("page.css")
	script := read("dom.js", "model.js", "parts.js", "source.js", "layout.js", "graph.js", "overview.js", "functions.js", "trust.js", "main.js")
	return []byte(strings.NewReplacer(
		"{generator}", Generator, "{workspace}", html.EscapeString(workspace), "{summary}", html.EscapeString(summary),
		"{policy}", "default-src 'none'; base-uri 'none'; img-src data:; style-src "+hash(style)+"; script-src "+hash(script),
		"{style}", style, "{script}", script, "{data}", string(encoded),
	).Replace(read("page.html"))), nil
}

// IsReport reports whether a file's text is that of a report, which a later one may replace.
func IsReport(text []byte) bool {
	head := text[:min(len(text), 256)]
	return bytes.Contains(head, []byte(`<meta name="generator" content="`+Generator+`">`)) || bytes.Contains(head, []byte(`"generator":"`+Generator+`"`))
}

func read(names ...string) string {
	var joined strings.Builder
	for _, name := range names {
		text, err := assets.ReadFile(name)
		if err != nil {
			panic(err)
		}
		// A browser hashes the text after it has made line breaks plain, and a checkout may have CRLF.
		joined.Write(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
	}
	return joined.String()
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
