/* Contents/MacOS/mapapp. Python runs inside this process, so the Dock and the menu bar show mapapp and
   the Finder's events reach it. multiprocessing starts its processes from this same program. */

#include <dlfcn.h>
#include <limits.h>
#include <mach-o/dyld.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int (*PythonMain)(int, char **);

static int starts(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

/* A worker, or the process that tracks the workers' semaphores. */
static int is_worker(int count, char **words) {
    for (int n = 2; n < count; n++)
        if (strcmp(words[n - 1], "-c") == 0 && starts(words[n], "from multiprocessing.")) return 1;
    return 0;
}

static int fail(const char *why) {
    fprintf(stderr, "mapapp: cannot start: %s\n", why);
    return 1;
}

int main(int argc, char **argv) {
    char given[PATH_MAX], self[PATH_MAX], home[PATH_MAX], path[PATH_MAX + 32];
    uint32_t size = sizeof given;
    if (_NSGetExecutablePath(given, &size) != 0 || !realpath(given, self)) return fail("its path is too long");
    snprintf(path, sizeof path, "%.*s/../Resources/python", (int)(strrchr(self, '/') - self), self);
    if (!realpath(path, home)) return fail("Contents/Resources/python is missing");

    snprintf(path, sizeof path, "%s/lib/libpython3.12.dylib", home);
    void *python = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    PythonMain run = python ? (PythonMain)dlsym(python, "Py_BytesMain") : NULL;
    if (!run) return fail(dlerror());
    setenv("PYTHONHOME", home, 1);
    unsetenv("PYTHONPATH");

    char **words = calloc(argc + 5, sizeof *words);
    if (!words) return fail("there is no memory");
    int count = 0;
    words[count++] = self;
    /* No bytecode is written, which would break the seal, and nothing of the user's is imported. */
    words[count++] = "-BsP";
    words[count++] = "-Xutf8";
    if (!is_worker(argc, argv)) {
        words[count++] = "-m";
        words[count++] = "mapapp";
    }
    /* The Finder can add a process serial number. */
    for (int n = 1; n < argc; n++)
        if (!starts(argv[n], "-psn_")) words[count++] = argv[n];
    return run(count, words);
}
