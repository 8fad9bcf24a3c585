// Package retarget plays one character's clips on another.
//
// [Clips] copies keys by name between two exports of one skeleton, and keeps them exact. A [Map] is for any two
// skeletons with legs. It reads each bone's turn away from a stance that all characters share (see package
// figure), and gives it to the bone that plays the same part. Then it corrects for the other proportions: the
// feet keep their contacts, the arms stay out of the trunk, and hands that meet still meet.
package retarget
