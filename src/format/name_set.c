#include "format/name_set.h"

#include "base/utf8.h"
#include "number/print.h"
#include "number/run.h"

/* What a name costs by the time that its tensors are listed. The first ones are free, so that a
 * small max_tensor limits only values. */
enum { NAME_WEIGHT = 1024, FREE_NAMES = 4096 };

/* Of an AA tree. Node 0 stands for none, and has the level 0. */
typedef struct name_node {
    span name;
    uint64_t head; /* its first bytes, which settle most comparisons with no look at the input */
    uint32_t left, right, level;
} name_node;

int compare_by_name(const void *left, const void *right) {
    const span *a = left;
    const span *b = right;
    size_t shared = (size_t)least(a->size, b->size);
    int order = shared ? memcmp(a->data, b->data, shared) : 0;
    return order ? order : (a->size > b->size) - (a->size < b->size);
}

static name_node node_of(span name) {
    uint64_t head = 0;
    for (size_t i = 0; i < sizeof head; i++) {
        head = head << 8 | (i < name.size ? name.data[i] : 0);
    }
    return (name_node){name, head, .level = 1};
}

static int compare_nodes(const name_node *a, const name_node *b) {
    return a->head != b->head ? (a->head < b->head ? -1 : 1) : compare_by_name(&a->name, &b->name);
}

static uint32_t balance(name_node *nodes, uint32_t top) {
    uint32_t left = nodes[top].left;
    if (nodes[left].level == nodes[top].level) {
        nodes[top].left = nodes[left].right;
        nodes[left].right = top;
        top = left;
    }
    uint32_t right = nodes[top].right;
    if (nodes[nodes[right].right].level == nodes[top].level) {
        nodes[top].right = nodes[right].left;
        nodes[right].left = top;
        nodes[right].level++;
        top = right;
    }
    return top;
}

static uint32_t insert(name_node *nodes, uint32_t top, uint32_t added) {
    if (top == 0) {
        return added;
    }
    bool goes_left = compare_nodes(&nodes[added], &nodes[top]) < 0;
    uint32_t *side = goes_left ? &nodes[top].left : &nodes[top].right;
    *side = insert(nodes, *side, added);
    return balance(nodes, top);
}

static bool check_new(context *cx, span name, size_t count) {
    if (!utf8_is_valid(name)) {
        return reject(cx, TENCONV_MALFORMED, name.data, "the name %s is not UTF-8",
                      quote(name).text);
    }
    if (count < FREE_NAMES ||
        has_tensor_room(cx, count < UINT32_MAX - 1 ? count * NAME_WEIGHT : UINT64_MAX)) {
        return true;
    }
    fault_add(cx, ". There are more than %zu different names, and each counts as %d bytes", count,
              NAME_WEIGHT);
    return false;
}

size_t name_set_enter(context *cx, name_set *names, span name) {
    const name_node *nodes = VECTOR_ITEMS(names->nodes, name_node);
    name_node sought = node_of(name);
    for (uint32_t at = names->root; at;) {
        int order = compare_nodes(&sought, &nodes[at]);
        if (order == 0) {
            return at - 1;
        }
        at = order < 0 ? nodes[at].left : nodes[at].right;
    }
    if (!names->root && !vector_add(cx, &names->nodes, &(name_node){0}, sizeof(name_node))) {
        return SIZE_MAX;
    }
    size_t count = VECTOR_COUNT(names->nodes, name_node) - 1;
    if (!check_new(cx, name, count) || !vector_add(cx, &names->nodes, &sought, sizeof sought)) {
        return SIZE_MAX;
    }
    names->root = insert(VECTOR_ITEMS(names->nodes, name_node), names->root, (uint32_t)count + 1);
    return count;
}

static size_t *put_in_order(const name_node *nodes, uint32_t top, size_t *out) {
    for (; top; top = nodes[top].right) {
        out = put_in_order(nodes, nodes[top].left, out);
        *out++ = top - 1;
    }
    return out;
}

size_t *name_set_order(context *cx, const name_set *names) {
    size_t *order = allocate(cx, VECTOR_COUNT(names->nodes, name_node), sizeof *order);
    if (order) {
        put_in_order(VECTOR_ITEMS(names->nodes, name_node), names->root, order);
    }
    return order;
}

span name_join(context *cx, span first, span second) {
    uint8_t *joined = allocate(cx, first.size + 1 + second.size, 1);
    if (!joined) {
        return span_of("");
    }
    return span_between(joined, put_span(put_span(put_span(joined, first), span_of("/")), second));
}

span name_of_number(context *cx, uint64_t number) {
    uint8_t digits[NUMBER_TEXT_ROOM];
    uint8_t *end = number_print(NUMBER_UINT64, &number, NON_FINITE_BARE, digits);
    return text_copy(cx, span_between(digits, end));
}
