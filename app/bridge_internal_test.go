package app

import "sinew/assets/spec"

// What the tests of package app_test need of the inside.
var (
	Reduce        = reduce
	ReadText      = readText
	ClipIndex     = (*Playback).clipIndex
	StampNewFiles = (*File).stampNewFiles
)

func SolveJob(d *Document) *Job     { return d.Preview.solving }
func SpecOf(d *Document) *spec.Spec { return d.origin.spec }
