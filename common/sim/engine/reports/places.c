#include "engine/reports/places.h"

#include "engine/state/session.h"
#include "support/matching.h"
#include "support/process.h"

#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <unwind.h>
#ifndef __APPLE__
#include <link.h>
#endif

typedef struct {
    const void *address;
    Place place;
} Known;

typedef struct {
    char *path;
    uintptr_t base;
} Module;

// Guarded by sim_lock, since several cores may fail at once. Nothing unwinds a stack while it
// holds the lock: that can fault, and the lock would stay taken.
static Known *known;
static size_t known_count, known_capacity;

static Known *find_known(const void *address)
{
    for (size_t i = 0; i < known_count; i++)
        if (known[i].address == address)
            return &known[i];
    return NULL;
}

static const char *intern_file(const char *path)
{
    static Words files;
    char *folder = getcwd(NULL, 0);
    if (folder && sim_starts_with(path, folder) && path[strlen(folder)] == '/')
        path += strlen(folder) + 1;
    free(folder);
    while (sim_starts_with(path, "./"))
        path += 2;
    for (size_t i = 0; i < files.count; i++)
        if (strcmp(files.items[i], path) == 0)
            return files.items[i];
    sim_words_add(&files, sim_format("%s", path));
    return files.items[files.count - 1];
}

bool sim_is_library_file(const char *path)
{
    static const char *const parts[] = {"/usr/include/", "/usr/lib/", "/include/c++/",
                                        "/lib/simcc/",   "/sysdeps/", "/csu/"};
    for (size_t i = 0; i < SIM_COUNT(parts); i++)
        if (strstr(path, parts[i]))
            return true;
    return false;
}

// Keeps the innermost "FILE:LINE" of the program's own among an address's inlined frames.
static void consider(Place *place, char *file_and_line)
{
    char *colon = strrchr(file_and_line, ':');
    int line = colon ? (int)strtol(colon + 1, NULL, 10) : 0;
    if (line <= 0 || place->is_own || file_and_line[0] == '?')
        return;
    *colon = '\0';
    *place = (Place){intern_file(file_and_line), line, !sim_is_library_file(file_and_line)};
}

#ifdef __APPLE__
static Module module_of(const void *address)
{
    Dl_info found;
    if (!dladdr(address, &found))
        return (Module){0};
    return (Module){sim_format("%s", found.dli_fname), (uintptr_t)found.dli_fbase};
}

// Apple's linker gives neighbouring functions one unwind entry, so only their symbols differ.
const void *sim_function_around(const void *address)
{
    Dl_info found;
    if (!dladdr(address, &found) || !found.dli_saddr)
        sim_fatal("cannot find the kernel's symbol; do not strip the program");
    return found.dli_saddr;
}

static void start_command(Words *command, const Module *module)
{
    const char *words[] = {"atos", "-i", "-fullPath", "-offset", "-o", module->path};
    sim_words_extend(command, &(Words){words, SIM_COUNT(words), 0});
}

// Each frame is "function (in module) (FILE:LINE)", and an empty line ends an address.
static void read_line(char *line, Known *first, size_t count, size_t *seen)
{
    char *module = strstr(line, " (in "), *place = module ? strstr(module, ") (") : NULL;
    if (!*line)
        ++*seen;
    else if (place && *seen < count)
        consider(&first[*seen].place, place + 3);
}
#else
static Module module_of(const void *address)
{
    Dl_info found;
    struct link_map *map = NULL;
    if (!dladdr1(address, &found, (void **)&map, RTLD_DL_LINKMAP))
        return (Module){0};
    return (Module){map->l_name[0] ? sim_format("%s", map->l_name) : sim_own_path(), map->l_addr};
}

const void *sim_function_around(const void *address)
{
    return _Unwind_FindEnclosingFunction((void *)address);
}

static void start_command(Words *command, const Module *module)
{
    const char *words[] = {"addr2line", "-a", "-i", "-e", module->path};
    sim_words_extend(command, &(Words){words, SIM_COUNT(words), 0});
}

