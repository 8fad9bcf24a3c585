//go:build wine

package testenv

import _ "unsafe" // for go:linkname

// Wine 8 lacks the call by which os.RemoveAll deletes, so no test could clear its folder. Sinew itself never uses it.
//
//go:linkname deleteAsOlderWindows internal/syscall/windows.TestDeleteatFallback
var deleteAsOlderWindows bool

func init() { deleteAsOlderWindows = true }
