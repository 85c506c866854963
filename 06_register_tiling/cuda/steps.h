#pragma once

#include "cuda/sgemm.h"

void launch_column(const Sgemm *p);
void launch_tile_2d(const Sgemm *p);
void launch_float4(const Sgemm *p);
void launch_warp_tiles(const Sgemm *p);
void launch_pipeline(const Sgemm *p);
