// Getting a matrix to where kernels can use it, and back, by the cheapest way open to it:
//
//     the matrix is                     a kernel finds it
//     on the device, or shared          in place, if its layout suits
//     on the device                     in scratch memory, after a kernel has rearranged it
//     pinned and dense                  in scratch memory, after one copy over the bus
//     anywhere else                     in scratch memory, after the host has staged it
#pragma once

#include "engine/state.h"

// Waits for the work of other libraries on those of the matrices that are on the device.
bool transfer_await(Engine *engine, const Matrix matrices[], int count);

// True if a kernel can work on the matrix where it is.
bool transfer_find_in_place(const Engine *engine, Matrix matrix, Operand *operand);

// The matrix lies dense in `scratch`. The caller puts these in order with the kernels.
bool transfer_in(Engine *engine, const Memory *scratch, Matrix from);
bool transfer_out(Engine *engine, Matrix to, const Memory *scratch);

// Waits for the device, and if `ok`, completes every transfer_out. Returns `ok`, unless that fails.
bool transfer_finish(Engine *engine, bool ok);
