#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

extern char **environ;

void sim_words_add(Words *words, const char *word)
{
    words->items = sim_reserve(words->items, &words->capacity, words->count + 2, sizeof word);
    words->items[words->count++] = word;
}

void sim_words_extend(Words *words, const Words *more)
{
    for (size_t i = 0; i < more->count; i++)
        sim_words_add(words, more->items[i]);
}

static void read_to_end(int descriptor, Text *output)
{
    char chunk[4096];
    for (ssize_t count; (count = read(descriptor, chunk, sizeof chunk)) != 0;) {
        if (count > 0)
            sim_text_add_bytes(output, chunk, (size_t)count);
        else if (errno != EINTR)
            return;
    }
}

static int wait_for(pid_t child)
{
    int status = 0;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return SIM_NOT_STARTED;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static int run(const Words *command, Text *output, bool with_errors)
{
    int ends[2] = {-1, -1};
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0)
        return SIM_NOT_STARTED;
    bool failed =
        output &&
        (pipe(ends) || posix_spawn_file_actions_adddup2(&actions, ends[1], 1) ||
         (with_errors ? posix_spawn_file_actions_adddup2(&actions, ends[1], 2)
                      : posix_spawn_file_actions_addopen(&actions, 2, "/dev/null", O_RDWR, 0)));
    pid_t child = 0;
    failed = failed || posix_spawnp(&child, command->items[0], &actions, NULL,
                                    (char *const *)command->items, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (output && ends[0] >= 0) {
        close(ends[1]);
        read_to_end(ends[0], output);
        close(ends[0]);
    }
    return failed ? SIM_NOT_STARTED : wait_for(child);
}

int sim_run(const Words *command, Text *output)
{
    return run(command, output, false);
}

int sim_run_logged(const Words *command, Text *log)
{
    return run(command, log, true);
}

char *sim_own_path(void)
{
#ifdef __APPLE__
    char path[PATH_MAX];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? realpath(path, NULL) : NULL;
#else
    return realpath("/proc/self/exe", NULL);
#endif
}
