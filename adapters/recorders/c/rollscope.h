/* Writes Rollscope's native log from a running game. C99 or C++; link with -pthread outside Windows. MIT licence.
 *
 * Begin a record (rs_pass, rs_input, ...), add its fields, and finish it with rs_write. Use a recorder from one thread.
 * It allocates nothing once its buffers have grown. A file has each record when rs_write returns, so a crash loses none.
 * Every function takes a null recorder and does nothing, so a log that could not be opened never stops the game.
 * RS_TRACE records where a frame called from, and rs_drive lets `rollscope replay` run the game. */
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
__declspec(dllimport) void __stdcall DebugBreak(void);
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

static inline FILE *rs_open_file_(const char *path, int writing) {
    wchar_t *wide = rs_wide_path_(path);
    FILE *file = wide ? _wfsopen(wide, writing ? L"wb" : L"rb", _SH_DENYNO) : NULL;
    int error = errno;
    free(wide);
    errno = error;
    return file;
}

#define rs_open_variable_(name, writing) _wfsopen(_wgetenv(L"" name), (writing) ? L"wb" : L"rb", _SH_DENYNO)
#define rs_break_() DebugBreak()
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
#define rs_open_file_(path, writing) fopen(path, (writing) ? "wb" : "rb")
#define rs_open_variable_(name, writing) rs_open_file_(getenv(name), writing)

/* raise(SIGTRAP) without signal.h. Unlike a trap instruction, it lets every debugger continue. */
#define RS_QUOTE_(text) #text
#define RS_SYMBOL_(prefix, name) RS_QUOTE_(prefix) name
extern int rs_raise_(int) __asm__(RS_SYMBOL_(__USER_LABEL_PREFIX__, "raise"));
#define rs_break_() rs_raise_(5)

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
    RS_LARGEST_QUEUE_ = 256 << 20,
    RS_MAX_CALLS_ = 65536,  /* The same on every peer, so that equal calls always give equal traces. */
    RS_MAX_DELTAS_ = 120,   /* In a row. It bounds what a lost line costs, and the work to read one state. */
    RS_SHORTEST_COPY_ = 8,  /* A shorter copy takes more text than it saves. */
    RS_LONGEST_ANCHOR_ = 64,
    RS_SLOTS_ = 256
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
    /* For a record: how many state fields it has, and where the last begins (at its comma) and ends. */
    size_t states, state_from, state_to;
} rs_buffer_;

typedef enum { RS_OTHER_RECORD_, RS_PASS_, RS_RESTORE_, RS_SNAPSHOT_ } rs_record_kind_;

typedef enum { RS_SIGNED_, RS_UNSIGNED_, RS_FLOAT_, RS_DOUBLE_ } rs_value_kind_;

/* One RS_TRACE. */
typedef struct {
    const char *file;
    uint64_t bits;
    int line;
    rs_value_kind_ kind;
} rs_call_;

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
    rs_record_kind_ kind;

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

    /* The calls since the last pass, a digest of those past the limit, and the last pass's "probes" field. */
    int tracing, has_traced, calls_lost;
    rs_buffer_ calls, probes;
    uint64_t later_calls;
    int64_t pass_frame;
    const char *source_root;

    /* Deltas: the text of the state that was written last, a table of its anchors, and the shortened record. */
    int uses_deltas, deltas_in_a_row;
    long write_failed;
    rs_buffer_ base, anchors, delta;

    /* A driver's place in its script. While muted, the records that the game itself begins are left out. */
    int muted;
    int64_t script_line;
    const char *command;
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

