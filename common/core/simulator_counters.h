// The simulator's totals, for the backends that run on it.
#pragma once

#include "core/counters.h"

#include <simcc.h>

static inline Counters simulator_counters(void)
{
    SimccCounters total = simcc_counters();
    return (Counters){{
        [GLOBAL_LOAD_REQUESTS] = total.global_load_requests,
        [GLOBAL_LOAD_SECTORS] = total.global_load_sectors,
        [GLOBAL_STORE_SECTORS] = total.global_store_sectors,
        [SHARED_LOAD_REQUESTS] = total.shared_load_requests,
        [SHARED_BANK_CONFLICTS] = total.shared_bank_conflicts,
        [BYTES_COPIED] =
            total.bytes_host_to_device + total.bytes_device_to_host + total.bytes_device_to_device,
    }};
}
