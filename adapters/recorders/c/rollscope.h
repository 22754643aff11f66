/* Writes Rollscope's native log from a running game. C99 or C++; link with -pthread outside Windows. MIT licence.
 *
 * Begin a record (rs_pass, rs_input, ...), add its fields, and finish it with rs_write. Use a recorder from one thread.
 * It allocates nothing once its buffers have grown. A file has each record when rs_write returns, so a crash loses none.
 * Every function takes a null recorder and does nothing, so a log that could not be opened never stops the game. */
#ifndef ROLLSCOPE_H
#define ROLLSCOPE_H

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <share.h>
#include <sys/stat.h>
#ifdef _MSC_VER
#include <intrin.h>
#define rs_exchange_(flag, value) _InterlockedExchange(flag, value)
#else
#define rs_exchange_(flag, value) __atomic_exchange_n(flag, value, __ATOMIC_ACQ_REL)
#endif

/* Not windows.h, whose names clash with raylib's and Winsock 2's. These match it, so a game may still include it. */
#ifdef __cplusplus
extern "C" {
#endif
__declspec(dllimport) unsigned long __stdcall WaitForSingleObject(void *, unsigned long);
__declspec(dllimport) int __stdcall CloseHandle(void *);
__declspec(dllimport) int __stdcall MultiByteToWideChar(unsigned, unsigned long, const char *, int, wchar_t *, int);
#ifdef __cplusplus
}
#endif

typedef uintptr_t rs_thread_;
#define RS_THREAD_RESULT_ unsigned __stdcall
#define RS_SEPARATORS_ "/\\:"
#define rs_start_(thread, run, argument) ((*(thread) = _beginthreadex(NULL, 0, run, argument, 0, NULL)) != 0)
#define rs_join_(thread) (WaitForSingleObject((void *)(thread), 0xFFFFFFFF), CloseHandle((void *)(thread)))
/* Waits for handle -1, which is this process, until the time is up. That leaves the name Sleep to the game. */
#define rs_sleep_(millis) WaitForSingleObject((void *)(intptr_t)-1, millis)
#define rs_descriptor_(stream) _fileno(stream)
#define rs_write_some_(descriptor, bytes, length) _write(descriptor, bytes, (unsigned)(length))

static inline int rs_is_file_(FILE *stream) {
    struct _stat64 status;
    return _fstat64(_fileno(stream), &status) == 0 && (status.st_mode & _S_IFMT) == _S_IFREG;
}

/* Converts a UTF-8 path, which the narrow functions would read in the ANSI code page. Null with errno on failure. */
static inline wchar_t *rs_wide_path_(const char *path) {
    const unsigned utf8 = 65001, refuse_invalid = 8;
    size_t size = strlen(path) + 1;
    wchar_t *wide = (wchar_t *)malloc(size * sizeof *wide);
    if (!wide || MultiByteToWideChar(utf8, refuse_invalid, path, -1, wide, (int)size) > 0) return wide;
    free(wide);
    errno = EILSEQ;
    return NULL;
}

static inline int rs_make_folder_(const char *path) {
    wchar_t *wide = rs_wide_path_(path);
    int error = wide && _wmkdir(wide) == 0 ? 0 : errno;
    free(wide);
    errno = error;
    return error == 0 ? 0 : -1;
}

/* msvcrt refuses fopen's "x" mode. Other programs may read the file while it is open, to follow it. */
static inline FILE *rs_create_file_(const char *path) {
    wchar_t *wide = rs_wide_path_(path);
    int descriptor = -1, flags = _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT;
    int error = wide ? _wsopen_s(&descriptor, wide, flags, _SH_DENYWR, _S_IREAD | _S_IWRITE) : errno;
    free(wide);
    errno = error;
    return error == 0 ? _fdopen(descriptor, "wb") : NULL;
}
#else
/* Not unistd.h or signal.h, which would take names such as pause and kill from the game. */
#include <poll.h>
#include <pthread.h>
#include <sys/stat.h>
#include <sys/uio.h>
#if defined(__STRICT_ANSI__) && !defined(__cplusplus) && !defined(_POSIX_C_SOURCE)
int(fileno)(FILE *stream); /* -std=c99 hides it. */
#endif
typedef pthread_t rs_thread_;
#define RS_THREAD_RESULT_ void *
#define RS_SEPARATORS_ "/"
#define rs_start_(thread, run, argument) (pthread_create(thread, NULL, run, argument) == 0)
#define rs_join_(thread) pthread_join(thread, NULL)
#define rs_sleep_(millis) poll(NULL, 0, millis)
#define rs_exchange_(flag, value) __atomic_exchange_n(flag, value, __ATOMIC_ACQ_REL)
#define rs_descriptor_(stream) fileno(stream)
#define rs_is_file_(stream) (ftell(stream) >= 0)
#define rs_make_folder_(path) mkdir(path, 0777)
#define rs_create_file_(path) fopen(path, "wbx")

static inline long rs_write_some_(int descriptor, char *bytes, size_t length) {
    struct iovec part;
    part.iov_base = bytes;
    part.iov_len = length;
    return (long)writev(descriptor, &part, 1);
}
#endif

/* A real boolean type: converting a wide mask to int could turn true into false. */
#ifdef __cplusplus
typedef bool rs_truth_;
#else
typedef _Bool rs_truth_;
#endif

