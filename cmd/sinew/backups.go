package main

import "sinew/assets"

// sayBackups tells where the files that were in an output's way have gone.
func sayBackups(backups []assets.Backup) {
	for _, backup := range backups {
		say("%s", backup)
	}
}
