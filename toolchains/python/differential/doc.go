// Package differential has only a test. It makes random expressions from the forms
// in testdata/forms.txt, and checks that the prover agrees with CPython on each.
//
// For a long run, use
//
//	go test ./toolchains/python/differential -timeout 0 -rounds 50 -seed 2
package differential
