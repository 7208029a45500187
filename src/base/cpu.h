/* Which vector code may run. Every level gives the same results. */
#ifndef BASE_CPU_H
#define BASE_CPU_H

/* A handle to pass on to the functions of number/, which also makes it. */
typedef const struct kernels *cpu_level;

#endif
