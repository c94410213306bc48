#pragma once

// Include before Highway. On x86 it leaves three targets: SSE2, AVX2 and AVX-512.
#define HWY_DISABLED_TARGETS \
    (HWY_SCALAR | HWY_EMU128 | HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)
