#include "driver/address_spaces.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// OpenCL refuses things that MSL allows, such as copying a struct out of device memory. So only
// these errors count. The last two are clang's notes on a call that matches no function.
static bool is_mismatch(const char *line)
{
    static const char *const phrases[] = {
        "file not found", // a header of the host's
        "mismatching address spaces",
        "changes address space",
        "non-overlapping address spaces",
        "function not viable: cannot pass pointer to",
        "function not viable: cannot bind reference",
    };
    for (size_t i = 0; i < SIM_COUNT(phrases); i++)
        if (strstr(line, phrases[i]))
            return true;
    bool mixes = strstr(line, "error: cannot initialize") || strstr(line, "incompatible operand");
    return mixes && strchr(line, '*') && !strstr(line, "object parameter");
}

static void print_in_metal_words(const char *line)
{
    static const char *const words[][2] = {{"*__private", "*"},
                                           {"__global", "device"},
                                           {"__local", "threadgroup"},
                                           {"__constant", "constant"},
                                           {"__private", "thread"}};
    Text text = {0};
    sim_text_add_reworded(&text, line, words, SIM_COUNT(words));
    fprintf(stderr, "%s\n", sim_text_string(&text));
    sim_text_free(&text);
}

static bool report(char *log)
{
    bool agree = true;
    const char *call = NULL; // the error that the next notes explain
    for (char *line; (line = strsep(&log, "\n"));) {
        bool is_error = strstr(line, " error: ") != NULL;
        if (is_error)
            call = strstr(line, "error: no matching function") ? line : NULL;
        if (!is_mismatch(line) || (!is_error && !call))
            continue;
        if (!is_error)
            print_in_metal_words(call);
        print_in_metal_words(line);
        call = NULL;
        agree = false;
    }
    return agree;
}

bool address_spaces_agree(const Toolchain *tools, const char *source)
{
    char *folder = sim_format("%s/include/address_spaces", tools->home);
    const char *words[] = {
        "clang",
        "-x",
        "cl",
        "-cl-std=clc++2021",
        "-cl-no-stdinc",
        "-nostdinc",
        "-Xclang",
        "-cl-ext=-__opencl_c_generic_address_space,-__opencl_c_pipes,-__opencl_c_device_enqueue",
        "-fsyntax-only",
        "-w",
        "-ferror-limit=0",
        "-fno-caret-diagnostics",
        "-fno-spell-checking",
        "-I",
        folder,
        "-include",
        "metal_stdlib",
        source};
    Words command = {0};
    Text log = {0};
    sim_words_extend(&command, &(Words){words, SIM_COUNT(words), 0});
    sim_words_extend(&command, &tools->options->preprocessor_flags);
    bool agree = sim_run_logged(&command, &log) <= 0 || report(log.data);
    sim_text_free(&log);
    free(command.items);
    free(folder);
    return agree;
}