#define RS_DEFAULT_QUEUE_BYTES (4 << 20)

/* What happens when a queue is full, because its stream is not keeping up. */
typedef enum {
    RS_DROP, /* States are shed first. Then whole records are dropped, and a gap record says so. */
    RS_WAIT  /* The game waits for room. */
} rs_when_full;

enum {
    RS_FLUSH_MILLIS_ = 5,
    RS_TIMEOUT_MILLIS_ = 2000,
    RS_MAX_DEPTH_ = 1000,
    RS_COUNTED_FRAMES_ = 1024,
    RS_LONGEST_NUMBER_ = 48,
    RS_LONGEST_GAP_ = 80,
    RS_LONGEST_ENDING_ = 48,     /* "shed", the record's number, the brace and the newline */
    RS_LONGEST_LINE_ = 32 << 20, /* Rollscope reads none that is longer. */
    RS_LARGEST_RESERVE_ = 1 << 20,
    RS_LARGEST_QUEUE_ = 256 << 20
};

/* How a record is treated when the queue is full. */
typedef enum {
    RS_ORDINARY_, /* As rs_when_full says. */
    RS_GROWING_,  /* The queue grows for it. */
    RS_CRASHING_  /* It waits for a while, since a crash handler must not allocate. */
} rs_urgency_;

typedef struct {
    char *bytes;
    size_t length, capacity;
} rs_buffer_;

/* Whole lines, with the number of the first and how many of the game's records they account for. */
typedef struct {
    rs_buffer_ lines;
    int64_t first_number, records;
} rs_batch_;

typedef struct rs_recorder {
    /* The record that is being written. state_start is 0 unless its newest top-level field is a state. */
    rs_buffer_ line;
    size_t state_start;
    char closers[RS_MAX_DEPTH_];
    int depth, spoiled, holding;
    rs_urgency_ urgency;

    /* How many passes each recent frame has had. A snapshot names its pass by that number. */
    int64_t counted_frames[RS_COUNTED_FRAMES_];
    int counts[RS_COUNTED_FRAMES_];

    /* Keeps a crash handler and the game's thread from using the held states or the output at once. */
    long output_lock;
    int64_t next_number, dropped;
    FILE *out;
    char *path;
    int descriptor, failed;
    int64_t lost; /* Records that failed writes have lost since the last one that worked. */

    /* With a queue, the game fills one batch while the other is written. States leave `reserve` bytes of it free. */
    long queue_lock;
    rs_thread_ writer;
    rs_batch_ filling, writing;
    size_t room, reserve;
    int queued, waits, storing, stuck, closing;

    /* Flight mode. */
    rs_buffer_ *held, due;
    int held_count, next_held;
    int64_t every, held_frame, due_frame;
} rs_recorder;

/* ---- Buffers and locks ---- */

static inline int rs_reserve_(rs_buffer_ *buffer, size_t more) {
    if (buffer->capacity - buffer->length < more) {
        size_t capacity = 2 * buffer->length + more;
        char *bytes = (char *)realloc(buffer->bytes, capacity);
        if (!bytes) return 0;
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }
    return 1;
}

static inline void rs_swap_(rs_buffer_ *a, rs_buffer_ *b) {
    rs_buffer_ first = *a;
    *a = *b;
    *b = first;
}

static inline char *rs_copy_(char *out, const char *text) {
    while (*text) *out++ = *text++;
    return out;
}

static inline char *rs_digits_(char *out, uint64_t value) {
    char reversed[20];
    int count = 0;
    do {
        reversed[count++] = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    while (count > 0) *out++ = reversed[--count];
    return out;
}

/* Unlike a mutex, these are safe in a signal handler. */
static inline int rs_try_lock_(long *lock) {
    int spins;
    for (spins = 0; spins < 1000; spins++) {
        if (rs_exchange_(lock, 1) == 0) return 1;
    }
    return 0;
}

static inline void rs_lock_(long *lock) {
    while (!rs_try_lock_(lock)) rs_sleep_(1);
}

static inline void rs_unlock_(long *lock) { (void)rs_exchange_(lock, 0); }

/* ---- Finishing a record. Until here it lacks its closing brace, and has RS_LONGEST_ENDING_ bytes to spare. ---- */

static inline int rs_is_state_(const char *key, size_t length) {
    return length == 5 ? memcmp(key, "state", 5) == 0 || memcmp(key, "patch", 5) == 0
                       : length == 4 && memcmp(key, "blob", 4) == 0;
}

/* Where the top-level field that begins here ends: at the next one's comma, or at `end`. */
static inline char *rs_field_end_(char *at, char *end) {
    int depth = 0, quoted = 0;
    for (at++; at < end; at++) {
        if (*at == '"') quoted = !quoted;
        else if (quoted) at += *at == '\\';
        else if (*at == '{' || *at == '[') depth++;
        else if (*at == '}' || *at == ']') depth--;
        else if (*at == ',' && depth == 0) return at;
    }
    return end;
}

/* Replaces the record's state, if it has one, with "shed":true. */
static inline void rs_shed_(rs_buffer_ *record) {
    char *field = record->bytes, *end = field + record->length, *out = field, *next;
    for (; field < end; field = next) {
        char *key = field + 2, *key_end = key;
        next = rs_field_end_(field, end);
        while (key_end < next && *key_end != '"') key_end++;
        if (!rs_is_state_(key, (size_t)(key_end - key))) {
            memmove(out, field, (size_t)(next - field));
            out += next - field;
        }
    }
    if (out < end) record->length = (size_t)(rs_copy_(out, ",\"shed\":true") - record->bytes);
}

static inline char *rs_ending_(char *out, int64_t number) {
    return rs_copy_(rs_digits_(rs_copy_(out, ",\"#\":"), (uint64_t)number), "}\n");
}

static inline char *rs_gap_(char *out, int64_t count) {
    return rs_digits_(rs_copy_(out, "{\"type\":\"gap\",\"count\":"), (uint64_t)count);
}

/* ---- The output, and the queue in front of one that may stall ---- */

static inline int rs_put_(rs_recorder *rs, char *bytes, size_t length) {
    if (rs->descriptor < 0) {
        clearerr(rs->out);
        return fwrite(bytes, 1, length, rs->out) == length;
    }
    while (length > 0) {
        long written = rs_write_some_(rs->descriptor, bytes, length);
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) return 0;
        bytes += written;
        length -= (size_t)written;
    }
    return 1;
}

