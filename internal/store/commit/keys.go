package commit

import (
	"path/filepath"
	"strings"
)

// Keys gives paths their keys for lock.Claim, which are the same however a path is spelled.
// Case is ignored everywhere, since some file systems do.
type Keys struct {
	root, meta string
	followed   map[string]string
	given      map[string][]string
}

// Keys remembers where links lead, so it is for one attempt.
func (s Store) Keys() *Keys {
	k := &Keys{followed: map[string]string{}, given: map[string][]string{}}
	k.root = strings.ToLower(k.follow(s.Root))
	k.meta = filepath.Join(k.root, strings.ToLower(s.Meta))
	return k
}

// Of lists the keys of an absolute path: its own, and for a link that of its target.
func (k *Keys) Of(path string) []string {
	if k.given[path] == nil {
		k.given[path] = k.of(filepath.Clean(path))
	}
	return k.given[path]
}

func (k *Keys) of(path string) []string {
	own, target := filepath.Join(k.follow(filepath.Dir(path)), filepath.Base(path)), k.follow(path)
	keys := []string{k.exactly(own)}
	if target != own {
		keys = append(keys, k.exactly(target))
	}
	if above := strings.ToLower(target); above != k.root && within(above, k.root) {
		keys = append(keys, k.exactly(k.root))
	}
	return keys
}

// OfMeta gives the key of a slash path in the store's own folder.
func (k *Keys) OfMeta(name string) string { return key("meta", name) }

// exactly gives the key of a path with no links above it. In the store it does not depend on where that is mounted.
func (k *Keys) exactly(path string) string {
	switch path = strings.ToLower(path); {
	case within(k.meta, path):
		return k.OfMeta(path[len(k.meta):])
	case within(k.root, path):
		return key("store", path[len(k.root):])
	}
	return key("world", path)
}

func key(space, path string) string {
	return strings.TrimSuffix(space+"/"+strings.Trim(strings.ToLower(filepath.ToSlash(path)), "/"), "/") + "/"
}

// follow follows the links in the part of a path that exists.
func (k *Keys) follow(path string) string {
	if known, ok := k.followed[path]; ok {
		return known
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	followed := filepath.Join(k.follow(parent), filepath.Base(path))
	// On Windows this also gives a short name such as PROGRA~1 its long form.
	if isLink(followed) || strings.Contains(filepath.Base(path), "~") {
		if target, err := filepath.EvalSymlinks(followed); err == nil {
			followed = target
		}
	}
	k.followed[path] = followed
	return followed
}
