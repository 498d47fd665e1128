/* Stands in, through LD_PRELOAD, for the kernel's side of a Pi's GPIO chips and for its device tree.
 *
 * The folder $STAND_IN_PI holds what pi.py puts there: a file for each chip, with its label in it; `levels`,
 * a byte a line; and for each line a FIFO of its edges.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/gpio.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { LINES = 54, DESCRIPTORS = 1024, FLOATING = 2 };

static unsigned line_of[DESCRIPTORS];
static __u64 flags_of[LINES];

static int open_as(const char *function, const char *path, int flags, mode_t mode) {
    char moved[PATH_MAX];
    if (!strncmp(path, "/dev/gpiochip", 13) || !strncmp(path, "/proc/device-tree/", 18)) {
        snprintf(moved, sizeof moved, "%s%s", getenv("STAND_IN_PI"), strrchr(path, '/'));
        path = moved;
    }
    return ((int (*)(const char *, int, ...))dlsym(RTLD_NEXT, function))(path, flags, mode);
}

#define OPEN(name) \
    int name(const char *path, int flags, ...) { \
        va_list more; \
        va_start(more, flags); \
        mode_t mode = va_arg(more, mode_t); \
        va_end(more); \
        return open_as(#name, path, flags, mode); \
    }
OPEN(open)
OPEN(open64)

static int open_own(const char *name, unsigned number) {
    char path[PATH_MAX];
    int length = snprintf(path, sizeof path, "%s/", getenv("STAND_IN_PI"));
    snprintf(path + length, sizeof path - length, name, number);
    return open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
}

/* Reads a line's level, after setting it if `level` is not negative. */
static int level_of(unsigned line, signed char level) {
    int levels = open_own("levels", 0);
    int done = level < 0 ? pread(levels, &level, 1, line) : pwrite(levels, &level, 1, line);
    close(levels);
    return done == 1 ? level : -1;
}

static int claim(struct gpio_v2_line_request *request) {
    unsigned line = request->offsets[0];
    __u64 flags = flags_of[line] = request->config.flags;
    if (flags & GPIO_V2_LINE_FLAG_OUTPUT)
        level_of(line, request->config.num_attrs ? request->config.attrs[0].attr.values & 1 : 0);
    else if (flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP)
        level_of(line, 1);
    else if (flags & GPIO_V2_LINE_FLAG_BIAS_DISABLED)
        level_of(line, FLOATING);
    if ((request->fd = open_own("edges-%u", line)) < 0) return -1;
    line_of[request->fd] = line;
    return 0;
}

int ioctl(int descriptor, unsigned long request, ...) {
    va_list more;
    va_start(more, request);
    void *argument = va_arg(more, void *);
    va_end(more);
    struct gpiochip_info *chip = argument;
    struct gpio_v2_line_info *line = argument;
    struct gpio_v2_line_values *values = argument;
    switch ((unsigned)request) {
    case GPIO_GET_CHIPINFO_IOCTL:
        *chip = (struct gpiochip_info){.name = "gpiochip", .lines = LINES};
        return pread(descriptor, chip->label, sizeof chip->label - 1, 0) < 0 ? -1 : 0;
    case GPIO_V2_GET_LINEINFO_IOCTL:
        line->flags = flags_of[line->offset];
        return 0;
    case GPIO_V2_GET_LINE_IOCTL:
        return claim(argument);
    case GPIO_V2_LINE_GET_VALUES_IOCTL:
        values->bits = level_of(line_of[descriptor], -1) == 1;
        return 0;
    case GPIO_V2_LINE_SET_VALUES_IOCTL:
        return level_of(line_of[descriptor], values->bits & 1) < 0 ? -1 : 0;
    }
    return ((int (*)(int, unsigned long, ...))dlsym(RTLD_NEXT, "ioctl"))(descriptor, request, argument);
}
