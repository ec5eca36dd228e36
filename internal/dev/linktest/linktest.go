// Package linktest makes symbolic links for tests, where the system has them.
package linktest

import "os"

// Make is os.Symlink, which under Wine succeeds and makes nothing.
func Make(target, path string) error {
	if err := os.Symlink(target, path); err != nil {
		return err
	}
	_, err := os.Readlink(path)
	return err
}
