package hivepath

import (
	"fmt"
	"os"
	"path/filepath"
)

// Local is like the function Local, unless the user is confined to the warehouse.
func (f FS) Local(name string) (string, error) {
	if f.Confined != "" {
		return "", fmt.Errorf("%s is a local path, which is not allowed here; %s", name, f.Confined)
	}
	return Local(f.Found(name))
}

// Found leaves all but a relative local path as it is.
func (f FS) Found(name string) string {
	if f.Find == nil || name == "" || Scheme(name) != "" || filepath.IsAbs(name) || os.IsPathSeparator(name[0]) {
		return name
	}
	return f.Find(name)
}

// Allow refuses a confined user a real path that lies outside the warehouse, or leads there by a link.
func (f FS) Allow(realPath string) error {
	if f.Confined == "" {
		return nil
	}
	relative, inside, err := f.follow(realPath)
	// Windows' junctions are links that follow has left in the path.
	for step := relative; err == nil && inside && step != "."; step = filepath.Dir(step) {
		_, noLink := os.Readlink(filepath.Join(f.Root, step))
		inside = noLink != nil
	}
	if err != nil || !inside {
		return fmt.Errorf("%s leads out of the warehouse, which is not allowed here; %s", f.Display(realPath), f.Confined)
	}
	return nil
}
