#include "core/size.h"

#include <ctype.h>
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t");
}

// Reads one number with its suffix, and moves *text past it.
static const char *read_number(const char **text, size_t *number)
{
    const char *start = skip_spaces(*text);
    if (*start == '-')
        return "is negative";
    if (!isdigit((unsigned char)*start))
        return "is not a whole number";

    char *end;
    errno = 0;
    unsigned long long value = strtoull(start, &end, 10);
    static const char suffixes[] = "KMG";
    const char *suffix = *end ? strchr(suffixes, toupper((unsigned char)*end)) : NULL;
    int shift = suffix ? 10 * (int)(suffix - suffixes + 1) : 0;
    if (errno == ERANGE || value > SIZE_MAX >> shift)
        return "is too large";
    *number = (size_t)value << shift;
    *text = skip_spaces(suffix ? end + 1 : end);
    return NULL;
}

const char *parse_count(const char *text, size_t *count)
{
    const char *problem = read_number(&text, count);
    if (problem)
        return problem;
    return *text ? "is not a whole number" : NULL;
}

// The length of the multiplication sign that the text starts with, or 0.
static size_t times_sign(const char *text)
{
    static const char *const signs[] = {"x", "X", "*", "\u00d7"};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (strncmp(text, signs[i], strlen(signs[i])) == 0)
            return strlen(signs[i]);
    return 0;
}

const char *parse_shape(const char *text, Shape *shape)
{
    int sides[3], count = 0;
    for (;;) {
        size_t side;
        const char *problem = read_number(&text, &side);
        if (problem)
            return problem;
        if (side > MAX_SIDE)
            return "is too large: a side is at most 1G";
        sides[count++] = (int)side;
        if (count == 3 || !times_sign(text))
            break;
        text += times_sign(text);
    }
    if (*text || count == 2)
        return "is neither one side nor three";
    *shape =
        count == 1 ? (Shape){sides[0], sides[0], sides[0]} : (Shape){sides[0], sides[1], sides[2]};
    return NULL;
}
