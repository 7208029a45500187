/* Which vector code may run. Every level gives the same results. */
#ifndef BASE_CPU_H
#define BASE_CPU_H

typedef enum cpu_level {
    CPU_PORTABLE,
    CPU_AVX2 /* with BMI1, BMI2, FMA, POPCNT and SSE4.2 */
} cpu_level;

/* The best level of this machine; CPU_PORTABLE if the environment has TENCONV_CPU=portable. */
cpu_level cpu_detect(void);

#endif
