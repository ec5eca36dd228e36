package main

import "os"

const passwordVariable = "GULISQL_PASSWORD"

// takePassword takes the password out of the environment, where a script and every program that we start would see it.
// On Windows the system finds the name in any letter case. The result reads the environment as it was.
func takePassword() (getenv func(string) string) {
	password := os.Getenv(passwordVariable)
	_ = os.Unsetenv(passwordVariable) // it fails only for a name that no variable can have
	if password != "" {
		hideFirstEnvironment()
	}
	return func(name string) string {
		if name == passwordVariable {
			return password
		}
		return os.Getenv(name)
	}
}
