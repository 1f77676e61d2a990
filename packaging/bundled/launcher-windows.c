/* mapapp.exe. Python runs inside this process, so the taskbar shows mapapp, and the workers that
   multiprocessing starts from sys.executable are this same program, with no console. */

#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

typedef int (*PythonMain)(int, wchar_t **);

static int is_worker(int count, wchar_t **words) {
    return count > 3 && wcscmp(words[count - 1], L"--multiprocessing-fork") == 0;
}

int WINAPI wWinMain(HINSTANCE instance, HINSTANCE previous, PWSTR line, int show) {
    HMODULE python = LoadLibraryExW(L"python312.dll", NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    PythonMain run = python ? (PythonMain)GetProcAddress(python, "Py_Main") : NULL;
    wchar_t **words = calloc(__argc + 5, sizeof *words);
    if (!run || !words) {
        MessageBoxW(NULL, L"Some of mapapp's files are missing. Run its setup again.", L"mapapp", MB_ICONERROR);
        return 1;
    }
    int count = 0;
    words[count++] = __wargv[0];
    words[count++] = L"-B";
    /* Redirected output would otherwise be in the system's code page, which has no minus sign. */
    words[count++] = L"-Xutf8";
    if (!is_worker(__argc, __wargv)) {
        words[count++] = L"-m";
        words[count++] = L"mapapp";
    }
    for (int n = 1; n < __argc; n++) words[count++] = __wargv[n];
    return run(count, words);
}
