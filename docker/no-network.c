// no-network COMMAND...: runs a command that, with all that it starts, can open no socket.
// It stands in for `RUN --network=none`, which Docker Engine has only from version 23.

#include <errno.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined(__x86_64__)
#define ARCH AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define ARCH AUDIT_ARCH_AARCH64
#endif

// x86-64 has a second set of system calls, numbered from here.
#define X32_CALLS 0x40000000

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define REFUSE BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM)
#define REFUSE_IF(test, value) BPF_JUMP(BPF_JMP | test | BPF_K, value, 0, 1), REFUSE
#define REFUSE_UNLESS(test, value) BPF_JUMP(BPF_JMP | test | BPF_K, value, 1, 0), REFUSE

int main(int argc, char **argv) {
    struct sock_filter rules[] = {
        LOAD(arch),
        REFUSE_UNLESS(BPF_JEQ, ARCH),
        LOAD(nr),
        REFUSE_IF(BPF_JGE, X32_CALLS),
        REFUSE_IF(BPF_JEQ, SYS_socket),
        REFUSE_IF(BPF_JEQ, SYS_io_uring_setup),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    errno = EINVAL;
    if (argc > 1 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0) {
        execvp(argv[1], argv + 1);
    }
    perror("no-network");
    return 1;
}
