package locomotion

// blockRows is how many rows share a bounding box. Neighboring frames are alike, so boxes are tight.
const blockRows = 16

// Index finds the nearest of many rows of numbers, exactly.
type Index struct {
	width     int
	rows      []float64
	low, high []float64 // a row for each block
}

// NewIndex takes ownership of rows that lie end to end.
func NewIndex(rows []float64, width int) *Index {
	x := &Index{width: width, rows: rows}
	for i := range x.Len() {
		row := x.Row(i)
		if i%blockRows == 0 {
			x.low, x.high = append(x.low, row...), append(x.high, row...)
		}
		low, high := x.low[len(x.low)-width:], x.high[len(x.high)-width:]
		for k, v := range row {
			low[k], high[k] = min(low[k], v), max(high[k], v)
		}
	}
	return x
}

// Len counts the rows.
func (x *Index) Len() int { return len(x.rows) / x.width }

// Row returns one row, which must not be changed.
func (x *Index) Row(i int) []float64 { return x.rows[i*x.width:][:x.width] }

// Nearest returns the first of the rows with the least squared distance from a query, or -1 if
// none is below a limit.
func (x *Index) Nearest(query []float64, limit float64) int {
	best, count := -1, x.Len()
	for first := 0; first < count; first += blockRows {
		if !x.mayHold(first/blockRows, query, limit) {
			continue
		}
		for i := first; i < min(first+blockRows, count); i++ {
			if cost := distance(x.Row(i), query, limit); cost < limit {
				best, limit = i, cost
			}
		}
	}
	return best
}

func (x *Index) mayHold(block int, query []float64, limit float64) bool {
	low, high, sum := x.low[block*x.width:][:len(query)], x.high[block*x.width:][:len(query)], 0.0
	for k, q := range query {
		if q < low[k] {
			sum += (low[k] - q) * (low[k] - q)
		} else if q > high[k] {
			sum += (high[k] - q) * (high[k] - q)
		}
		if sum >= limit {
			return false
		}
	}
	return true
}

// distance returns the squared distance, or gives up at some value that is not below the limit.
func distance(row, query []float64, limit float64) (sum float64) {
	for k, q := range query {
		sum += (row[k] - q) * (row[k] - q)
		if sum >= limit {
			break
		}
	}
	return sum
}
