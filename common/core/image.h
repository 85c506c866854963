// Saves a picture as BMP, which every system opens and which needs no library.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// One byte a pixel, top row first, coloured from blue (0) to yellow, with 255 black.
// On failure, errno says why.
bool image_save(const char *path, const uint8_t *pixels, int width, int height);
