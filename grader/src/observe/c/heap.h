/* The part of probe.c that notes each block of the heap: where it was allocated and freed, and whether it is lost. */

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void __real_free(void *start);

enum { BLOCK_LIMIT = 8192, BLOCK_OVERHEAD = 64, SANITIZED_HEAP_LIMIT = 512 << 20 };

/* In memory of its own, where the search for pointers does not look. `probe/heap.rs` reads the same words. */
static struct block {
    char *start;
    size_t size;
    /* NULL for what the grader keeps. */
    void *allocated_at;
    /* NULL while it is in use. */
    void *freed_at;
    long is_reached;
} *blocks;

static char *stack_base;

static void drop_block(long place)
{
    blocks[place] = blocks[--mailbox.block_count];
}

static void *track(char *start, size_t size, void *site)
{
    if (start == NULL || !mailbox.tracks_memory || mailbox.block_count == BLOCK_LIMIT)
        return start;
    for (long i = mailbox.block_count - 1; i >= 0; i--)
        if (blocks[i].start <= start + size && start <= blocks[i].start + blocks[i].size)
            drop_block(i);
    blocks[mailbox.block_count++] = (struct block){start, size, site, NULL, 0};
    return start;
}

static void note_the_free(void *start, void *site)
{
    for (long i = mailbox.block_count - 1; i >= 0; i--) {
        if (blocks[i].start == start && blocks[i].freed_at == NULL) {
            blocks[i].freed_at = site;
            /* A full list cannot note that the memory is used again. */
            if (mailbox.block_count == BLOCK_LIMIT)
                drop_block(i);
            return;
        }
    }
}

/* The sanitizer limits memory by a thread, which a forked copy does not have. */
static int has_room_for(size_t size)
{
    static size_t total;
    if (__asan_init == NULL || !mailbox.tracks_memory)
        return 1;
    if (size > SANITIZED_HEAP_LIMIT || total > SANITIZED_HEAP_LIMIT)
        return 0;
    total += size + BLOCK_OVERHEAD;
    return 1;
}

void *__wrap_malloc(size_t size)
{
    void *start = has_room_for(size) ? __real_malloc(size) : NULL;
    if (start != NULL && mailbox.filler != 0)
        memset(start, (int)mailbox.filler, size);
    return track(start, size, __builtin_return_address(0));
}

void *__wrap_calloc(size_t count, size_t size)
{
    void *start = has_room_for(count * size) ? __real_calloc(count, size) : NULL;
    return track(start, count * size, __builtin_return_address(0));
}

void *__wrap_realloc(void *old, size_t size)
{
    if (!has_room_for(size))
        return NULL;
    note_the_free(old, __builtin_return_address(0));
    return track(__real_realloc(old, size), size, __builtin_return_address(0));
}

void __wrap_free(void *start)
{
    note_the_free(start, __builtin_return_address(0));
    __real_free(start);
}

static void reach_from(const char *start, const char *end)
{
    for (char *const *word = (char *const *)start; (const char *)(word + 1) <= end; word++) {
        for (struct block *block = blocks; *word != NULL && block < blocks + mailbox.block_count; block++) {
            if (!block->is_reached && *word >= block->start && *word < block->start + block->size) {
                block->is_reached = 1;
                reach_from(block->start, block->start + block->size);
            }
        }
    }
}

/* Counts the blocks that nothing points to, forgets them, and leaves the site of one in the trace. */
static long count_leaks(const char *stack_top)
{
    extern char __data_start[], _end[];
    long leaks = 0;
    for (long i = 0; i < mailbox.block_count; i++)
        blocks[i].is_reached = blocks[i].allocated_at == NULL || blocks[i].freed_at != NULL;
    for (long i = 0; i < mailbox.block_count; i++)
        if (blocks[i].allocated_at == NULL && blocks[i].freed_at == NULL)
            reach_from(blocks[i].start, blocks[i].start + blocks[i].size);
    reach_from(__data_start, _end);
    reach_from(stack_top, stack_base);
    for (long i = mailbox.block_count - 1; i >= 0; i--) {
        if (!blocks[i].is_reached) {
            leaks++;
            mailbox.trace[0] = (long)blocks[i].allocated_at - 1;
            mailbox.trace[1] = 0;
            drop_block(i);
        }
    }
    return leaks;
}
