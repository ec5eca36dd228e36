// Package hivetest runs the scripts of testdata/hive as `gulisql test` does, and replays them on real Hive.
package hivetest