static inline void rs_store_(rs_recorder *rs, const rs_batch_ *batch) {
    if (rs->lost > 0) {
        /* The failed write may have stopped in the middle of a line. The gap takes the number of the last line lost. */
        char gap[RS_LONGEST_GAP_] = "\n";
        char *end = rs_ending_(rs_gap_(gap + 1, rs->lost), batch->first_number - 1);
        if (rs_put_(rs, gap, (size_t)(end - gap))) rs->lost = 0;
    }
    if (rs->lost > 0 || !rs_put_(rs, batch->lines.bytes, batch->lines.length)) {
        rs->lost += batch->records;
        rs->failed = 1;
    }
}

static inline RS_THREAD_RESULT_ rs_drain_(void *recorder) {
    rs_recorder *rs = (rs_recorder *)recorder;
    int last = 0;
    while (!last) {
        rs_batch_ empty = rs->writing;
        if (empty.lines.length < rs->room / 2) rs_sleep_(RS_FLUSH_MILLIS_);
        empty.lines.length = 0;
        empty.records = 0;
        rs_lock_(&rs->queue_lock);
        rs->writing = rs->filling;
        rs->filling = empty;
        rs->storing = rs->writing.records > 0;
        last = rs->closing;
        rs_unlock_(&rs->queue_lock);
        if (rs->writing.records > 0) rs_store_(rs, &rs->writing);
        rs_lock_(&rs->queue_lock);
        rs->storing = rs->stuck = 0;
        rs_unlock_(&rs->queue_lock);
    }
    return 0;
}

/* Lets the writing thread work. This and the next three functions are called with the queue's lock held. */
static inline void rs_yield_(rs_recorder *rs) {
    rs_unlock_(&rs->queue_lock);
    rs_sleep_(RS_FLUSH_MILLIS_);
    rs_lock_(&rs->queue_lock);
}

/* Waits until the queue has been written. A stream that took too long is not waited for until it has moved again. */
static inline void rs_flush_(rs_recorder *rs) {
    int waited;
    for (waited = 0; !rs->stuck && (rs->storing || rs->filling.records > 0); waited += RS_FLUSH_MILLIS_) {
        rs_yield_(rs);
        rs->stuck = waited >= RS_TIMEOUT_MILLIS_;
    }
}

static inline int rs_fits_(const rs_recorder *rs, const rs_buffer_ *record, size_t leaving) {
    const rs_buffer_ *queue = &rs->filling.lines;
    return queue->capacity - queue->length >= RS_LONGEST_GAP_ + record->length + RS_LONGEST_ENDING_ + leaving;
}

/* Whether the queue can take the record, if need be without its state. */
static inline int rs_make_room_(rs_recorder *rs, rs_buffer_ *record, rs_urgency_ urgency) {
    rs_buffer_ *queue = &rs->filling.lines;
    int waits = rs->waits && urgency != RS_CRASHING_;
    if (urgency == RS_CRASHING_ && !rs_fits_(rs, record, rs->reserve)) rs_flush_(rs);
    while (waits && queue->length > 0 && !rs_fits_(rs, record, rs->reserve)) rs_yield_(rs);
    if (rs_fits_(rs, record, rs->reserve)) return 1;
    if ((waits || urgency == RS_GROWING_) && queue->length < (size_t)RS_LARGEST_QUEUE_) {
        rs_reserve_(queue, RS_LONGEST_GAP_ + record->length + RS_LONGEST_ENDING_ + rs->room + rs->reserve);
    }
    if (!rs_fits_(rs, record, rs->reserve)) rs_shed_(record);
    return rs_fits_(rs, record, 0);
}

/* Numbers a record, which accounts for this many of the game's, and writes or queues it. */
static inline void rs_emit_(rs_recorder *rs, char *start, char *end, int64_t records) {
    rs_batch_ one, *queue = &rs->filling;
    one.lines.bytes = start;
    one.lines.length = one.lines.capacity = (size_t)(rs_ending_(end, rs->next_number) - start);
    one.first_number = rs->next_number++;
    one.records = records;
    if (!rs->queued) {
        rs_store_(rs, &one);
        return;
    }
    if (queue->records == 0) queue->first_number = one.first_number;
    queue->records += records;
    memcpy(queue->lines.bytes + queue->lines.length, start, one.lines.length);
    queue->lines.length += one.lines.length;
}

