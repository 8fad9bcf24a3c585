// Package speed holds the benchmarks of the whole program, which run it as a user does and take its
// CPU time and peak memory from the system.
package speed
