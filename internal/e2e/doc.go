// Package e2e tests the real program as players use it: it builds holm with the
// browser client inside, runs it as a process, and drives Chromium and the
// desktop client with real input. The tests wait on the client's status, never
// on the clock. With -short they are skipped.
//
// To take the manual's pictures again, from the tests that have them:
//
//	go test ./internal/e2e -run 'TestQuest|TestStarfield' -pictures docs/img
package e2e
