package files

import (
	"reflect"
	"strings"
	"testing"

	"github.com/labbook/labbook/kernel/event"
)

// The distances are tested through lab.ReadTSP. These are the layouts of published files, on two cities.
func TestTSPLayouts(t *testing.T) {
	places := [][2]float64{{90, 0}, {-0.56, -91}}
	const plane, cities = "DIMENSION: 2\nEDGE_WEIGHT_TYPE: EUC_2D\n", "NODE_COORD_SECTION\n1 90 0\n2 -0.56 -91\n"
	for like, c := range map[string]struct {
		text string
		want event.TSP
	}{
		"gr666": {
			"DIMENSION: 2\nEDGE_WEIGHT_TYPE: GEO\nNODE_COORD_SECTION\n0001 90.00 0.00\n0002 -0.56 -91.00\nEOF\n\n",
			event.TSP{Metric: event.Geographical, Coordinates: places},
		},
		"linhp318": {
			plane + "FIXED_EDGES_SECTION\n1 2\n-1\n" + cities,
			event.TSP{Metric: event.Euclidean, Coordinates: places, FixedEdges: [][2]int{{0, 1}}},
		},
		"pa561": {
			"DIMENSION : 2\nEDGE_WEIGHT_TYPE : EXPLICIT\nEDGE_WEIGHT_FORMAT : LOWER_DIAG_ROW\nNODE_COORD_TYPE : NO_COORDS\nDISPLAY_DATA_TYPE: TWOD_DISPLAY\n" +
				"EDGE_WEIGHT_SECTION\n0 \n15 0 \nDISPLAY_DATA_SECTION\n1 90 0\n2 -0.56 -91\n",
			event.TSP{Metric: event.Explicit, Weights: []float64{0, 15, 15, 0}, Display: places},
		},
		"the specification": {
			plane + "EDGE_WEIGHT_FORMAT : FUNCTION\nNODE_COORD_TYPE : TWOD_COORDS\n" + strings.Replace(cities, "\n", " :\n", 1) + "TOUR_SECTION :\n1 2 -1\n-1\nEOF :\n",
			event.TSP{Metric: event.Euclidean, Coordinates: places},
		},
	} {
		c.want.Cities = 2
		if got, err := parseTSP([]byte(c.text)); err != nil || !reflect.DeepEqual(*got, c.want) {
			t.Errorf("a file like %s gives %+v, %v", like, got, err)
		}
	}
	if _, err := parseTSP([]byte(plane + "NODE_COORD_TYPE : THREED_COORDS\nNODE_COORD_SECTION\n1 0 0 0\n2 1 1 1\n")); err == nil || !strings.Contains(err.Error(), "THREED_COORDS") {
		t.Errorf("cities in three dimensions are not refused by name: %v", err)
	}
}

func FuzzTSP(f *testing.F) {
	f.Add("NAME: a\nTYPE : TSP\nDIMENSION: 2\nEDGE_WEIGHT_TYPE: GEO\nNODE_COORD_SECTION\n1 1.5 2\n2 3 -4e1\nFIXED_EDGES_SECTION\n1 2\n-1\nEOF\n")
	f.Add("DIMENSION 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT_SECTION\n1 2\n3\nDISPLAY_DATA_SECTION\n0 0 0\n1 1 1\n2 2 2")
	f.Fuzz(func(t *testing.T, text string) {
		tsp, err := parseTSP([]byte(text))
		if err != nil {
			return
		}
		n, explicit := tsp.Cities, tsp.Metric == event.Explicit
		if n < 1 || explicit && len(tsp.Weights) != n*n || !explicit && len(tsp.Coordinates) != n || tsp.Display != nil && len(tsp.Display) != n {
			t.Fatalf("not whole: %+v", tsp)
		}
	})
}
