#include "api/floats.h"

#ifdef __x86_64__
/* fegetenv and fesetenv would take a fifth of the time of a small conversion here, so the usual
 * caller, who has changed no mode, is served from the registers. */
enum { FLAGS = 0x3f, DEFAULT_SSE = 0x1f80, DEFAULT_X87 = 0x37f };

static bool has_x87_flags(void) {
    unsigned short status = 0;
    __asm__ volatile("fnstsw %0" : "=a"(status));
    return status & FLAGS;
}

static bool keep_flags_only(saved_floats *callers) {
    unsigned short x87 = 0;
    __asm__ volatile("fnstcw %0" : "=m"(x87));
    callers->sse = __builtin_ia32_stmxcsr();
    return (callers->sse | FLAGS) == (DEFAULT_SSE | FLAGS) && x87 == DEFAULT_X87 &&
           !has_x87_flags();
}

static void restore_flags(const saved_floats *callers) {
    if (__builtin_ia32_stmxcsr() != callers->sse) {
        __builtin_ia32_ldmxcsr(callers->sse);
    }
    if (has_x87_flags()) {
        __asm__ volatile("fnclex");
    }
}
#else
static bool keep_flags_only(saved_floats *callers) {
    (void)callers;
    return false;
}

static void restore_flags(const saved_floats *callers) {
    (void)callers;
}
#endif

void floats_use_default(saved_floats *callers) {
    callers->is_whole = !keep_flags_only(callers);
    if (callers->is_whole) {
        fegetenv(&callers->whole);
        fesetenv(FE_DFL_ENV);
    }
}

void floats_restore(const saved_floats *callers) {
    if (callers->is_whole) {
        fesetenv(&callers->whole);
    } else {
        restore_flags(callers);
    }
}
