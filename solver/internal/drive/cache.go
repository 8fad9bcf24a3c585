package drive

import (
	"slices"
	"sync"

	"sinew/solver/rig"
)

// lru remembers the results for the last few keys. Goroutines may share it.
type lru[K, V any] struct {
	mutex   sync.Mutex
	keys    []K
	results []func() V
}

// get returns the result for the same key if it has one, and otherwise builds it.
func (c *lru[K, V]) get(key K, same func(a, b K) bool, build func() V) V {
	const room = 8
	c.mutex.Lock()
	var result func() V
	if i := slices.IndexFunc(c.keys, func(k K) bool { return same(k, key) }); i >= 0 {
		result = c.results[i]
		c.keys, c.results = slices.Delete(c.keys, i, i+1), slices.Delete(c.results, i, i+1)
	} else {
		result = sync.OnceValue(build)
	}
	kept := min(len(c.keys), room-1)
	c.keys, c.results = slices.Insert(c.keys[:kept], 0, key), slices.Insert(c.results[:kept], 0, result)
	c.mutex.Unlock()
	return result()
}

// DatabaseCache keeps what driving has learnt of one character, by the part of a rig that it depends on.
// The zero value is empty.
type DatabaseCache struct{ entries lru[*rig.Rig, *Database] }

// Lookup returns the database of a rig that has only mixes and loop settings. If it is new, compile is called.
func (c *DatabaseCache) Lookup(bare *rig.Rig, compile func() *Actor) *Database {
	return c.entries.get(bare, (*rig.Rig).Equal, func() *Database { return newDatabase(compile()) })
}