/* Logs the record and empties it. The caller holds the output's lock. */
static inline void rs_log_(rs_recorder *rs, rs_buffer_ *record, rs_urgency_ urgency) {
    char gap[RS_LONGEST_GAP_];
    if (record->length == 0) return;
    if (record->length + RS_LONGEST_ENDING_ > (size_t)RS_LONGEST_LINE_) rs_shed_(record);
    rs_lock_(&rs->queue_lock);
    if (rs->queued && !rs_make_room_(rs, record, urgency)) {
        rs->dropped++;
    } else {
        if (rs->dropped > 0) rs_emit_(rs, gap, rs_gap_(gap, rs->dropped), rs->dropped);
        rs->dropped = 0;
        rs_emit_(rs, record->bytes, record->bytes + record->length, 1);
    }
    rs_unlock_(&rs->queue_lock);
    record->length = 0;
}

static inline void rs_count_dropped_(rs_recorder *rs) {
    rs_lock_(&rs->output_lock);
    rs->dropped++;
    rs_unlock_(&rs->output_lock);
}

/* ---- JSON ---- */

/* Where to write at most this many bytes; null if the record is spoiled. */
static inline char *rs_room_(rs_recorder *rs, size_t bytes) {
    if (!rs || rs->line.length == 0) return NULL;
    rs->spoiled = rs->spoiled || !rs_reserve_(&rs->line, bytes + RS_LONGEST_ENDING_);
    return rs->spoiled ? NULL : rs->line.bytes + rs->line.length;
}

static inline void rs_wrote_(rs_recorder *rs, const char *end) { rs->line.length = (size_t)(end - rs->line.bytes); }

static inline char *rs_hex_digits_(char *out, uint64_t value, int count) {
    while (count-- > 0) *out++ = "0123456789abcdef"[(value >> (4 * count)) & 15];
    return out;
}

static inline char *rs_quote_(char *out, const char *text) {
    *out++ = '"';
    for (; *text; text++) {
        unsigned char c = (unsigned char)*text;
        if (c < ' ' || c == '"' || c == '\\') {
            *out++ = '\\';
            *out++ = 'u';
            out = rs_hex_digits_(out, c, 4);
        } else {
            *out++ = *text;
        }
    }
    *out++ = '"';
    return out;
}

/* Ends a top-level field. A state that was too deep, or too large for memory, is shed and spoils nothing else. */
static inline void rs_end_field_(rs_recorder *rs) {
    char *out;
    if (rs->spoiled && rs->state_start > 0) {
        rs->spoiled = 0;
        rs->line.length = rs->state_start;
        if ((out = rs_room_(rs, RS_LONGEST_ENDING_)) != NULL) rs_wrote_(rs, rs_copy_(out, ",\"shed\":true"));
    }
    rs->state_start = 0;
}

/* Writes the comma and the key, and returns where the value goes. */
static inline char *rs_member_(rs_recorder *rs, const char *key, size_t value_bytes) {
    size_t key_length = key ? strlen(key) : 0;
    char *out;
    if (rs && rs->depth == 0) {
        rs_end_field_(rs);
        if (!rs->spoiled && key && rs_is_state_(key, key_length)) rs->state_start = rs->line.length;
    }
    out = rs_room_(rs, 6 * key_length + value_bytes + 4);
    if (out && out[-1] != '{' && out[-1] != '[') *out++ = ',';
    if (out && key) {
        out = rs_quote_(out, key);
        *out++ = ':';
    }
    return out;
}

/* The whole part of mantissa * 2^twos * 10^tens, which must fit 64 bits. It is worked out in 160 bits. */
static inline uint64_t rs_scale_(uint64_t mantissa, int twos, int tens, int *exact) {
    static const uint32_t fives[] = {1,     5,      25,      125,     625,      3125,      15625,
                                     78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125};
    uint32_t n[7] = {0, 0, (uint32_t)mantissa, (uint32_t)(mantissa >> 32), 0, 0, 0};
    int shift = 64 - twos - tens, at;
    uint64_t lost = 0, low;
    while (tens != 0) {
        int step = abs(tens) < 13 ? abs(tens) : 13;
        uint64_t carry = 0;
        if (tens > 0) {
            if (n[4] != 0) {
                lost |= n[0];
                for (at = 0; at < 5; at++) n[at] = n[at + 1];
                shift -= 32;
            }
            for (at = 0; at < 5; at++) {
                carry += (uint64_t)n[at] * fives[step];
                n[at] = (uint32_t)carry;
                carry >>= 32;
            }
            tens -= step;
        } else {
            for (; n[4] == 0; shift += 32) {
                for (at = 4; at >= 0; at--) n[at] = at > 0 ? n[at - 1] : 0;
            }
            for (at = 4; at >= 0; at--) {
                carry = carry << 32 | n[at];
                n[at] = (uint32_t)(carry / fives[step]);
                carry %= fives[step];
            }
            lost |= carry;
            tens += step;
        }
    }
    for (at = 0; shift >= 32; shift -= 32) lost |= n[at++];
    low = (uint64_t)n[at + 1] << 32 | n[at];
    *exact = (lost | (low & (((uint64_t)1 << shift) - 1))) == 0;
    return low >> shift | (uint64_t)n[at + 2] << 32 << (32 - shift);
}

