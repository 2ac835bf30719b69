package program

// labUse is what code does through kernel/lab that its signature does not show.
type labUse uint8

const (
	readsFiles labUse = 1 << iota
	writesFiles
	usesJSON
	loadsMNIST
	showsControl // a slider, a player or a drawing pad
)

// labUses lists the functions of kernel/lab that do any of it. A test works
// the same table out from lab's source.
var labUses = map[string]labUse{
	"LoadWeights": readsFiles,
	"ReadBytes":   readsFiles,
	"ReadDigits":  readsFiles,
	"ReadIDX":     readsFiles,
	"ReadTSP":     readsFiles,
	"ReadTable":   readsFiles,
	"ReadText":    readsFiles,
	"SaveWeights": writesFiles,
	"WriteBytes":  writesFiles,
	"WriteTable":  writesFiles,
	"WriteText":   writesFiles,
	"MNIST":       loadsMNIST,
	"MNISTFile":   loadsMNIST,
	"Animate":     showsControl,
	"DrawDigit":   showsControl,
	"Slider":      showsControl,
}

// Interactive reports whether running the cell may show a slider, a player or a drawing pad.
func (u *Unit) Interactive() bool { return u.reach.lab&showsControl != 0 }

// LoadsMNIST reports whether running the cell may ask for one of MNIST's files.
func (u *Unit) LoadsMNIST() bool { return u.reach.lab&loadsMNIST != 0 }
