// Keeps a Linux x86-64 process warm. It is linked into C, C++ and Rust programs, and preloaded
// into Python. Without GRIDJUDGE_WARM it does nothing, and it has no data among the program's.
//
// Theory of operation
//
// The process sends itself SIGSYS at the point from which every run starts: before the first
// constructor, or when Python has compiled the script. The handler, on a stack of its own, never
// returns in that process, the *keeper*, whose memory thus stays as it was. It forks a *worker*,
// which waits for a request and returns from the handler into the program.
//
// When forking, that is all: the worker exits and the keeper reports. In one process, a filter
// brings the worker back into the handler for each system call that leaves a trace (calls.h). At
// the program's exit the worker reports, undoes the traces, puts its memory back (memory.h), and
// returns to the starting point again. After a crash, the keeper forks another.
#define _GNU_SOURCE
#include "calls.h"
#include "filter.h"
#ifndef PRELOADED
#include "junk.h"
#include "tmpfile.h"
#endif
#include <sys/wait.h>

enum mode { IN_PROCESS = 'p', RUST_IN_PROCESS = 'r', FORKED = 'f' };
enum { SA_HAS_RESTORER = 0x04000000, MANY_PAGES = 1024, STACK_BYTES = 128 << 10 };

// Where keeper and worker meet.
struct shared {
    volatile bool running, retired, heap_varies;
    volatile long runs;
};

struct server {
    _Alignas(16) char stack[STACK_BYTES];
    char mode;
    bool is_worker;
    int argc;
    char **argv;
    void *first_block;
    gregset_t start;
    long keeper_id, faults_before;
    size_t worker_runs;
    struct traces traces;
    char arguments[MAX_ARGUMENT_BYTES];
    struct memory memory;
};

#define SERVER ((struct server *)HOME)
#define SHARED ((struct shared *)SHARED_PAGE)

// The runner starts another server for another number of arguments.
static void load_arguments(struct server *server) {
    if (server->argc <= 1) return;
    if (SYS(pread64, ARGUMENTS, server->arguments, sizeof server->arguments, 0) < 0) quit();
    char *next = server->arguments;
    for (int i = 1; i < server->argc; i++)
        for (server->argv[i] = next; *next++;) {}
}

static void await_request(struct server *server) {
    char request;
    if (SYS(read, REQUESTS, &request, 1) != 1) quit();
    SHARED->running = true;
    SHARED->runs++;
    load_arguments(server);
}

static void begin_run(struct server *server, ucontext_t *context) {
    struct traces *traces = &server->traces;
    await_request(server);
    traces->handled = traces->blocked = 0;
    traces->may_keep_heap = server->worker_runs == 0 && !SHARED->heap_varies;
    traces->process_id = (server->keeper_id + SHARED->runs) % (1 << 22) + 2;
    traces->skips_rust_guard = server->mode == RUST_IN_PROCESS;
    if (traces->skips_rust_guard) {
        traces->handled = 1ul << (SIGSEGV - 1) | 1ul << (SIGBUS - 1);
        traces->actions[SIGSEGV].handler = traces->actions[SIGBUS].handler = (uintptr_t)SIG_IGN;
    }
    copy(context->uc_mcontext.gregs, server->start, sizeof server->start);
    // The kernel then resets the floating-point unit, with its rounding mode.
    context->uc_mcontext.fpregs = NULL;
}

static _Noreturn void retire(void) {
    SHARED->retired = true;
    quit();
}

// Pages never cool, so one large input would slow all later runs. A new worker has none hot, but
// pays a fault, the price of some fifteen copies, for each that it needs.
static bool is_worn_out(size_t runs, size_t hot_before, size_t hot) {
    if (runs > 1 && hot > hot_before + MANY_PAGES) return true;
    return runs >= (hot > MANY_PAGES ? 32 : hot > MANY_PAGES / 8 ? 512 : 4096);
}

