// Package filetest holds the tests in which gulisql reads what Hive wrote, and pyarrow what gulisql wrote.
package filetest
