//go:build !linux

package main

func hideFirstEnvironment() {}