static inline char *rs_decimal_(char *out, uint64_t digits, int exponent) {
    char text[20];
    int count, point, at, scientific;
    for (; digits % 10 == 0; digits /= 10) exponent++;
    count = (int)(rs_digits_(text, digits) - text);
    scientific = count + exponent > 15 || count + exponent < -5;
    point = scientific ? 1 : count + exponent;
    for (at = point > 0 ? 0 : point - 1; at < count || at <= point; at++) {
        if (at == point) *out++ = '.';
        *out++ = at >= 0 && at < count ? text[at] : '0';
    }
    if (scientific) {
        *out++ = 'e';
        if (count + exponent < 1) *out++ = '-';
        out = rs_digits_(out, (uint64_t)abs(count + exponent - 1));
    }
    return out;
}

/* Just enough digits to bring the same bits back. printf is too slow for it, and follows the locale. */
static inline char *rs_shortest_(char *out, uint64_t mantissa, int twos, int single) {
    int top = single ? 23 : 52, exact, tens;
    int lopsided = mantissa == (uint64_t)1 << top && twos > (single ? -149 : -1074);
    uint64_t scaled, above, below, unit, best = 0;
    while (mantissa >> top == 0) top--;
    tens = 17 - (int)((((int64_t)(top + twos) * 78913) + ((int64_t)400 << 18)) >> 18) + 400;
    scaled = rs_scale_(mantissa, twos, tens, &exact);
    if (scaled >= UINT64_C(1000000000000000000)) {
        exact &= scaled % 10 == 0;
        scaled /= 10;
        tens--;
    }
    above = scaled / (2 * mantissa);
    below = lopsided ? above / 2 : above;
    for (unit = single ? 1000000000 : 10; unit <= UINT64_C(10000000000000000); unit *= 10) {
        uint64_t whole = scaled / unit, down = scaled - whole * unit, up = unit - down;
        uint64_t slack = exact && mantissa % 2 == 0 ? 0 : exact ? 1 : 2;
        int down_fits = best == 0 || down + slack <= below, up_fits = best == 0 || up + slack <= above;
        int up_nearer = up < down || (up == down && !(exact && whole % 2 == 0));
        if (!down_fits && !up_fits) break;
        best = up_fits && (up_nearer || !down_fits) ? scaled + up : scaled - down;
    }
    return rs_decimal_(out, best, -tens);
}

/* ---- Fields. The key is null inside an array. ---- */

/* JSON that the game has as text, such as a layout. */
static inline void rs_json(rs_recorder *rs, const char *key, const char *json) {
    char *out;
    if (!json) json = "null";
    out = rs_member_(rs, key, strlen(json));
    if (!out) return;
    for (; *json; json++) *out++ = *json == '\n' || *json == '\r' ? ' ' : *json;
    rs_wrote_(rs, out);
}

static inline void rs_null(rs_recorder *rs, const char *key) { rs_json(rs, key, "null"); }

static inline void rs_bool(rs_recorder *rs, const char *key, rs_truth_ value) {
    rs_json(rs, key, value ? "true" : "false");
}

static inline void rs_uint(rs_recorder *rs, const char *key, uint64_t value) {
    char *out = rs_member_(rs, key, RS_LONGEST_NUMBER_);
    if (out) rs_wrote_(rs, rs_digits_(out, value));
}

static inline void rs_int(rs_recorder *rs, const char *key, int64_t value) {
    char *out = rs_member_(rs, key, RS_LONGEST_NUMBER_);
    if (out && value < 0) *out++ = '-';
    if (out) rs_wrote_(rs, rs_digits_(out, value < 0 ? 0 - (uint64_t)value : (uint64_t)value));
}

/* It goes by the bits alone, so that no floating-point mode of the compiler's changes what is logged. */
static inline void rs_real_(rs_recorder *rs, const char *key, uint64_t bits, int single) {
    int width = single ? 23 : 52, limit = single ? 255 : 2047, negative = (int)(bits >> (single ? 31 : 63));
    int exponent = (int)(bits >> width) & limit;
    uint64_t fraction = bits & (((uint64_t)1 << width) - 1);
    char *out;
    if (exponent == limit) {
        rs_json(rs, key, fraction ? "\"NaN\"" : negative ? "\"-Infinity\"" : "\"Infinity\"");
    } else if (exponent == 0 && fraction == 0) {
        rs_json(rs, key, negative ? "-0.0" : "0.0");
    } else if ((out = rs_member_(rs, key, RS_LONGEST_NUMBER_)) != NULL) {
        uint64_t mantissa = exponent == 0 ? fraction : fraction | (uint64_t)1 << width;
        if (negative) *out++ = '-';
        rs_wrote_(rs, rs_shortest_(out, mantissa, (exponent == 0 ? 1 : exponent) - limit / 2 - width, single));
    }
}

static inline void rs_float(rs_recorder *rs, const char *key, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    rs_real_(rs, key, bits, 1);
}

static inline void rs_double(rs_recorder *rs, const char *key, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    rs_real_(rs, key, bits, 0);
}

/* In UTF-8. */
static inline void rs_string(rs_recorder *rs, const char *key, const char *text) {
    char *out = text ? rs_member_(rs, key, 6 * strlen(text) + 2) : NULL;
    if (out) rs_wrote_(rs, rs_quote_(out, text));
    if (!text) rs_null(rs, key);
}

