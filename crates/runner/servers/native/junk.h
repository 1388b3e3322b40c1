// Fills the stack with junk just before `main`, in a program that is linked with `--wrap=main`.
// A variable that is read before it is set is then large and positive.
#pragma once
#include <stddef.h>

int __real_main(int count, char **arguments, char **environment) __attribute__((weak));

__attribute__((noinline)) static void fill_stack(void) {
    char junk[1 << 19];
    void *to = junk;
    size_t bytes = sizeof junk;
    __asm__ volatile("rep stosb" : "+D"(to), "+c"(bytes) : "a"(0x41) : "memory");
}

int __wrap_main(int count, char **arguments, char **environment) {
    fill_stack();
    return __real_main(count, arguments, environment);
}
