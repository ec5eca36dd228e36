package server

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// KeptPassword returns the password in a file, which it makes if need be. Only its owner may read that.
func KeptPassword(path string) (string, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		password := strings.ToLower(rand.Text())
		_, err = fmt.Fprintln(file, password)
		return password, cmp.Or(err, file.Close())
	} else if !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	// On Windows the rights are those of the user's own folder, and a file's mode says nothing of them.
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
		return "", fmt.Errorf("others can read the password in %s; delete the file to get a new one", path)
	}
	text, err := os.ReadFile(path)
	password := strings.TrimSpace(strings.TrimPrefix(string(text), "\ufeff"))
	if err == nil && password == "" {
		err = fmt.Errorf("%s holds no password; delete it to get a new one", path)
	}
	return password, err
}
