// Package processtest tests the warehouse through the built binary: it kills and races real
// processes, opens a warehouse of each version, serves real clients, and times whole runs.
package processtest
