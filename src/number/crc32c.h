#ifndef NUMBER_CRC32C_H
#define NUMBER_CRC32C_H

#include "base/span.h"
#include "number/cpu.h"

/* The CRC-32C of all the bytes so far, given that of the earlier ones (0 for none). */
uint32_t crc32c_extend(cpu_level cpu, uint32_t crc, span bytes);

#endif
