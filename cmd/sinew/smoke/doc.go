// Package smoke tests the full Windows program from the outside. make wine runs it.
package smoke
