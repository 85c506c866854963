// Objects, references and autorelease pools. A thread with a pool holds the simulator's lock.
#include "metal/classes.h"

#include "engine/output.h"

#include <simcc/metal.h>
#include <stdlib.h>
#include <string.h>

static Object *living;
static bool skips_checks;

// An entry of NULL marks where a pool begins.
static _Thread_local struct {
    id *entries;
    size_t count, capacity;
} pools;

void sim_misuse(Kind kind, const char *format, ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    sim_text_add_list(&message, format, arguments);
    va_end(arguments);
    sim_checking = true; // even a program without checks must not go on
    Finding *finding = sim_finding(kind, SEVERITY_ERROR, sim_call_site());
    if (finding)
        sim_say(finding, "%s", message.data);
    sim_findings_flush();
    sim_finish();
    abort();
}

bool sim_has_quirk(const char *name)
{
    const char *quirks = getenv("SIMCC_METAL_QUIRKS");
    return quirks && sim_is_listed(name, strlen(name), quirks);
}

static void report_leaks(void)
{
    sim_lock();
    sim_retire_all();
    for (const Object *object = living; object && !sim_had_true_error(); object = object->next) {
        Finding *leak =
            object->owned ? sim_finding(KIND_LEAK, SEVERITY_WARNING, object->created_at) : NULL;
        if (leak) {
            sim_say(leak, "this %s is never released", object->class->name);
            sim_advise(leak, ADVICE_LEAK);
        }
    }
    sim_unlock();
}

void simcc_metal_skip_checks(void)
{
    skips_checks = true;
}

void sim_start_metal(void)
{
    static bool has_started;
    if (has_started)
        return;
    has_started = true;
    sim_checking = sim_strict = !skips_checks;
    sim_logs_open();
    sim_finish_at_exit();
    if (atexit(report_leaks) != 0)
        sim_fatal("cannot register the exit handler");
}

void *sim_new_owned(const Class *class)
{
    Object *object = sim_allocate(1, class->size);
    *object = (Object){class, .owned = 1, .created_at = sim_call_site(), .next = living};
    if (living)
        living->previous = object;
    return living = object;
}

static void add_to_pool(id entry)
{
    pools.entries = sim_reserve(pools.entries, &pools.capacity, pools.count + 1, sizeof(id));
    pools.entries[pools.count++] = entry;
}

void *sim_new_borrowed(const Class *class)
{
    Object *object = sim_hold(sim_new_owned(class));
    object->owned = 0;
    add_to_pool(object);
    return object;
}

void *sim_hold(void *object)
{
    ((id)object)->held++;
    return object;
}

// The dead are kept for a while, so that a message to one is recognised.
static void bury_if_dead(id object)
{
    static id graves[1 << 12];
    static size_t next;
    if (object->owned || object->held)
        return;
    *(object->previous ? &object->previous->next : &living) = object->next;
    if (object->next)
        object->next->previous = object->previous;
    if (object->class->destroy)
        object->class->destroy(object);
    id *grave = &graves[next++ % SIM_COUNT(graves)];
    free(*grave);
    *grave = object;
}

void sim_drop(void *object)
{
    if (object) {
        ((id)object)->held--;
        bury_if_dead(object);
    }
}

void *sim_expect(id object, const Class *class)
{
    if (!object)
        sim_misuse(KIND_BAD_CALL, "this passes nil in place of a %s", class->name);
    if (!object->owned && !object->held)
        sim_misuse(KIND_USE_AFTER_FREE, "this %s has already been released", object->class->name);
    if (object->class != class)
        sim_misuse(KIND_BAD_CALL, "this passes a %s in place of a %s", object->class->name,
                   class->name);
    return object;
}

void *objc_autoreleasePoolPush(void)
{
    sim_lock();
    sim_start_metal();
    add_to_pool(NULL);
    return (void *)pools.count;
}

void objc_autoreleasePoolPop(void *pool)
{
    size_t start = (size_t)pool - 1;
    if (start >= pools.count || pools.entries[start])
        sim_misuse(KIND_BAD_CALL, "this autorelease pool is not open on this thread");
    while (pools.count > start) {
        id entry = pools.entries[--pools.count];
        sim_drop(entry);
        if (!entry) {
            sim_findings_flush();
            sim_unlock();
        }
    }
}

// A selector is its own name, stored once.
SEL sel_registerName(const char *name)
{
    static Words names;
    sim_lock();
    size_t at = 0;
    while (at < names.count && strcmp(names.items[at], name) != 0)
        at++;
    if (at == names.count)
        sim_words_add(&names, sim_format("%s", name));
    SEL selector = (SEL)names.items[at];
    sim_unlock();
    return selector;
}

static id retain(id self, SEL selector)
{
    self->owned++;
    return self;
}

static void release(id self, SEL selector)
{
    if (!self->owned)
        sim_misuse(KIND_BAD_FREE, "this releases a %s that the program does not own",
                   self->class->name);
    self->owned--;
    bury_if_dead(self);
}

static const Method *method_of(id object, SEL selector);

static BOOL responds_to(id self, SEL selector, SEL asked)
{
    return method_of(self, asked) != NULL;
}

static const Method *method_of(id object, SEL selector)
{
    static const Method of_any[] = {METHOD("retain", retain),
                                    METHOD("release", release),
                                    METHOD("respondsToSelector:", responds_to),
                                    {0}};
    const Method *tables[] = {object->class->methods, of_any};
    for (size_t i = 0; i < SIM_COUNT(tables); i++)
        for (const Method *method = tables[i]; method && method->selector; method++)
            if (strcmp(method->selector, (const char *)selector) == 0)
                return method->since_macos > 11 && sim_has_quirk("macos-11") ? NULL : method;
    return NULL;
}

// "SimccId (SimccU)" as "id (NSUInteger)".
static const char *in_apple_words(const char *signature)
{
    static const char *const words[][2] = {
        {"SimccId", "id"}, {"SimccU", "NSUInteger"}, {"SimccBool", "BOOL"}};
    Text text = {0};
    sim_text_add_reworded(&text, signature, words, SIM_COUNT(words));
    return sim_text_string(&text);
}

SimccMethod simcc_find_method(id receiver, SEL selector, const char *signature)
{
    const char *name = (const char *)selector;
    if (pools.count == 0)
        sim_misuse(KIND_LEAK, "%s is sent outside an autorelease pool, so borrowed objects leak",
                   name);
    if (!receiver)
        sim_misuse(KIND_BAD_CALL, "%s is sent to nil, which would silently do nothing", name);
    if (!receiver->owned && !receiver->held)
        sim_misuse(strcmp(name, "release") == 0 ? KIND_BAD_FREE : KIND_USE_AFTER_FREE,
                   "%s is sent to a %s that has already been released", name,
                   receiver->class->name);
    const Method *method = method_of(receiver, selector);
    if (!method)
        sim_misuse(KIND_BAD_CALL, "a %s has no selector %s", receiver->class->name, name);
    if (strcmp(method->signature, signature) != 0)
        sim_misuse(KIND_BAD_CALL, "the signature of %s is %s, but it is sent as %s", name,
                   in_apple_words(method->signature), in_apple_words(signature));
    return method->function;
}
