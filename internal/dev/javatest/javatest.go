// Package javatest compiles Java for the tests and the benchmark, against the Hive classes of GULISQL_CLASSPATH.
package javatest

import (
	"archive/zip"
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// ErrNoJava says that this machine cannot compile or run a Java function.
var ErrNoJava = errors.New("this needs javac of Java 9 or later, and GULISQL_CLASSPATH set to a folder of Hive's jars")

//go:embed functions
var functions embed.FS

// Compile makes a jar for Java 8 of the files in a folder. A warning fails it, but for deprecation: most users'
// functions extend classes that Hive has deprecated.
func Compile(sources fs.FS, folder, comment string) ([]byte, error) {
	program, jars := "javac", os.Getenv("GULISQL_CLASSPATH")
	if home := os.Getenv("JAVA_HOME"); home != "" {
		program = filepath.Join(home, "bin", program)
	}
	if _, err := exec.LookPath(program); err != nil || jars == "" {
		return nil, ErrNoJava
	}
	dir, err := os.MkdirTemp("", "gulisql-javac-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	files, err := fs.Glob(sources, folder+"/*.java")
	if err = errors.Join(err, os.CopyFS(dir, sources)); err != nil {
		return nil, err
	}
	javac := exec.Command(program, append([]string{
		"--release", "8", "-encoding", "UTF-8", "-proc:none", "-Xlint:all,-deprecation,-options,-path,-classfile", "-Werror", "-cp", filepath.Join(jars, "*"), "-d", "classes",
	}, files...)...)
	javac.Dir = dir
	if output, err := javac.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("javac: %w\n%s", err, output)
	}
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	err = errors.Join(w.AddFS(os.DirFS(filepath.Join(dir, "classes"))), w.SetComment(comment), w.Close())
	return jar.Bytes(), err
}

// WriteFunctions writes a jar of the example functions, whose package is "example".
func WriteFunctions(path string) error {
	jar, err := Compile(functions, "functions", "")
	if err != nil {
		return err
	}
	return os.WriteFile(path, jar, 0o666)
}

// Functions returns the path of that jar, with slashes. It skips the test if there is no Java.
func Functions(tb testing.TB) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "functions.jar")
	if err := WriteFunctions(path); errors.Is(err, ErrNoJava) {
		tb.Skip(err)
	} else if err != nil {
		tb.Fatal(err)
	}
	return filepath.ToSlash(path)
}