/* A hash, as unsigned hex. */
static inline void rs_hex(rs_recorder *rs, const char *key, uint64_t value) {
    char text[17];
    *rs_hex_digits_(text, value, value >> 32 == 0 ? 8 : 16) = '\0';
    rs_string(rs, key, text);
}

/* A negative int is sign-extended on its way into rs_hex or rs_uint, so both cut it back to its own width. */
static inline uint64_t rs_own_bits_(uint64_t value, size_t bytes) {
    return bytes < 8 && ~value >> (8 * bytes - 1) == 0 ? value & (((uint64_t)1 << 8 * bytes) - 1) : value;
}

#ifdef __cplusplus
extern "C++" {
template <class T> static inline void rs_hex(rs_recorder *rs, const char *key, const T &value) {
    rs_hex(rs, key, rs_own_bits_(static_cast<uint64_t>(value), sizeof value));
}

template <class T> static inline void rs_uint(rs_recorder *rs, const char *key, const T &value) {
    rs_uint(rs, key, rs_own_bits_(static_cast<uint64_t>(value), sizeof value));
}
}
#else
/* The comma lets sizeof take a bit-field. */
#define RS_OWN_BITS_(value) rs_own_bits_((uint64_t)(value), sizeof((void)0, (value)))
#define rs_hex(rs, key, ...) rs_hex(rs, key, RS_OWN_BITS_((__VA_ARGS__)))
#define rs_uint(rs, key, ...) rs_uint(rs, key, RS_OWN_BITS_((__VA_ARGS__)))
#endif

/* Bytes, as a blob takes them. */
static inline void rs_base64(rs_recorder *rs, const char *key, const void *data, size_t count) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const unsigned char *bytes = (const unsigned char *)data;
    char *out = rs_member_(rs, key, count / 3 * 4 + 6);
    size_t at;
    if (!out) return;
    *out++ = '"';
    for (at = 0; at < count; at += 3) {
        int second = at + 1 < count, third = at + 2 < count;
        int bits = bytes[at] << 16 | (second ? bytes[at + 1] << 8 : 0) | (third ? bytes[at + 2] : 0);
        *out++ = digits[bits >> 18];
        *out++ = digits[bits >> 12 & 63];
        *out++ = second ? digits[bits >> 6 & 63] : '=';
        *out++ = third ? digits[bits & 63] : '=';
    }
    *out++ = '"';
    rs_wrote_(rs, out);
}

static inline void rs_nest_(rs_recorder *rs, const char *key, const char *opener, char closer) {
    if (!rs || rs->line.length == 0) return;
    rs_json(rs, key, opener);
    rs->spoiled |= rs->depth >= RS_MAX_DEPTH_;
    if (!rs->spoiled) rs->closers[rs->depth] = closer;
    rs->depth++;
}

static inline void rs_object(rs_recorder *rs, const char *key) { rs_nest_(rs, key, "{", '}'); }

static inline void rs_array(rs_recorder *rs, const char *key) { rs_nest_(rs, key, "[", ']'); }

/* Closes the innermost object or array. */
static inline void rs_end(rs_recorder *rs) {
    char *out = rs_room_(rs, 1);
    if (!rs || rs->depth == 0) return;
    rs->depth--;
    if (out) {
        *out = rs->closers[rs->depth];
        rs_wrote_(rs, out + 1);
    }
}

/* ---- Records ---- */

static inline void rs_begin_(rs_recorder *rs, const char *type) {
    if (!rs) return;
    if (rs->line.length > 0) rs_count_dropped_(rs); /* It was never finished, and it may have been a correction. */
    rs->line.length = rs->state_start = 0;
    rs->depth = rs->spoiled = rs->holding = 0;
    rs->urgency = RS_ORDINARY_;
    if (!rs_reserve_(&rs->line, 1)) {
        rs_count_dropped_(rs);
        return;
    }
    rs->line.bytes[rs->line.length++] = '{';
    if (type) rs_string(rs, "type", type);
}

static inline void rs_hold_(rs_recorder *rs) {
    if (rs->held_frame % rs->every == 0) {
        if (rs->held_frame != rs->due_frame) rs_log_(rs, &rs->due, RS_GROWING_);
        rs->due.length = 0;
        if (rs_reserve_(&rs->due, rs->line.length + RS_LONGEST_ENDING_)) {
            memcpy(rs->due.bytes, rs->line.bytes, rs->line.length);
            rs->due.length = rs->line.length;
        }
        rs->due_frame = rs->held_frame;
    }
    rs_swap_(&rs->line, &rs->held[rs->next_held]);
    rs->next_held = (rs->next_held + 1) % rs->held_count;
}

/* Closes whatever is still open and hands the record over. */
static inline void rs_write(rs_recorder *rs) {
    if (!rs || rs->line.length == 0) return;
    while (rs->depth > 0) rs_end(rs);
    rs_end_field_(rs);
    rs_lock_(&rs->output_lock);
    if (rs->spoiled) {
        rs->dropped++;
    } else if (rs->holding) {
        rs_hold_(rs);
    } else {
        rs_log_(rs, &rs->line, rs->urgency);
    }
    rs_unlock_(&rs->output_lock);
    rs->line.length = 0;
}