static void end_run(struct server *server, int status) {
    struct traces *traces = &server->traces;
    // The main thread has not waited for the other, which might have got anywhere meanwhile.
    if (traces->thread.alive && !traces->thread.has_the_turn) fall_back(USES_THREADS);
    if (had_unasked_heap(&server->memory)) SHARED->heap_varies = true, quit();
    struct rusage usage;
    SYS(getrusage, RUSAGE_SELF, &usage);
    SHARED->running = false;
    tell(EXITED, status, traces->files, microseconds(&usage) - traces->cpu_before, usage.ru_maxrss);
    if (traces->spent) retire();
    traces->cpu_before = microseconds(&usage);

    size_t hot_before = server->memory.hot_count;
    forget_thread(&traces->thread);
    put_files_back(traces);
    find_changes(&server->memory, faults(&usage) != server->faults_before);
    server->faults_before = faults(&usage);
    if (is_worn_out(++server->worker_runs, hot_before, server->memory.hot_count)) retire();
    restore_hot_pages(&server->memory);
}

static void report_on_worker(const struct server *server, long worker) {
    int status = 0;
    struct rusage usage;
    if (SYS(wait4, worker, &status, 0, &usage) != worker) quit();
    if (SYS(wait4, -1, 0, WNOHANG | __WALL) != -ECHILD) fall_back("it leaves processes behind");
    if (SHARED->running) {
        bool exited = server->mode == FORKED && WIFEXITED(status);
        tell(exited ? EXITED : INCONCLUSIVE, WEXITSTATUS(status), true, microseconds(&usage),
             usage.ru_maxrss);
    } else if (!SHARED->retired) {
        quit();
    }
    SHARED->running = SHARED->retired = false;
}

// Returns in each new worker.
static void keep(struct server *server, const ucontext_t *context) {
    struct rusage usage;
    SYS(getrusage, RUSAGE_SELF, &usage);
    SYS(close, LIBRARY);
    if (!map_at(SHARED_PAGE, PAGE, MAP_SHARED)) quit();
    SYS(prctl, PR_SET_CHILD_SUBREAPER, 1);
    server->keeper_id = SYS(getpid, 0);
    if (server->mode != FORKED) {
        // A huge page could appear without a fault.
        SYS(prctl, PR_SET_THP_DISABLE, 1);
        for (int file = 0; file <= 2; file++) SYS(dup2, file, SPARE_STREAMS + file);
        copy(server->start, context->uc_mcontext.gregs, sizeof server->start);
        take_snapshot(&server->memory, server->start[REG_RSP]);
        install_filter();
    }
    tell(READY, 0, false, microseconds(&usage), usage.ru_maxrss);
    // Where the C library keeps the thread's id.
    int *id = NULL;
    SYS(prctl, PR_GET_TID_ADDRESS, &id);
    long flags = SIGCHLD | (id ? CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID : 0);
    for (long worker; (worker = SYS(clone, flags, 0, 0, id)) != 0;) {
        if (worker < 0) quit();
        report_on_worker(server, worker);
    }
    SYS(prctl, PR_SET_PDEATHSIG, SIGKILL);
    server->is_worker = true;
}

static void run_once(struct server *server, ucontext_t *context) {
    struct action by_default = {0};
    SYS(rt_sigaction, SIGSYS, &by_default, 0, 8);
    context->uc_stack.ss_flags = SS_DISABLE;
    SYS(setpgid, 0, 0);
    await_request(server);
    SYS(close, REQUESTS);
    SYS(close, REPLIES);
}

