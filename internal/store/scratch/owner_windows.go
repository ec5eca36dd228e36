package scratch

import "io/fs"

// Windows gives each user a temporary folder of their own.
func isOwn(fs.FileInfo) bool { return true }