/* A further header starts a new match, and discards the states that flight mode holds. */
static inline void rs_header(rs_recorder *rs, const char *match, const char *peer) {
    int at;
    if (!rs) return;
    memset(rs->counts, 0, sizeof rs->counts);
    rs_lock_(&rs->output_lock);
    for (at = 0; at < rs->held_count; at++) rs->held[at].length = 0;
    rs->due.length = 0;
    rs_unlock_(&rs->output_lock);
    rs_begin_(rs, "header");
    rs->urgency = RS_GROWING_;
    rs_int(rs, "version", 1);
    rs_string(rs, "match", match);
    rs_string(rs, "peer", peer);
}

/* One simulation of one frame. After a rollback, record each resimulated frame again. */
static inline void rs_pass(rs_recorder *rs, int64_t frame) {
    size_t slot = (size_t)frame % RS_COUNTED_FRAMES_;
    if (!rs) return;
    rs->counts[slot] = rs->counted_frames[slot] == frame ? rs->counts[slot] + 1 : 1;
    rs->counted_frames[slot] = frame;
    rs_begin_(rs, NULL);
    rs_int(rs, "frame", frame);
}

/* A player's real input became known. Add its "value". */
static inline void rs_input(rs_recorder *rs, int64_t frame, const char *player) {
    rs_begin_(rs, "input");
    rs_int(rs, "frame", frame);
    rs_string(rs, "player", player);
}

/* The state after this frame was loaded. */
static inline void rs_restore(rs_recorder *rs, int64_t frame) {
    rs_begin_(rs, "restore");
    rs_int(rs, "frame", frame);
}

/* The state of an earlier pass. Add its "state" or "blob". */
static inline void rs_snapshot(rs_recorder *rs, int64_t frame) {
    rs_begin_(rs, "snapshot");
    rs_int(rs, "frame", frame);
}

static inline void rs_packet(rs_recorder *rs, rs_truth_ outgoing, const char *peer, int bytes) {
    rs_begin_(rs, "packet");
    rs_string(rs, "dir", outgoing ? "out" : "in");
    rs_string(rs, "peer", peer);
    rs_int(rs, "bytes", bytes);
}

/* A step in replicating an attribute. op is "set", "send", "receive" or "apply". */
static inline void rs_sync(rs_recorder *rs, int64_t frame, const char *op, const char *path) {
    rs_begin_(rs, "sync");
    rs_int(rs, "frame", frame);
    rs_string(rs, "op", op);
    rs_string(rs, "path", path);
}

/* Add its "values". */
static inline void rs_metric(rs_recorder *rs) { rs_begin_(rs, "metric"); }

static inline void rs_mark(rs_recorder *rs, const char *name) {
    rs_begin_(rs, "mark");
    rs_string(rs, "name", name);
}

/* ---- Flight mode, for states too large to log on every pass ---- */

/* Holds the states of the last passes in memory, and logs those of the frames that are multiples of every_frames. */
static inline void rs_fly(rs_recorder *rs, int held_passes, int every_frames) {
    if (!rs || rs->held || held_passes < 1 || every_frames < 1) return;
    rs_lock_(&rs->output_lock);
    rs->held = (rs_buffer_ *)calloc((size_t)held_passes, sizeof *rs->held);
    rs->held_count = rs->held ? held_passes : 0;
    rs->every = every_frames;
    rs_unlock_(&rs->output_lock);
}

/* After a pass: add its "state" or "blob", and finish with rs_write. Outside flight mode it is logged at once. */
static inline void rs_hold(rs_recorder *rs, int64_t frame) {
    size_t slot = (size_t)frame % RS_COUNTED_FRAMES_;
    if (!rs) return;
    rs_snapshot(rs, frame);
    if (rs->counted_frames[slot] == frame && rs->counts[slot] > 0) rs_int(rs, "pass", rs->counts[slot]);
    rs->holding = rs->held_count > 0;
    rs->held_frame = frame;
}

/* Every frame up to this one has now been simulated with confirmed inputs. */
static inline void rs_confirm(rs_recorder *rs, int64_t frame) {
    if (!rs || rs->due_frame > frame) return;
    rs_lock_(&rs->output_lock);
    rs_log_(rs, &rs->due, RS_GROWING_);
    rs_unlock_(&rs->output_lock);
}

static inline void rs_release_all_(rs_recorder *rs, rs_urgency_ urgency) {
    int at;
    for (at = 0; at < rs->held_count; at++) rs_log_(rs, &rs->held[(rs->next_held + at) % rs->held_count], urgency);
    rs_lock_(&rs->queue_lock);
    rs_flush_(rs);
    rs_unlock_(&rs->queue_lock);
}

/* Logs every state that is held, and waits up to 2 s for a queue to be written, so the game may abort next. */
static inline void rs_report_desync(rs_recorder *rs) {
    if (!rs) return;
    rs_lock_(&rs->output_lock);
    rs_release_all_(rs, RS_GROWING_);
    rs_unlock_(&rs->output_lock);
}

/* Like rs_report_desync, for the game's crash handler: async-signal-safe, on any thread, and in the middle of a record.
 * If the signal interrupted the recorder's own writing, it gives up after 2 s. */
