package guest

import (
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

func TestNumbersAreTheKernels(t *testing.T) {
	for i, pair := range [][2]uintptr{
		{prSetNoNewPrivs, unix.PR_SET_NO_NEW_PRIVS},
		{sysSeccomp(), unix.SYS_SECCOMP},
		{seccompSetModeFilter, unix.SECCOMP_SET_MODE_FILTER},
		{seccompFilterFlagTSync, unix.SECCOMP_FILTER_FLAG_TSYNC},
		{openPath, unix.O_PATH},
		{sysLandlockCreateRuleset, unix.SYS_LANDLOCK_CREATE_RULESET},
		{sysLandlockAddRule, unix.SYS_LANDLOCK_ADD_RULE},
		{sysLandlockRestrictSelf, unix.SYS_LANDLOCK_RESTRICT_SELF},
		{landlockRulePathBeneath, unix.LANDLOCK_RULE_PATH_BENEATH},
		{landlockReadFile, unix.LANDLOCK_ACCESS_FS_READ_FILE},
		{landlockFirstRights, unix.LANDLOCK_ACCESS_FS_MAKE_SYM<<1 - 1},
		{unsafe.Offsetof(pathBeneath{}.folder), unsafe.Offsetof(unix.LandlockPathBeneathAttr{}.Parent_fd)},
	} {
		if pair[0] != pair[1] {
			t.Errorf("number %d is %d, and should be %d", i, pair[0], pair[1])
		}
	}
}