static void on_sigsys(int signal, const siginfo_t *info, ucontext_t *context) {
    (void)signal;
    struct server *server = SERVER;
    greg_t *registers = context->uc_mcontext.gregs;
    if (!server->is_worker) {
        keep(server, context);
        if (server->mode == FORKED) {
            run_once(server, context);
        } else {
            begin_tracking(&server->memory);
            begin_run(server, context);
        }
    } else if (info->si_code <= 0 || info->si_arch != AUDIT_ARCH_X86_64) {
        fall_back("it makes 32-bit system calls");
    } else if (info->si_syscall == SYS_exit_group) {
        end_run(server, registers[REG_RDI]);
        begin_run(server, context);
    } else {
        registers[REG_RAX] = answer(&server->traces, &server->memory, info->si_syscall, registers);
    }
}

// Removes a variable, and returns its value.
static const char *take_variable(char **environment, const char *name) {
    for (; *environment; environment++) {
        const char *value = after(*environment, name);
        if (!value) continue;
        while ((environment[0] = environment[1])) environment++;
        return value;
    }
    return NULL;
}

#ifndef PRELOADED
extern void *malloc(size_t) __attribute__((weak));
#endif

// On the server's stack. Returns the signal that the process should now send itself, if any.
__attribute__((used)) static long set_up(int argc, char **argv, char **environment, char mode) {
    stack_t stack = {.ss_sp = SERVER->stack, .ss_size = sizeof SERVER->stack};
    struct action action = {.handler = (uintptr_t)on_sigsys,
                            .flags = SA_SIGINFO | SA_ONSTACK | SA_HAS_RESTORER,
                            .restorer = (uintptr_t)gridjudge_sigreturn};
    if (!map_at(HOME + STACK_BYTES, sizeof(struct server) - STACK_BYTES, MAP_PRIVATE) ||
        SYS(sigaltstack, &stack, 0) < 0 || SYS(rt_sigaction, SIGSYS, &action, 0, 8) < 0)
        quit();
    SERVER->mode = mode;
#ifdef PRELOADED
    (void)argc, (void)argv;
    take_variable(environment, "LD_PRELOAD=");
    return 0;
#else
    (void)environment;
    SERVER->argc = argc;
    SERVER->argv = argv;
    // So that no run has to make the heap. Rust, unlike C, cannot see what lay there before.
    if (mode == RUST_IN_PROCESS && malloc) SERVER->first_block = malloc(1);
    return SIGSYS;
#endif
}

// Maps the server's stack, calls `set_up` on it, and sends the signal. It writes nothing to the
// program's stack, so that an uninitialised variable holds the same garbage as in a fresh run.
OURS void gridjudge_wake(int argc, char **argv, char **environment, long mode);
_Static_assert(HOME == 0x200000000000 && STACK_BYTES == 0x20000, "as written below");
__asm__(".text\n"
        "gridjudge_wake:\n"
        "  movq %rdi, %xmm0; movq %rsi, %xmm1; movq %rdx, %xmm2; movq %rcx, %xmm3\n"
        "  movabs $0x200000000000, %rdi; mov $0x20000, %esi; mov $3, %edx\n"
        "  mov $0x4022, %r10d; mov $-1, %r8; xor %r9d, %r9d; mov $9, %eax; syscall\n" // mmap
        "  cmp %rax, %rdi; je 1f; ud2\n"
        "1:mov %rsp, %rax; lea (%rdi, %rsi), %rsp; push %rax; push %rax\n"
        "  movq %xmm0, %rdi; movq %xmm1, %rsi; movq %xmm2, %rdx; movq %xmm3, %rcx\n"
        "  call set_up; pop %rsp\n"
        "  mov %eax, %esi; mov $39, %eax; syscall\n" // getpid
        "  mov %eax, %edi; mov $62, %eax; syscall\n" // kill
        "  ret\n");

static void wake(int argc, char **argv, char **environment) {
    const char *mode = take_variable(environment, "GRIDJUDGE_WARM=");
    if (mode) gridjudge_wake(argc, argv, environment, *mode);
}

#ifdef PRELOADED
__attribute__((used, section(".init_array")))
#else
__attribute__((used, section(".preinit_array")))
#endif
static void (*on_start)(int, char **, char **) = wake;