// Each address is echoed, and its frames follow as "FILE:LINE".
static void read_line(char *line, Known *first, size_t count, size_t *seen)
{
    if (sim_starts_with(line, "0x"))
        ++*seen;
    else if (*seen > 0 && *seen <= count)
        consider(&first[*seen - 1].place, line);
}
#endif

static void look_up(const Module *module, Known *first, size_t count)
{
    Words command = {0};
    Text output = {0};
    start_command(&command, module);
    for (size_t i = 0; i < count; i++) // one byte back is inside the call itself
        sim_words_add(&command, sim_format("%#jx", (uintmax_t)((uintptr_t)first[i].address -
                                                               module->base - 1)));
    bool ran = sim_run(&command, &output) != SIM_NOT_STARTED;
    size_t seen = 0;
    for (char *rest = output.data, *line; (line = strsep(&rest, "\n"));)
        read_line(line, first, count, &seen);
    for (size_t i = 0; i < count; i++) {
        if (!first[i].place.file) {
            char *name =
                sim_format("%s+%s%s", module->path, command.items[command.count - count + i],
                           ran ? "" : " (install binutils for line numbers)");
            first[i].place.file = intern_file(name);
            free(name);
        }
        free((char *)command.items[command.count - count + i]);
    }
    free(command.items);
    sim_text_free(&output);
}

void sim_places_prepare(const void *const *addresses, size_t count)
{
    sim_lock();
    for (size_t next = 0; next < count; next++) {
        if (find_known(addresses[next]))
            continue;
        Module module = module_of(addresses[next]);
        size_t first = known_count;
        for (size_t i = next; i < count; i++) {
            Module other = module_of(addresses[i]);
            if (other.base == module.base && !find_known(addresses[i])) {
                known = sim_reserve(known, &known_capacity, known_count + 1, sizeof *known);
                known[known_count++] = (Known){addresses[i], {module.path ? NULL : "?", 0, false}};
            }
            free(other.path);
        }
        if (module.path)
            look_up(&module, known + first, known_count - first);
        free(module.path);
    }
    sim_unlock();
}

static Place place_of(const void *address)
{
    sim_lock();
    sim_places_prepare(&address, 1);
    Place place = find_known(address)->place;
    sim_unlock();
    return place;
}

typedef struct Stack {
    const void *addresses[48];
    size_t count;
    struct Stack *next;
} Stack;

static Stack *call_sites;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *data)
{
    Stack *stack = data;
    int was_interrupted = 0; // by a signal, so this is no return address
    uintptr_t address = _Unwind_GetIPInfo(frame, &was_interrupted);
    stack->addresses[stack->count++] = (const void *)(address + (was_interrupted != 0));
    return stack->count < SIM_COUNT(stack->addresses) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

const void *sim_call_site(void)
{
    Stack now = {.next = call_sites};
    _Unwind_Backtrace(add_frame, &now);
    for (const Stack *old = call_sites; old; old = old->next)
        if (memcmp(old->addresses, now.addresses, sizeof now.addresses) == 0)
            return old;
    call_sites = sim_allocate(1, sizeof now);
    *call_sites = now;
    return call_sites;
}

static Place innermost_own(const Stack *stack, Place otherwise)
{
    sim_places_prepare(stack->addresses, stack->count);
    for (size_t i = 0; i < stack->count; i++) {
        Place place = place_of(stack->addresses[i]);
        if (place.is_own)
            return place;
    }
    return otherwise;
}

Place sim_place(const void *address)
{
    for (const Stack *site = call_sites; site; site = site->next)
        if (site == address)
            return innermost_own(site, (Place){"(build with -g for line numbers)", 0, false});
    return place_of(address);
}

Place sim_own_place(const void *address)
{
    Place place = sim_place(address);
    if (place.is_own)
        return place;
    Stack stack = {0};
    _Unwind_Backtrace(add_frame, &stack);
    return innermost_own(&stack, place);
}
