// Which block multiplies what, in the C that the host and all three tracks compile.
//
// The first `whole_tiles` blocks take one tile of C each. The tiles left over would keep only part
// of the device busy, so their K ranges are laid end to end and cut into equal shares, one a block:
//
//     tiles    |----- 0 -----|----- 1 -----|----- 2 -----|
//     shares   |--- 0 ---|--- 1 ---|--- 2 ---|--- 3 ----|
//     slots    |    0    | 1 |  2  |   3   |4|     5     |
//
// Each overlap of a share and a tile is a piece, whose partial sums go to slot share + tile of the
// workspace. A second kernel adds a tile's slots in a fixed order, so every run has the same bits.
#ifndef SCHEDULE_H
#define SCHEDULE_H

#if defined(__CUDACC__)
#define ANYWHERE __host__ __device__ inline
#elif defined(__OPENCL_VERSION__)
#define ANYWHERE
#else
#define ANYWHERE static inline
#endif

// A stack is `count` products of one shape. A stride is the floats from one product's matrix to
// the next one's. With a stride of 0 all share one A, or one B. No two may share an element of C.
typedef struct {
    long count, stride_a, stride_b, stride_c;
} Stack;

// A GPU needs some twenty instructions for a division, which a block with little work feels. So the
// host turns a divisor into a multiplier and a shift: x / 3 is x * (2^33 / 3) >> 33.
typedef struct {
    unsigned multiplier;
    int shift;
} Divisor;

// Exact for every count that an int can hold.
ANYWHERE int divide(unsigned count, Divisor by)
{
    return (int)((unsigned long)count * by.multiplier >> by.shift);
}

typedef struct {
    int rows, columns;    // of a tile
    int tiles_m, tiles_n; // one C in tiles
    int whole_tiles, split_tiles;
    int span;  // K, rounded up: a tile's length on that line
    int share; // a share's length
    Stack stack;
    Divisor by_product, by_row; // the tiles of one C, and of one row
    Divisor by_last_band;       // its rows: see BAND
    Divisor by_columns, by_split_tiles;
    int parts; // span / share
    Divisor by_last_group;
    int group_bits; // the order of a thin kernel's blocks: see ThinPiece
} Schedule;

typedef struct {
    int tile;
    int k_begin, k_end; // k_end may lie past K
    int slot;           // -1 for a whole tile, which goes straight to C
} Piece;

ANYWHERE int lesser(int a, int b)
{
    return a < b ? a : b;
}

// Which share holds the given k of a split tile.
ANYWHERE int share_at(Schedule s, int split_tile, int k)
{
    return (int)(((long)split_tile * s.span + k) / s.share);
}

ANYWHERE int piece_count(Schedule s, int block)
{
    int share = block - s.whole_tiles;
    if (share < 0)
        return 1;
    long begin = (long)share * s.share;
    return lesser((int)((begin + s.share - 1) / s.span), s.split_tiles - 1) -
           (int)(begin / s.span) + 1;
}

ANYWHERE Piece piece_of(Schedule s, int block, int index)
{
    Piece piece = {block, 0, s.span, -1};
    int share = block - s.whole_tiles;
    if (share >= 0) {
        int tile = (int)((long)share * s.share / s.span) + index;
        int begin = (int)((long)share * s.share - (long)tile * s.span);
        piece.tile = s.whole_tiles + tile;
        piece.k_begin = begin < 0 ? 0 : begin;
        piece.k_end = lesser(begin + s.share, s.span);
        piece.slot = share + tile;
    }
    return piece;
}

// A thin kernel's split is even, and a tile's blocks take turns with its steps along K:
//
//     steps    | 0 | 1 | 2 | 3 | 4 | 5 | 6 |
//     parts      0   1   2   0   1   2   0
//
// The blocks are numbered so that they read close together, as in a grid-stride loop. Memory serves
// that faster than many distant places. They take a group of 1 << group_bits parts of one tile, and
// then the same group of the next tile. So large groups read long runs of A's rows, and small ones
// share rows of B. With two tiles, five parts and groups of two:
//
//     block    0 1 2 3 4 5 6 7 8 9
//     tile     0 0 1 1 0 0 1 1 0 1
//     part     0 1 0 1 2 3 2 3 4 4
typedef struct {
    int tile;
    int part, parts;
    int slot; // as in a Piece
} ThinPiece;

ANYWHERE ThinPiece thin_piece_of(Schedule s, int block)
{
    ThinPiece piece = {block, 0, 1, -1};
    int share = block - s.whole_tiles;
    if (share >= 0) {
        int first = divide(share >> s.group_bits, s.by_split_tiles) << s.group_bits;
        int full = 1 << s.group_bits, size = lesser(full, s.parts - first);
        int in_group = share - first * s.split_tiles;
        int tile = size == full ? in_group >> s.group_bits : divide(in_group, s.by_last_group);
        int part = first + in_group - tile * size;
        piece.tile = s.whole_tiles + tile;
        piece.part = part;
        piece.parts = s.parts;
        piece.slot = tile * (s.parts + 1) + part;
    }
    return piece;
}

// The thin kernel and the reduction mostly have blocks of LANES threads. They stand m x n x k along
// the three sides of the product. Each of the three is a power of two. Neighbours in a warp go
// first along N and then along K, because that is how B and A lie in memory.
enum { LANES = 256 };

typedef struct {
    int m, n, k;
    int n_bits, k_bits; // n is 1 << n_bits, and k is 1 << k_bits
} Lanes;

typedef struct {
    int m, n, k;
} Lane;

ANYWHERE Lane lane_of(Lanes lanes, int index)
{
    Lane lane = {index >> (lanes.n_bits + lanes.k_bits), index & (lanes.n - 1),
                 index >> lanes.n_bits & (lanes.k - 1)};
    return lane;
}

// In a stack, the tiles of each product follow those of the one before.
ANYWHERE int tile_product(Schedule s, int tile)
{
    return divide(tile, s.by_product);
}

// Tiles are numbered down the columns of a band of rows. The blocks that run at one time then
// cover a squarish patch of C, and find most of their A and B in the L2 cache.
enum { BAND = 32 };

typedef struct {
    int row, column;
} Place;

// Counted in tiles.
ANYWHERE Place tile_place(Schedule s, int tile)
{
    tile -= tile_product(s, tile) * s.tiles_m * s.tiles_n;
    int top = (int)((unsigned)divide(tile, s.by_row) / BAND * BAND);
    int height = lesser(BAND, s.tiles_m - top);
    unsigned in_band = tile - top * s.tiles_n;
    int column = height == BAND ? (int)(in_band / BAND) : divide(in_band, s.by_last_band);
    Place place = {top + (int)in_band - column * height, column};
    return place;
}

ANYWHERE int tile_row(Schedule s, int tile)
{
    return tile_place(s, tile).row;
}

ANYWHERE int tile_column(Schedule s, int tile)
{
    return tile_place(s, tile).column;
}

#endif
