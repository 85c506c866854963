#include "core/image.h"

#include <math.h>
#include <stdio.h>

enum { COLOURS = 256, FILE_HEADER = 14, INFO_HEADER = 40 };

static void put_little_endian(FILE *file, uint32_t value)
{
    for (int shift = 0; shift < 32; shift += 8)
        fputc((int)(value >> shift & 0xff), file);
}

static uint32_t colour(int value)
{
    if (value == COLOURS - 1)
        return 0;
    double t = fmin(1, sqrt(value / 64.0)); // most pixels have small values
    return (uint32_t)(255 * t * t) << 16 | (uint32_t)(235 * t) << 8 | (uint32_t)(140 - 60 * t);
}

bool image_save(const char *path, const uint8_t *pixels, int width, int height)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    uint32_t stride = (width + 3) / 4 * 4, start = FILE_HEADER + INFO_HEADER + 4 * COLOURS;
    uint32_t one_plane_of_8_bits = 1 | 8 << 16;
    uint32_t header[(FILE_HEADER - 2 + INFO_HEADER) / 4] = {
        start + stride * height, 0, start, INFO_HEADER, width, height, one_plane_of_8_bits};

    fputs("BM", file);
    for (size_t i = 0; i < sizeof header / sizeof *header; i++)
        put_little_endian(file, header[i]);
    for (int i = 0; i < COLOURS; i++)
        put_little_endian(file, colour(i));
    for (int y = height - 1; y >= 0; y--) // BMP stores the bottom row first
        for (int x = 0; x < (int)stride; x++)
            fputc(x < width ? pixels[(size_t)y * width + x] : 0, file);
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}
