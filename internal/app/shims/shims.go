// Package shims writes commands that have the names of Hive's and Hadoop's, and call gulisql.
package shims

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// mark tells a shim from a program that must not be overwritten.
const mark = "Written by gulisql shims."

// Write puts the commands into dir, tied to a program and a warehouse, and returns their paths.
// On Windows each comes twice: for cmd and PowerShell, and for Git Bash.
func Write(dir, program, warehouse string) (paths []string, err error) {
	scripts := map[string]string{}
	for name, command := range map[string]string{"hive": "hive", "beeline": "beeline", "hiveserver2": "hiveserver2", "hadoop": "hadoop", "hdfs": "hadoop"} {
		path := filepath.Join(dir, name)
		scripts[path] = fmt.Sprintf("#!/bin/sh\n# %s\nexec %s %s --warehouse %s \"$@\"\n", mark, forShell(program), command, forShell(warehouse))
		if runtime.GOOS == "windows" {
			scripts[path+".cmd"] = fmt.Sprintf("@rem %s\r\n@chcp 65001 >nul\r\n@%s %s --warehouse %s %%*\r\n", mark, forCmd(program), command, forCmd(warehouse))
		}
	}
	paths = slices.Sorted(maps.Keys(scripts))
	for _, path := range paths {
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) && !isShim(path) {
			return nil, fmt.Errorf("%s is another program, and nothing was written; name a folder of its own", path)
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	for _, path := range paths {
		if err := os.WriteFile(path, []byte(scripts[path]), 0o777); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

func isShim(path string) bool {
	const longest = 16 << 10
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > longest {
		return false
	}
	text, _ := os.ReadFile(path)
	return bytes.Contains(text, []byte(mark))
}

func forShell(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

func forCmd(text string) string { return `"` + strings.ReplaceAll(text, "%", "%%") + `"` }
