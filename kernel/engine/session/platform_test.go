package session_test

import (
	"testing"

	"github.com/labbook/labbook/kernel/engine/native"
	"github.com/labbook/labbook/kernel/engine/session/sessiontest"
)

func TestTrouble(t *testing.T) { sessiontest.Trouble(t, native.Platform) }

func TestSameEverywhere(t *testing.T) { sessiontest.SameEverywhere(t, native.Platform) }
