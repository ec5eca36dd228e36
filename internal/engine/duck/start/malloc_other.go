//go:build !linux

package start

func tuneMalloc() {}
