// What a server and the runner say to each other; see src/linux/warm/protocol.rs.
#pragma once
#include "system.h"

enum { SPARE_STREAMS = 194, ARGUMENTS = 197, REQUESTS, REPLIES, LIBRARY };
enum { MAX_ARGUMENT_BYTES = 32 << 10 };
enum news { READY, EXITED, INCONCLUSIVE, FALLBACK };

struct reply {
    uint8_t news, status, used_files, reason_length;
    uint32_t cpu_microseconds, peak_kb;
    char reason[116];
};

static void send_reply(struct reply *reply, const char *reason) {
    size_t length = 0;
    for (; length < sizeof reply->reason && reason[length]; length++)
        reply->reason[length] = reason[length];
    reply->reason_length = length;
    if (SYS(write, REPLIES, reply, offsetof(struct reply, reason) + length) < 0) quit();
}

static void tell(enum news news, int status, bool used_files, long cpu, long peak_kb) {
    struct reply reply;
    reply.news = news;
    reply.status = status;
    reply.used_files = used_files;
    reply.cpu_microseconds = cpu < UINT32_MAX ? cpu : UINT32_MAX;
    reply.peak_kb = peak_kb;
    send_reply(&reply, "");
}

// The runner then ends the server, and repeats the run in a new process.
static _Noreturn void fall_back(const char *reason) {
    struct reply reply;
    clear(&reply, sizeof reply);
    reply.news = FALLBACK;
    send_reply(&reply, reason);
    quit();
}