static inline char *rs_append_(char *out, const char *bytes, size_t count) {
    memcpy(out, bytes, count);
    return out + count;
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

static inline char *rs_signed_digits_(char *out, int64_t value) {
    if (value < 0) *out++ = '-';
    return rs_digits_(out, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

static inline char *rs_hex_digits_(char *out, uint64_t value, int count) {
    while (count-- > 0) *out++ = "0123456789abcdef"[(value >> (4 * count)) & 15];
    return out;
}

/* One byte of a JSON string, which takes at most 6. */
static inline char *rs_escape_(char *out, char letter) {
    unsigned char c = (unsigned char)letter;
    if (c < ' ') return rs_hex_digits_(rs_copy_(out, "\\u"), c, 4);
    if (c == '"' || c == '\\') *out++ = '\\';
    *out++ = letter;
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

/* Replaces the record's state and call trace, if it has any, with "shed":true. */
static inline void rs_shed_(const rs_recorder *rs, rs_buffer_ *record) {
    char *field = record->bytes, *end = field + record->length, *out = field, *next;
    for (; field < end; field = next) {
        char *key = field + 2, *key_end = key;
        next = rs_field_end_(field, end);
        while (key_end < next && *key_end != '"') key_end++;
        if (!rs_is_state_(key, (size_t)(key_end - key)) && strncmp(key, "stateDelta\"", 11) != 0 &&
            !(rs->has_traced && strncmp(key, "probes\"", 7) == 0)) {
            memmove(out, field, (size_t)(next - field));
            out += next - field;
        }
    }
    if (out < end) record->length = (size_t)(rs_copy_(out, ",\"shed\":true") - record->bytes);
    record->states = 0;
}

static inline char *rs_ending_(char *out, int64_t number) {
    return rs_copy_(rs_digits_(rs_copy_(out, ",\"#\":"), (uint64_t)number), "}\n");
}

static inline char *rs_gap_(char *out, int64_t count) {
    return rs_digits_(rs_copy_(out, "{\"type\":\"gap\",\"count\":"), (uint64_t)count);
}

/* ---- Deltas: a state's text as parts of the text of the state before it ---- */

static inline size_t rs_common_prefix_(const char *a, const char *b, size_t most) {
    size_t count = 0;
    while (count + 8 <= most && memcmp(a + count, b + count, 8) == 0) count += 8;
    while (count < most && a[count] == b[count]) count++;
    return count;
}

/* An anchor is the text between two commas if it opens an object or a list, such as {"id":12. Entities that have moved
 * in their list are found by it. This gives the length of the one at `text`, with its closing comma, or 0. */
static inline size_t rs_anchor_length_(const char *text, size_t most) {
    size_t at;
    int opens = 0;
    for (at = 0; at < most && at < RS_LONGEST_ANCHOR_; at++) {
        if (text[at] == ',') return opens ? at + 1 : 0;
        opens |= text[at] == '{' || text[at] == '[';
    }
    return 0;
}

/* The anchor's slot in the table: 0 if it is new, else its place in the base plus 1, negated if it is there twice. */
static inline int32_t *rs_anchor_slot_(const rs_recorder *rs, const char *anchor, size_t length) {
    int32_t *slots = (int32_t *)(void *)rs->anchors.bytes;
    size_t mask = rs->anchors.length / sizeof *slots - 1, at;
    uint32_t hash = 2166136261u;
    for (at = 0; at < length; at++) hash = (hash ^ (unsigned char)anchor[at]) * 16777619u;
    for (at = hash & mask; slots[at] != 0; at = (at + 1) & mask) {
        size_t place = (size_t)abs(slots[at]) - 1;
        if (length <= rs->base.length - place && memcmp(rs->base.bytes + place, anchor, length) == 0) break;
    }
    return slots + at;
}

/* The table stays at most half full, so a base that is nearly all anchors keeps only the first of them. */
static inline int rs_index_anchors_(rs_recorder *rs) {
    const char *at = rs->base.bytes, *end = at + rs->base.length;
    size_t slots = 64, room;
    while (slots < rs->base.length / 16) slots *= 2;
    if (!rs_reserve_(&rs->anchors, slots * sizeof(int32_t))) return 0;
    rs->anchors.length = slots * sizeof(int32_t);
    memset(rs->anchors.bytes, 0, rs->anchors.length);
    for (room = slots / 2; room > 0 && at < end; at++) {
        const char *start = at;
        int opens = 0;
        for (; at < end && *at != ','; at++) opens |= *at == '{' || *at == '[';
        if (opens && at < end && at - start < RS_LONGEST_ANCHOR_) {
            int32_t *slot = rs_anchor_slot_(rs, start, (size_t)(at - start) + 1);
            room -= *slot == 0;
            *slot = *slot == 0 ? (int32_t)(start - rs->base.bytes) + 1 : -abs(*slot);
        }
    }
    return 1;
}

/* If text[at] lies in an anchor that the base has exactly once, moves `old` to the same byte there. */
static inline int rs_follow_anchor_(rs_recorder *rs, const char *text, size_t length, size_t at, size_t *old) {
    size_t start = at, anchor;
    int32_t place;
    while (start > 0 && text[start - 1] != ',' && at - start < RS_LONGEST_ANCHOR_) start--;
    anchor = rs_anchor_length_(text + start, length - start);
    if (anchor == 0 || (rs->anchors.length == 0 && !rs_index_anchors_(rs))) return 0;
    place = *rs_anchor_slot_(rs, text + start, anchor);
    if (place > 0) *old = (size_t)place - 1 + (at - start);
    return place > 0;
}

/* Moves both places past a difference: to where the texts agree again, or else each to its next comma. */
static inline void rs_skip_difference_(const rs_buffer_ *base, const char *text, size_t length, size_t *at, size_t *old) {
    size_t i = *at, j = *old;
    for (; i + RS_SHORTEST_COPY_ <= length && j + RS_SHORTEST_COPY_ <= base->length; i++, j++) {
        if (text[i] == ',' || base->bytes[j] == ',') break;
        if (memcmp(text + i, base->bytes + j, RS_SHORTEST_COPY_) == 0) {
            *at = i;
            *old = j;
            return;
        }
    }
    if (j == base->length) i = length;
    while (i < length && text[i] != ',') i++;
    while (j < base->length && base->bytes[j] != ',') j++;
    *at = i;
    *old = j;
}

/* Adds one edit to the delta. Fails once that would be longer than `limit`. */
static inline int rs_add_edit_(rs_buffer_ *delta, size_t limit, const char *text, size_t count, int64_t skip, size_t copy) {
    char *out;
    if (delta->length + count > limit || !rs_reserve_(delta, 6 * count + RS_LONGEST_NUMBER_)) return 0;
    out = rs_copy_(delta->bytes + delta->length, "\"");
    while (count-- > 0) out = rs_escape_(out, *text++);
    out = rs_signed_digits_(rs_copy_(out, "\","), skip);
    delta->length = (size_t)(rs_copy_(rs_digits_(rs_copy_(out, ","), copy), ",") - delta->bytes);
    return delta->length <= limit;
}

static inline int rs_continues_character_(char letter) { return (letter & 0xC0) == 0x80; }

static inline int rs_add_edits_(rs_recorder *rs, const char *text, size_t length) {
    const rs_buffer_ *base = &rs->base;
    size_t limit = rs->delta.length + length / 4 * 3, at = 0, old = 0, done = 0, old_done = 0;
    rs->anchors.length = 0;
    while (at < length) {
        size_t most = length - at < base->length - old ? length - at : base->length - old;
        size_t same = rs_common_prefix_(text + at, base->bytes + old, most), from = at, to = at + same;
        while (from < to && rs_continues_character_(text[from])) from++;
        while (from < to && to < length && rs_continues_character_(text[to])) to--;
        if (to - from >= RS_SHORTEST_COPY_) {
            int64_t skip = (int64_t)(old + from - at) - (int64_t)old_done;
            if (!rs_add_edit_(&rs->delta, limit, text + done, from - done, skip, to - from)) return 0;
            done = to;
            old_done = old + to - at;
        }
        at += same;
        old += same;
        if (at < length && !rs_follow_anchor_(rs, text, length, at, &old)) {
            rs_skip_difference_(base, text, length, &at, &old);
        }
    }
    return rs_add_edit_(&rs->delta, limit, text + done, length - done, (int64_t)(base->length - old_done), 0);
}

/* The value of the record's only "state" or "blob". Null if a reader might take other text for it. */
static inline const char *rs_state_text_(const rs_buffer_ *record, size_t *length) {
    const char *field = record->bytes + record->state_from, *end = record->bytes + record->state_to;
    int blob = strncmp(field, ",\"blob\":\"", 9) == 0;
    const char *text = field + (blob ? 8 : 9);
    if (record->states != 1 || (!blob && strncmp(field, ",\"state\":{", 10) != 0)) return NULL;
    *length = (size_t)(end - text);
    return end[-1] == (blob ? '"' : '}') ? text : NULL;
}

/* The record with a delta in place of its state, or the record itself where the state is better written whole. */
static inline rs_buffer_ *rs_shortened_(rs_recorder *rs, rs_buffer_ *record) {
    rs_buffer_ *delta = &rs->delta;
    size_t length = 0, rest = record->length - record->state_to;
    const char *text = rs_state_text_(record, &length);
    delta->length = 0;
    if (!text || rs->base.length == 0 || rs->deltas_in_a_row >= RS_MAX_DELTAS_) return record;
    if (!rs_reserve_(delta, record->state_from + RS_LONGEST_NUMBER_)) return record;
    delta->length = (size_t)(rs_copy_(rs_append_(delta->bytes, record->bytes, record->state_from), ",\"stateDelta\":[") -
                             delta->bytes);
    if (!rs_add_edits_(rs, text, length) || !rs_reserve_(delta, rest + RS_LONGEST_ENDING_)) return record;
    delta->bytes[delta->length - 1] = ']';
    memcpy(delta->bytes + delta->length, record->bytes + record->state_to, rest);
    delta->length += rest;
    delta->states = 1;
    return delta;
}

static inline void rs_keep_base_(rs_recorder *rs, const rs_buffer_ *record, int whole) {
    size_t length = 0;
    const char *text = rs_state_text_(record, &length);
    rs->deltas_in_a_row = whole ? 0 : rs->deltas_in_a_row + 1;
    rs->base.length = 0;
    if (!text || (rs->base.capacity < length && !rs_reserve_(&rs->base, 2 * length))) return;
    memcpy(rs->base.bytes, text, length);
    rs->base.length = length;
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
        (void)rs_exchange_(&rs->write_failed, 1);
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
    if (!rs_fits_(rs, record, rs->reserve)) rs_shed_(rs, record);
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
    rs_buffer_ *written = record;
    int uses_deltas = rs->uses_deltas && urgency != RS_CRASHING_; /* A delta may allocate. */
    if (record->length == 0) return;
    if (record->length + RS_LONGEST_ENDING_ > (size_t)RS_LONGEST_LINE_) rs_shed_(rs, record);
    if (!uses_deltas || rs_exchange_(&rs->write_failed, 0) || rs->dropped > 0) rs->base.length = 0;
    if (uses_deltas && record->states > 0) written = rs_shortened_(rs, record);
    rs_lock_(&rs->queue_lock);
    if (rs->queued && !rs_make_room_(rs, written, urgency)) {
        rs->dropped++;
    } else {
        if (rs->dropped > 0) rs_emit_(rs, gap, rs_gap_(gap, rs->dropped), rs->dropped);
        rs->dropped = 0;
        rs_emit_(rs, written->bytes, written->bytes + written->length, 1);
    }
    rs_unlock_(&rs->queue_lock);
    if (uses_deltas && written->states > 0) rs_keep_base_(rs, record, written == record);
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

static inline char *rs_quote_(char *out, const char *text) {
    *out++ = '"';
    for (; *text; text++) out = rs_escape_(out, *text);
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
    } else if (rs->state_start > 0 && rs->kind != RS_OTHER_RECORD_) {
        rs->line.states++;
        rs->line.state_from = rs->state_start;
        rs->line.state_to = rs->line.length;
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
    if (out) rs_wrote_(rs, rs_signed_digits_(out, value));
}

/* It goes by the bits alone, so that no floating-point mode of the compiler's changes what is logged. */
static inline char *rs_real_text_(char *out, uint64_t bits, int single, int quoted) {
    int width = single ? 23 : 52, limit = single ? 255 : 2047, negative = (int)(bits >> (single ? 31 : 63));
    int exponent = (int)(bits >> width) & limit;
    uint64_t fraction = bits & (((uint64_t)1 << width) - 1);
    uint64_t mantissa = exponent == 0 ? fraction : fraction | (uint64_t)1 << width;
    if (exponent == limit) return rs_copy_(out, fraction ? "\"NaN\"" : negative ? "\"-Infinity\"" : "\"Infinity\"");
    if (quoted) *out++ = '"';
    if (negative) *out++ = '-';
    out = mantissa == 0 ? rs_copy_(out, "0.0")
                        : rs_shortest_(out, mantissa, (exponent == 0 ? 1 : exponent) - limit / 2 - width, single);
    if (quoted) *out++ = '"';
    return out;
}

static inline void rs_real_(rs_recorder *rs, const char *key, uint64_t bits, int single) {
    char *out = rs_member_(rs, key, RS_LONGEST_NUMBER_);
    if (out) rs_wrote_(rs, rs_real_text_(out, bits, single, 0));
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

/* ---- Call traces ---- */

static inline void rs_forget_calls_(rs_recorder *rs) {
    rs->calls.length = 0;
    rs->later_calls = 0;
    rs->calls_lost = 0;
}

/* Turns RS_TRACE on or off. Call it between frames. A driver does so itself. */
static inline void rs_trace_calls(rs_recorder *rs, rs_truth_ on) {
    if (!rs || rs->muted || rs->tracing == (int)on) return;
    rs->tracing = on;
    rs->has_traced = 1;
    rs_forget_calls_(rs);
}

/* A site has its file's name alone, which is the same wherever the game was built. After this call it has the path
 * below the last folder of this name, such as "src". The text must outlive the recorder. */
static inline void rs_source_root(rs_recorder *rs, const char *folder) {
    if (rs) rs->source_root = folder;
}

static inline void rs_add_call_(rs_recorder *rs, const char *file, int line, uint64_t bits, rs_value_kind_ kind) {
    rs_call_ call;
    if (rs->calls.length == RS_MAX_CALLS_ * sizeof call) {
        uint64_t mixed = ((rs->later_calls + (uint64_t)line) * UINT64_C(0x9E3779B97F4A7C15) ^ bits) * UINT64_C(0x9E3779B97F4A7C15);
        rs->later_calls = (mixed ^ mixed >> 32) | 1;
    } else if (rs_reserve_(&rs->calls, sizeof call)) {
        call.file = file;
        call.bits = bits;
        call.line = line;
        call.kind = kind;
        memcpy(rs->calls.bytes + rs->calls.length, &call, sizeof call);
        rs->calls.length += sizeof call;
    } else {
        rs->calls_lost = 1;
    }
}

#define RS_INTEGER_TRACER_(name, type, kind)                                            \
    static inline type name(rs_recorder *rs, const char *file, int line, type value) { \
        if (rs && rs->tracing) rs_add_call_(rs, file, line, (uint64_t)value, kind);    \
        return value;                                                                  \
    }

#define RS_REAL_TRACER_(name, type, bits_type, kind)                                    \
    static inline type name(rs_recorder *rs, const char *file, int line, type value) { \
        bits_type bits;                                                                \
        memcpy(&bits, &value, sizeof bits);                                            \
        if (rs && rs->tracing) rs_add_call_(rs, file, line, bits, kind);               \
        return value;                                                                  \
    }

/* RS_TRACE(rs, value) is the value, an integer or a float, which it evaluates once. While tracing is on, it also adds
 * this file and line and the value to the next pass's "probes". RS_TRACE_AT is for a function that is told its caller. */
#define RS_TRACE(rs, ...) RS_TRACE_AT(rs, __FILE__, __LINE__, __VA_ARGS__)
#ifdef __cplusplus
extern "C++" {
template <class T> static inline T rs_trace_(rs_recorder *rs, const char *file, int line, T value) {
    if (rs && rs->tracing) rs_add_call_(rs, file, line, static_cast<uint64_t>(static_cast<int64_t>(value)), RS_SIGNED_);
    return value;
}

RS_INTEGER_TRACER_(rs_trace_, unsigned long, RS_UNSIGNED_)
RS_INTEGER_TRACER_(rs_trace_, unsigned long long, RS_UNSIGNED_)
RS_REAL_TRACER_(rs_trace_, float, uint32_t, RS_FLOAT_)
RS_REAL_TRACER_(rs_trace_, double, uint64_t, RS_DOUBLE_)
}
#define RS_TRACE_AT(rs, file, line, ...) rs_trace_(rs, file, line, (__VA_ARGS__))
#elif defined(__GNUC__) || defined(__clang__) || (defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L)
RS_INTEGER_TRACER_(rs_trace_int_, int, RS_SIGNED_)
RS_INTEGER_TRACER_(rs_trace_long_, long, RS_SIGNED_)
RS_INTEGER_TRACER_(rs_trace_llong_, long long, RS_SIGNED_)
RS_INTEGER_TRACER_(rs_trace_uint_, unsigned, RS_UNSIGNED_)
RS_INTEGER_TRACER_(rs_trace_ulong_, unsigned long, RS_UNSIGNED_)
RS_INTEGER_TRACER_(rs_trace_ullong_, unsigned long long, RS_UNSIGNED_)
RS_REAL_TRACER_(rs_trace_float_, float, uint32_t, RS_FLOAT_)
RS_REAL_TRACER_(rs_trace_double_, double, uint64_t, RS_DOUBLE_)

#ifdef __GNUC__
#define RS_GENERIC_ __extension__ _Generic /* Also in C99. */
#else
#define RS_GENERIC_ _Generic
#endif
#define RS_TRACE_AT(rs, file, line, ...)                                                                           \
    (RS_GENERIC_(+(__VA_ARGS__), int: rs_trace_int_, long: rs_trace_long_, long long: rs_trace_llong_,             \
                 unsigned: rs_trace_uint_, unsigned long: rs_trace_ulong_, unsigned long long: rs_trace_ullong_,   \
                 float: rs_trace_float_, double: rs_trace_double_)(rs, file, line, (__VA_ARGS__)))
#else
#define RS_TRACE_AT(rs, file, line, ...) RS_TRACE_needs_C11_on_this_compiler
#endif

static inline const char *rs_site_path_(const char *file, const char *root) {
    const char *name = file, *below_root = NULL, *at;
    for (at = file; *at; at++) {
        if (*at != '/' && *at != '\\') continue;
        if (root && strlen(root) == (size_t)(at - name) && strncmp(name, root, strlen(root)) == 0) below_root = at + 1;
        name = at + 1;
    }
    return below_root ? below_root : name;
}

/* Makes the "probes" field of the calls so far. Without memory for all of them there is none, since a part would mislead. */
static inline void rs_format_probes_(rs_recorder *rs) {
    rs_buffer_ *probes = &rs->probes;
    const char *file = NULL, *path = "", *letter;
    size_t at, room = 2 * RS_LONGEST_GAP_;
    char *out;
    if (rs->calls_lost || !rs_reserve_(probes, room)) return;
    out = rs_copy_(probes->bytes, ",\"probes\":[");
    for (at = 0; at < rs->calls.length; at += sizeof(rs_call_)) {
        rs_call_ call;
        memcpy(&call, rs->calls.bytes + at, sizeof call);
        if (call.file != file) path = rs_site_path_(file = call.file, rs->source_root);
        probes->length = (size_t)(out - probes->bytes);
        if (!rs_reserve_(probes, 6 * strlen(path) + room)) {
            probes->length = 0;
            return;
        }
        out = rs_copy_(probes->bytes + probes->length, at > 0 ? ",[\"" : "[\"");
        for (letter = path; *letter; letter++) out = rs_escape_(out, *letter == '\\' ? '/' : *letter);
        out = rs_copy_(rs_signed_digits_(rs_copy_(out, ":"), call.line), "\",");
        out = call.kind == RS_SIGNED_     ? rs_signed_digits_(out, (int64_t)call.bits)
              : call.kind == RS_UNSIGNED_ ? rs_digits_(out, call.bits)
                                          : rs_real_text_(out, call.bits, call.kind == RS_FLOAT_, 1);
        *out++ = ']';
    }
    if (rs->later_calls != 0) out = rs_copy_(rs_hex_digits_(rs_copy_(out, ",[\"later calls\",\""), rs->later_calls, 16), "\"]");
    probes->length = (size_t)(rs_copy_(out, "]") - probes->bytes);
}

/* A pass takes the calls made since the one before. In flight mode it leaves them to the state that is held for it. */
static inline void rs_attach_probes_(rs_recorder *rs) {
    if (rs->kind == RS_PASS_) {
        rs->probes.length = 0;
        if (rs->tracing) rs_format_probes_(rs);
    }
    if (rs->kind == RS_PASS_ || rs->kind == RS_RESTORE_) rs_forget_calls_(rs);
    if (rs->probes.length > 0 && (rs->held_count > 0 ? rs->holding && rs->held_frame == rs->pass_frame : rs->kind == RS_PASS_) &&
        rs_reserve_(&rs->line, rs->probes.length + RS_LONGEST_ENDING_)) {
        rs_wrote_(rs, rs_append_(rs->line.bytes + rs->line.length, rs->probes.bytes, rs->probes.length));
    }
}

/* ---- Records ---- */

static inline void rs_begin_(rs_recorder *rs, const char *type) {
    if (!rs || rs->muted) return;
    if (rs->line.length > 0) rs_count_dropped_(rs); /* It was never finished, and it may have been a correction. */
    rs->line.length = rs->line.states = rs->state_start = 0;
    rs->kind = RS_OTHER_RECORD_;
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
            rs->due.states = rs->line.states;
            rs->due.state_from = rs->line.state_from;
            rs->due.state_to = rs->line.state_to;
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
    rs_attach_probes_(rs);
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
    if (!rs || rs->muted) return;
    memset(rs->counts, 0, sizeof rs->counts);
    rs_forget_calls_(rs);
    rs_lock_(&rs->output_lock);
    for (at = 0; at < rs->held_count; at++) rs->held[at].length = 0;
    rs->due.length = rs->base.length = rs->probes.length = 0;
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
    if (rs->kind == RS_PASS_ && rs->line.length > 0) rs->calls_lost = 1; /* They are of two passes. */
    rs_begin_(rs, NULL);
    rs->kind = RS_PASS_;
    rs->pass_frame = frame;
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
    if (rs) rs->kind = RS_RESTORE_;
    rs_int(rs, "frame", frame);
}

/* The state of an earlier pass. Add its "state" or "blob". */
static inline void rs_snapshot(rs_recorder *rs, int64_t frame) {
    rs_begin_(rs, "snapshot");
    if (rs) rs->kind = RS_SNAPSHOT_;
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

/* From now on a "state" or "blob" is written as what changed since the one before, wherever that is shorter. */
static inline void rs_use_deltas(rs_recorder *rs) {
    if (rs) rs->uses_deltas = 1;
}

/* ---- Flight mode, for states too large to log on every pass ---- */

/* Holds the states of the last passes in memory, and logs those of the frames that are multiples of every_frames. */
static inline void rs_fly(rs_recorder *rs, int held_passes, int every_frames) {
    if (!rs || rs->muted || rs->held || held_passes < 1 || every_frames < 1) return;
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
    free(rs->calls.bytes);
    free(rs->probes.bytes);
    free(rs->base.bytes);
    free(rs->anchors.bytes);
    free(rs->delta.bytes);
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
    if (rs->muted) return 0; /* The log is the driver's to close. */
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

/* ---- Reading the JSON of an input, of `players` or of `meta` ----
 * A path is null for the value itself, or keys and list indexes joined by dots, as in "stick.0". */

static inline const char *rs_skip_space_(const char *json) { return json + strspn(json, " \t\r\n"); }

/* Null if the value is cut short. */
static inline const char *rs_skip_value_(const char *json) {
    int depth = 0, quoted = 0;
    if (*json != '"' && *json != '{' && *json != '[') return *json ? json + strcspn(json, ",]} \t\r\n") : NULL;
    do {
        if (*json == '\0') return NULL;
        if (*json == '"') quoted = !quoted;
        else if (quoted) json += *json == '\\' && json[1] != '\0';
        else if (*json == '{' || *json == '[') depth++;
        else if (*json == '}' || *json == ']') depth--;
        json++;
    } while (depth > 0 || quoted);
    return json;
}

/* What follows the value and this separator, or null. */
static inline const char *rs_after_(const char *json, char separator) {
    json = rs_skip_value_(json);
    return json && *(json = rs_skip_space_(json)) == separator ? rs_skip_space_(json + 1) : NULL;
}

static inline const char *rs_hex_unit_(const char *json, unsigned long *unit) {
    char digits[5] = "";
    int at;
    for (at = 0; at < 4 && *json; at++) digits[at] = *json++;
    *unit = strtoul(digits, NULL, 16);
    return json;
}

/* Decodes the next byte or escape of a string into 1 to 4 bytes of UTF-8. Returns how many, or 0 at its end. */
static inline size_t rs_unescape_(const char **json, char *out) {
    static const char letters[] = "bfnrt";
    const char *at = *json, *letter;
    unsigned long code, low;
    size_t count, index;
    if (*at == '"' || *at == '\0' || (*at == '\\' && at[1] == '\0')) return 0;
    if (*at != '\\' || at[1] != 'u') {
        letter = *at == '\\' ? strchr(letters, *++at) : NULL;
        *out = letter ? "\b\f\n\r\t"[letter - letters] : *at;
        *json = at + 1;
        return 1;
    }
    *json = at = rs_hex_unit_(at + 2, &code);
    if (code >> 10 == 0x36 && at[0] == '\\' && at[1] == 'u') {
        *json = rs_hex_unit_(at + 2, &low);
        code = 0x10000 + ((code & 0x3FF) << 10) + (low & 0x3FF);
    }
    count = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (index = count - 1; index > 0; index--, code >>= 6) out[index] = (char)(0x80 | (code & 0x3F));
    out[0] = (char)(count == 1 ? code : (0xF00ul >> count & 0xF0) | code);
    return count;
}

/* Whether a string or a number is this text. */
static inline int rs_spells_(const char *json, const char *text, size_t length) {
    char bytes[4];
    size_t count;
    if (*json++ != '"') return strncmp(json - 1, text, length) == 0 && rs_skip_value_(json - 1) == json - 1 + length;
    for (; (count = rs_unescape_(&json, bytes)) > 0; text += count, length -= count) {
        if (count > length || memcmp(bytes, text, count) != 0) return 0;
    }
    return length == 0;
}

/* Where the value at the path begins, which the other rs_read functions also take. Null if it is absent or null. */
static inline const char *rs_read_json(const char *json, const char *path) {
    if (json) json = rs_skip_space_(json);
    while (json && path && *path) {
        size_t length = strcspn(path, ".");
        char opener = *json;
        if (opener != '{' && (opener != '[' || strspn(path, "0123456789") != length)) return NULL;
        json = rs_skip_space_(json + 1);
        if (opener == '[') {
            long index = strtol(path, NULL, 10);
            while (json && index-- > 0) json = rs_after_(json, ',');
        } else {
            while (json && !rs_spells_(json, path, length)) json = (json = rs_after_(json, ':')) != NULL ? rs_after_(json, ',') : NULL;
            if (json) json = rs_after_(json, ':');
        }
        path += length + (path[length] == '.');
    }
    return json && *json != ']' && *json != '\0' && strncmp(json, "null", 4) != 0 ? json : NULL;
}

/* Copies a string in UTF-8, or the text of any other value, as far as it fits. Returns `out`, which is "" if it is absent. */
static inline char *rs_read_string(const char *json, const char *path, char *out, size_t size) {
    const char *end;
    char bytes[4];
    size_t length = 0, count;
    json = rs_read_json(json, path);
    if (json && *json == '"') {
        for (json++; (count = rs_unescape_(&json, bytes)) > 0 && length + count < size; length += count) {
            memcpy(out + length, bytes, count);
        }
    } else if (json && (end = rs_skip_value_(json)) != NULL) {
        for (; json < end && length + 1 < size; json++) out[length++] = *json;
    }
    if (size > 0) out[length] = '\0';
    return out;
}

/* The number without its decimal point, as in 125e-2, because strtod would take the point from the locale. */
static inline const char *rs_pointless_(const char *json, const char *path, char *out, size_t size) {
    char *point = strchr(rs_read_string(json, path, out, size - RS_LONGEST_NUMBER_), '.');
    if (point) {
        size_t decimals = strspn(point + 1, "0123456789");
        const char *after = point + 1 + decimals;
        int64_t exponent = *after == 'e' || *after == 'E' ? strtol(after + 1, NULL, 10) : 0;
        memmove(point, point + 1, decimals);
        *rs_signed_digits_(rs_copy_(point + decimals, "e"), exponent - (int64_t)decimals) = '\0';
    }
    return strcmp(out, "true") == 0 ? "1" : out;
}

/* These also read a number in a string, and true as 1. Anything else, or nothing, is 0. */
static inline double rs_read_double(const char *json, const char *path) {
    char text[1200];
    return strtod(rs_pointless_(json, path, text, sizeof text), NULL);
}

static inline float rs_read_float(const char *json, const char *path) {
    char text[1200];
    return strtof(rs_pointless_(json, path, text, sizeof text), NULL);
}

/* Cast it to uint64_t for a number that is unsigned and 64 bits wide. */
static inline int64_t rs_read_int(const char *json, const char *path) {
    char text[1200], *end;
    const char *number = rs_pointless_(json, path, text, sizeof text);
    uint64_t whole = strtoull(number, &end, 10);
    return *end == 'e' || *end == 'E' ? (int64_t)strtod(number, NULL) : (int64_t)whole;
}

static inline rs_truth_ rs_read_bool(const char *json, const char *path) { return rs_read_int(json, path) != 0; }

/* Whether a list, such as `players`, has this string or number. */
static inline rs_truth_ rs_list_has(const char *list, const char *item) {
    list = rs_read_json(list, NULL);
    list = list && *list == '[' ? rs_skip_space_(list + 1) : NULL;
    while (list && (*list == ']' || !rs_spells_(list, item, strlen(item)))) list = rs_after_(list, ',');
    return list != NULL;
}

/* ---- The driver, through which `rollscope replay` runs the game ---- */

/* Each callback gets `game`. The texts that it is given last only until it returns. */
typedef struct {
    void *game;

    /* Sets up the match. Keep `log` for RS_TRACE and rs_fail; records that the game begins in it are left out. */
    void (*start)(void *game, rs_recorder *log, const char *peer, const char *players_json, const char *meta_json);
    void (*input)(void *game, const char *player, const char *value_json);
    void (*step)(void *game, int64_t frame);
    /* These add "hash", and "state" or "blob", to the open record, just as the game does in its own log. */
    void (*hash)(void *game, rs_recorder *log);
    void (*state)(void *game, rs_recorder *log);

    /* The rest may be null. Rollback's own saving and loading, with slots from 0 to 255: */
    void (*save)(void *game, int slot);
    void (*load)(void *game, int slot);
    /* The snapshot that a joiner gets. The driver opens and closes the file. */
    void (*export_snapshot)(void *game, FILE *out);
    void (*import_snapshot)(void *game, FILE *in);
    /* Adds fields to the header, such as "local", "rng", "floatBits" or "layout". It is called after start. */
    void (*header)(void *game, rs_recorder *log);
} rs_driver;

static inline void rs_stop_(const rs_recorder *rs, const char *why, const char *detail) {
    char line[RS_LONGEST_NUMBER_];
    fputs("Rollscope: ", stderr);
    if (rs && rs->script_line > 0) {
        *rs_signed_digits_(line, rs->script_line) = '\0';
        fprintf(stderr, "line %s of the script (%.40s): ", line, rs->command);
    }
    fprintf(stderr, "%s%s\n", why, detail);
    exit(2);
}

/* For a callback that cannot do its job: prints the reason with the script's line, and exits with 2. */
static inline void rs_fail(const rs_recorder *log, const char *why) { rs_stop_(log, why, ""); }

static inline void rs_stop_at_file_(const rs_recorder *rs, const char *path) {
    const char *cause = strerror(errno);
    char text[1200];
    snprintf(text, sizeof text, "%.1100s: ", path);
    rs_stop_(rs, text, cause);
}

/* Reads a line without its ending. Returns 0 at the end of the script. */
static inline int rs_read_line_(rs_recorder *rs, FILE *script, rs_buffer_ *line) {
    enum { CHUNK = 4096 };
    rs->command = "";
    rs->script_line++;
    line->length = 0;
    do {
        if (!rs_reserve_(line, CHUNK)) rs_fail(rs, "out of memory");
        if (!fgets(line->bytes + line->length, CHUNK, script)) break;
        line->length += strlen(line->bytes + line->length);
    } while (line->length == 0 || line->bytes[line->length - 1] != '\n');
    if (ferror(script)) rs_stop_(rs, "it cannot be read: ", strerror(errno));
    if (line->length == 0) return 0;
    line->bytes[strcspn(line->bytes, "\r\n")] = '\0';
    return 1;
}

/* Cuts the next field off the line. */
static inline char *rs_next_field_(rs_recorder *rs, char **rest, const char *name) {
    char *field = *rest;
    if (!field) rs_stop_(rs, "it lacks its ", name);
    if ((*rest = strchr(field, '\t')) != NULL) *(*rest)++ = '\0';
    return field;
}

static inline int64_t rs_integer_field_(rs_recorder *rs, char **rest, const char *name) {
    char *end, *field = rs_next_field_(rs, rest, name);
    int64_t value;
    errno = 0;
    value = strtoll(field, &end, 10);
    if (end == field || *end != '\0' || errno != 0) rs_stop_(rs, "this is not an integer: ", field);
    return value;
}

/* `opener` is the bracket that the value must begin with, or 0. */
static inline const char *rs_json_field_(rs_recorder *rs, char **rest, const char *name, char opener) {
    const char *field = rs_skip_space_(rs_next_field_(rs, rest, name)), *end = rs_skip_value_(field);
    int bare = !strchr("\"{[-0123456789", *field) && !rs_spells_(field, "true", 4) && !rs_spells_(field, "false", 5) &&
               !rs_spells_(field, "null", 4);
    if (!end || *rs_skip_space_(end) != '\0' || bare || (opener && *field != opener)) {
        rs_stop_(rs, opener == '[' ? "this is not a JSON list: " : opener ? "this is not a JSON object: " : "this is not JSON: ", field);
    }
    return field;
}

static inline void rs_drive_start_(rs_recorder *rs, const rs_driver *driver, char *rest) {
    const char *peer = rs_next_field_(rs, &rest, "peer");
    const char *players = rs_json_field_(rs, &rest, "players", '[');
    const char *meta = rs_json_field_(rs, &rest, "meta", '{');
    driver->start(driver->game, rs, peer, players, meta);
    rs->muted = 0;
    rs_begin_(rs, "header");
    rs_int(rs, "version", 1);
    rs_string(rs, "peer", peer);
    rs_json(rs, "players", players);
    rs_json(rs, "meta", meta);
    rs_array(rs, "commands");
    rs_string(rs, NULL, "show");
    if (driver->save) rs_string(rs, NULL, "save");
    if (driver->load) rs_string(rs, NULL, "load");
    if (driver->export_snapshot) rs_string(rs, NULL, "export");
    if (driver->import_snapshot) rs_string(rs, NULL, "import");
    rs_string(rs, NULL, "break");
    rs_end(rs);
    if (driver->header) driver->header(driver->game, rs);
}

static inline void rs_drive_step_(rs_recorder *rs, const rs_driver *driver, char *rest) {
    int64_t frame = rs_integer_field_(rs, &rest, "frame");
    const char *detail = rest ? rs_next_field_(rs, &rest, "detail") : "hash";
    int traces = strcmp(detail, "trace") == 0, shows = traces || strcmp(detail, "state") == 0;
    if (!shows && strcmp(detail, "hash") != 0) rs_stop_(rs, "the detail must be hash, state or trace, not ", detail);
    rs->tracing = traces;
    driver->step(driver->game, frame);
    rs->muted = 0;
    rs_pass(rs, frame);
    driver->hash(driver->game, rs);
    if (shows) driver->state(driver->game, rs);
}

static inline void rs_drive_slot_(rs_recorder *rs, void (*callback)(void *, int), void *game, char *rest) {
    int64_t slot = rs_integer_field_(rs, &rest, "slot");
    if (!callback) rs_fail(rs, "the game has no callback for it");
    if (slot < 0 || slot >= RS_SLOTS_) rs_fail(rs, "slots run from 0 to 255");
    callback(game, (int)slot);
}

static inline void rs_drive_file_(rs_recorder *rs, void (*callback)(void *, FILE *), void *game, char *rest, int writing) {
    const char *path = rs_next_field_(rs, &rest, "file");
    FILE *file;
    if (!callback) rs_fail(rs, "the game has no callback for it");
    if ((file = rs_open_file_(path, writing)) == NULL) rs_stop_at_file_(rs, path);
    callback(game, file);
    if (ferror(file) || fclose(file) != 0) rs_stop_at_file_(rs, path);
}

/* Carries out any command but start. It leaves the command's record, if it has one, open. */
static inline void rs_drive_command_(rs_recorder *rs, const rs_driver *driver, const char *command, char *rest) {
    if (strcmp(command, "input") == 0) {
        const char *player = rs_next_field_(rs, &rest, "player");
        driver->input(driver->game, player, rs_json_field_(rs, &rest, "value", 0));
    } else if (strcmp(command, "step") == 0) {
        rs_drive_step_(rs, driver, rest);
    } else if (strcmp(command, "show") == 0) {
        rs->muted = 0;
        rs_restore(rs, rs_integer_field_(rs, &rest, "frame"));
        driver->state(driver->game, rs);
    } else if (strcmp(command, "save") == 0 || strcmp(command, "load") == 0) {
        rs_drive_slot_(rs, *command == 's' ? driver->save : driver->load, driver->game, rest);
    } else if (strcmp(command, "export") == 0) {
        rs_drive_file_(rs, driver->export_snapshot, driver->game, rest, 1);
    } else if (strcmp(command, "import") == 0) {
        rs_drive_file_(rs, driver->import_snapshot, driver->game, rest, 0);
    } else if (strcmp(command, "break") == 0) {
        fputs("Rollscope: stopping for the debugger. Set your breakpoints, and continue into the frame.\n", stderr);
        rs_break_();
    } else {
        rs_fail(rs, "there is no such command");
    }
}

/* Call it first in main. If ROLLSCOPE_SCRIPT is set, it carries out that script and exits: with 0, or with 2 and a
 * message. Otherwise it returns at once. */
static inline void rs_drive(const rs_driver *driver) {
    const char *script_path = getenv("ROLLSCOPE_SCRIPT"), *log_path = getenv("ROLLSCOPE_LOG");
    rs_buffer_ line = {NULL, 0, 0, 0, 0, 0};
    rs_recorder *rs;
    FILE *script;
    int started = 0;
    if (!script_path || !*script_path) return;
    if (!driver->start || !driver->input || !driver->step || !driver->hash || !driver->state) {
        rs_fail(NULL, "a driver needs the callbacks start, input, step, hash and state");
    }
    if (!log_path || !*log_path) rs_fail(NULL, "ROLLSCOPE_SCRIPT is set, but ROLLSCOPE_LOG is not");
    if ((script = rs_open_variable_("ROLLSCOPE_SCRIPT", 0)) == NULL) rs_stop_at_file_(NULL, script_path);
    if ((rs = rs_open_direct_(rs_open_variable_("ROLLSCOPE_LOG", 1))) == NULL) rs_stop_at_file_(NULL, log_path);
    while (rs_read_line_(rs, script, &line)) {
        char *rest = line.bytes + (rs->script_line == 1 && strncmp(line.bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
        if (*rest == '\0') continue;
        rs->command = rs_next_field_(rs, &rest, "command");
        if (started == (strcmp(rs->command, "start") == 0)) rs_fail(rs, "start must come first, and only once");
        rs->muted = 1;
        if (started) rs_drive_command_(rs, driver, rs->command, rest);
        else rs_drive_start_(rs, driver, rest);
        rs_write(rs);
        rs->muted = rs->tracing = 0;
        started = 1;
        if (rs->failed) rs_stop_at_file_(rs, log_path);
    }
    if (!started) rs_fail(NULL, "the script is empty");
    free(line.bytes);
    fclose(script);
    if (rs_close(rs) != 0) rs_stop_at_file_(NULL, log_path);
    exit(0);
}

#endif
