/* Preloaded into whomp by a test. On SMB a lock is mandatory: a locked file can be read only
 * through the descriptor that holds the lock, and it cannot be replaced. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Which descriptors hold a lock. */
#define DESCRIPTORS 1024
static char holds_lock[DESCRIPTORS];

static int is_locked_elsewhere(int fd) {
    struct stat status;
    if (fd < 0 || fd >= DESCRIPTORS || holds_lock[fd]) return 0;
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode)) return 0;
    if (syscall(SYS_flock, fd, LOCK_SH | LOCK_NB) != 0) return 1;
    syscall(SYS_flock, fd, LOCK_UN);
    return 0;
}

int flock(int fd, int operation) {
    int result = syscall(SYS_flock, fd, operation);
    if (result == 0 && fd < DESCRIPTORS) holds_lock[fd] = !(operation & LOCK_UN);
    return result;
}

int close(int fd) {
    if (fd >= 0 && fd < DESCRIPTORS) holds_lock[fd] = 0;
    return syscall(SYS_close, fd);
}

ssize_t read(int fd, void *buffer, size_t size) {
    if (is_locked_elsewhere(fd)) {
        errno = EACCES;
        return -1;
    }
    return syscall(SYS_read, fd, buffer, size);
}

int rename(const char *from, const char *to) {
    int fd = open(to, O_RDONLY);
    int is_locked = is_locked_elsewhere(fd);
    close(fd);
    if (is_locked) {
        errno = EACCES;
        return -1;
    }
    return syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0);
}
