#include "operation/diff_partners.h"

#include "base/remedy.h"
#include "read/select.h"

/* One side's tensors, each by its position. */
typedef struct roster {
    const document *doc;
    span *labels; /* empty unless the tensor's name is arbitrary */
    name_index by_name, by_label;
    size_t *partners; /* positions in the other side; or SIZE_MAX */
} roster;

static bool has_role(const tensor *t, label_role role) {
    return t->label && t->label->role == role;
}

static bool list_roster(context *cx, const diff_side *side, roster *all) {
    all->doc = &side->read.doc;
    size_t count = document_count(all->doc);
    all->labels = allocate(cx, count, sizeof *all->labels);
    all->partners = allocate(cx, count, sizeof *all->partners);
    for (size_t i = 0; i < count && !failed(cx); i++) {
        const tensor *t = document_tensor(all->doc, i);
        all->labels[i] = has_role(t, LABEL_IDENTIFIES) ? t->label->find(t->label) : span_of("");
        all->partners[i] = SIZE_MAX;
    }
    return !failed(cx) && diff_index_names(side, &all->by_name) &&
           name_index_build(cx, &all->by_label, all->labels, count, sizeof *all->labels);
}

/* Returns whether any pair has two names. */
static bool pair_by_label(roster *a, roster *b) {
    bool is_shuffled = false;
    for (size_t i = 0; i < document_count(a->doc); i++) {
        span label = a->labels[i];
        bool is_only = label.size && name_index_find_only(&a->by_label, label) == i;
        size_t other = is_only ? name_index_find_only(&b->by_label, label) : SIZE_MAX;
        if (other != SIZE_MAX) {
            a->partners[i] = other;
            b->partners[other] = i;
            is_shuffled |=
                !span_equal(document_tensor(a->doc, i)->name, document_tensor(b->doc, other)->name);
        }
    }
    return is_shuffled;
}

static void pair_by_name(context *cx, roster *a, roster *b) {
    for (size_t i = 0; i < document_count(a->doc) && !failed(cx); i++) {
        size_t other = name_index_find(&b->by_name, document_tensor(a->doc, i)->name);
        if (other == SIZE_MAX || a->partners[i] != SIZE_MAX || b->partners[other] != SIZE_MAX) {
            continue;
        }
        if (!a->labels[i].size || !b->labels[other].size ||
            span_equal(a->labels[i], b->labels[other])) {
            a->partners[i] = other;
            b->partners[other] = i;
        }
    }
}

static bool pair_sets(context *cx, const diff_side *sides, vector *pairs) {
    roster a;
    roster b;
    if (!list_roster(cx, &sides[0], &a) || !list_roster(cx, &sides[1], &b)) {
        return false;
    }
    bool is_shuffled = pair_by_label(&a, &b);
    pair_by_name(cx, &a, &b);
    for (size_t i = 0; i < document_count(a.doc) && !failed(cx); i++) {
        /* The two lists of names then differ, and the pairs by label have allowed for that. */
        if (!is_shuffled || a.partners[i] == SIZE_MAX ||
            !has_role(document_tensor(a.doc, i), LABEL_SOURCE)) {
            vector_add(cx, pairs, &(partners){{i, a.partners[i]}}, sizeof(partners));
        }
    }
    for (size_t i = 0; i < document_count(b.doc) && !failed(cx); i++) {
        if (b.partners[i] == SIZE_MAX) {
            vector_add(cx, pairs, &(partners){{SIZE_MAX, i}}, sizeof(partners));
        }
    }
    return !failed(cx);
}

static bool refuse_several(context *cx, const diff_side *set) {
    const document *doc = &set->read.doc;
    SIDE_SCOPE(set);
    report(cx, TENCONV_AMBIGUOUS_TENSOR, NULL,
           "%s holds %zu tensors, but the other side is a single one: choose "
           "with " MENTIONED("%s_tensor=NAME") ". The names are %s",
           set->role, document_count(doc), set->role, document_listed_names(doc).text);
    remedy_choose_tensor(cx, doc);
    return false;
}

bool diff_find_partners(context *cx, const diff_side *sides, vector *pairs) {
    const document *docs[] = {&sides[0].read.doc, &sides[1].read.doc};
    for (size_t i = 0; i < 2; i++) {
        bool is_single = !docs[i]->is_set && document_count(docs[i]) == 1;
        if (is_single && document_count(docs[!i]) > 1) {
            return refuse_several(cx, &sides[!i]);
        }
        if (is_single && document_count(docs[!i]) == 1) {
            return vector_add(cx, pairs, &(partners){{0, 0}}, sizeof(partners));
        }
    }
    return pair_sets(cx, sides, pairs);
}
