#include "course/harness/harness.h"

void track_write_copies(FILE *file)
{
    fputs("{}", file); // a GPU does not count them
}