static inline void rs_report_crash(rs_recorder *rs) {
    int error = errno, waited;
    for (waited = 0; rs && waited < RS_TIMEOUT_MILLIS_; waited += RS_FLUSH_MILLIS_) {
        if (rs_try_lock_(&rs->output_lock)) {
            rs_release_all_(rs, RS_CRASHING_);
            rs_unlock_(&rs->output_lock);
            break;
        }
        rs_sleep_(RS_FLUSH_MILLIS_);
    }
    errno = error;
}

/* ---- Opening and closing ---- */

static inline int rs_free_(rs_recorder *rs) {
    int at, failed = fclose(rs->out) != 0 || rs->failed;
    for (at = 0; at < rs->held_count; at++) free(rs->held[at].bytes);
    free(rs->held);
    free(rs->due.bytes);
    free(rs->line.bytes);
    free(rs->filling.lines.bytes);
    free(rs->writing.lines.bytes);
    free(rs->path);
    free(rs);
    return failed ? -1 : 0;
}

static inline rs_recorder *rs_open_direct_(FILE *out) {
    rs_recorder *rs = out ? (rs_recorder *)calloc(1, sizeof *rs) : NULL;
    if (!rs) {
        if (out) fclose(out);
        return NULL;
    }
    setvbuf(out, NULL, _IONBF, 0);
    rs->out = out;
    rs->descriptor = rs_descriptor_(out);
    return rs;
}

/* As rs_open, but always through a queue to a thread of the recorder's own. A crash loses what is still queued. */
static inline rs_recorder *rs_open_queued(FILE *out, rs_when_full when_full, size_t queue_bytes) {
    rs_recorder *rs = rs_open_direct_(out);
    if (!rs) return NULL;
    rs->queued = 1;
    rs->waits = when_full == RS_WAIT;
    rs->room = queue_bytes < 1024 ? 512 : queue_bytes / 2;
    rs->reserve = rs->room < (size_t)RS_LARGEST_RESERVE_ ? rs->room : (size_t)RS_LARGEST_RESERVE_;
    if (rs_reserve_(&rs->filling.lines, rs->room + rs->reserve) &&
        rs_reserve_(&rs->writing.lines, rs->room + rs->reserve) && rs_start_(&rs->writer, rs_drain_, rs)) {
        return rs;
    }
    rs_free_(rs);
    return NULL;
}

/* Takes over a stream that has just been opened in binary mode, and closes it in the end. Null on failure.
 * A file is written directly, as is any stream with RS_WAIT. A pipe or a socket with RS_DROP gets the queue. */
static inline rs_recorder *rs_open(FILE *out, rs_when_full when_full, size_t queue_bytes) {
    return out && rs_descriptor_(out) >= 0 && (when_full == RS_WAIT || rs_is_file_(out))
               ? rs_open_direct_(out)
               : rs_open_queued(out, when_full, queue_bytes);
}

/* Creates the file, or else run-2/NAME beside it, or run-3/NAME and so on. `chosen` gets the path. */
static inline FILE *rs_create_unused_(const char *path, char *chosen) {
    size_t folder = strlen(path);
    uint64_t run;
    FILE *out;
    while (folder > 0 && !strchr(RS_SEPARATORS_, path[folder - 1])) folder--;
    *rs_copy_(chosen, path) = '\0';
    for (run = 2; (out = rs_create_file_(chosen)) == NULL && (errno == EEXIST || (run > 2 && errno == ENOTDIR)); run++) {
        char *end = rs_digits_(rs_copy_(chosen + folder, "run-"), run);
        *end = '\0';
        if (path[folder] == '\0' || (rs_make_folder_(chosen) != 0 && errno != EEXIST)) break;
        *rs_copy_(rs_copy_(end, "/"), path + folder) = '\0';
    }
    return out;
}

/* Creates a log at a UTF-8 path. It never overwrites: if logs/ann.jsonl exists, the log is logs/run-2/ann.jsonl, and so
 * on, and it says so on stderr. On failure it prints the cause there, sets errno and returns null. */
static inline rs_recorder *rs_create(const char *path) {
    char *chosen = (char *)malloc(strlen(path) + RS_LONGEST_NUMBER_);
    rs_recorder *rs = chosen ? rs_open_direct_(rs_create_unused_(path, chosen)) : NULL;
    int error = errno;
    if (rs) {
        rs->path = chosen;
        if (strcmp(chosen, path) != 0) fprintf(stderr, "Rollscope: %s exists, so this run's log is %s\n", path, chosen);
        return rs;
    }
    fputs("Rollscope: nothing is logged: ", stderr);
    errno = error;
    perror(chosen ? chosen : path);
    free(chosen);
    errno = error;
    return NULL;
}

/* The file that rs_create chose, until rs_close. Null for any other recorder. */
static inline const char *rs_path(const rs_recorder *rs) { return rs ? rs->path : NULL; }

/* Writes the end record and waits until everything has been written. Returns 0, or -1 if any write failed. */
static inline int rs_close(rs_recorder *rs) {
    if (!rs) return -1;
    rs->waits = 1;
    if (rs->line.length > 0) rs_report_desync(rs); /* An exception in the middle of a record is ending the game. */
    rs_begin_(rs, "end");
    rs_write(rs);
    if (rs->queued) {
        rs_lock_(&rs->queue_lock);
        rs->closing = 1;
        rs_unlock_(&rs->queue_lock);
        rs_join_(rs->writer);
    }
    return rs_free_(rs);
}

#endif
