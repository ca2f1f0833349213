/* Follows a model's calls, in every branch and function, to the stored values that decide what work
 * is done: shapes, axes, indices, masks, single numbers and operators' settings. */
#include "ops/registry.h"
#include "runner/client/sending.h"

#include <string.h>

/* What is known of a value. */
enum {
    FROM_DATA = 1, /* it depends on the elements of the model's inputs */
    STEERS = 2,    /* a shape, an index or a condition is worked out from it */
    AS_INTEGER =
        4, /* if it holds integers, they meet the data as integers: offsets, a lookup table */
    AS_WEIGHT = 8
};

typedef struct {
    gcost_stripper *s;
    unsigned char *values, *stored; /* by id */
    const gcost_op **rules;         /* by the operator's id */
} tracing;

/* ---- Settings ---- */

static bool is_word_in(const char *words, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    return false;
}

/* Classical ML and text operators keep what they learned in attributes. These of theirs give the
 * form of the work, such as a tree's branches, and none of its thresholds, weights or words. */
static const char classical_settings[] =
    "aggregate_function case_change_action cast_to class_ids class_nodeids class_treeids "
    "inputdimensions kernel_params kernel_type leaf_targetids locale map_form mode ngram_counts "
    "ngram_indexes nodes_falseleafs nodes_falsenodeids nodes_featureids "
    "nodes_missing_value_tracks_true nodes_modes nodes_nodeids nodes_treeids nodes_trueleafs "
    "nodes_truenodeids norm post_transform target_ids target_nodeids target_treeids tree_roots "
    "vectors_per_class";

/* No back end runs an operator of any other domain than these. */
static bool is_setting(const gcost_operator *op, const gcost_attribute *attribute)
{
    if (strcmp(op->domain, "ai.onnx.ml") == 0 ||
        is_word_in("TfIdfVectorizer StringNormalizer", op->name))
        return is_word_in(classical_settings, attribute->name);
    if (*op->domain && strncmp(op->domain, "com.microsoft", strlen("com.microsoft")) != 0)
        return false;
    return strcmp(op->name, "Constant") != 0 && strncmp(attribute->name, "__", 2) != 0 &&
           !(attribute->floats && attribute->count > GCOST_MAX_STORED_FLOATS);
}

static void need_setting(tracing *t, const gcost_attribute *attribute)
{
    gcost_stripper *s = t->s;
    for (size_t i = 0; attribute->strings && i < attribute->count; i++)
        gcost_need_text(s, attribute->strings[i]);
    if (attribute->ints && attribute->count)
        gcost_need_values(s, GCOST_INT64, attribute->ints, attribute->count);
    if (attribute->floats && attribute->count)
        gcost_need_values(s, GCOST_FLOAT32, attribute->floats, attribute->count);
    if (attribute->tensor)
        t->stored[attribute->tensor->id] |= STEERS;
}

/* A PyTorch operator's strings, such as an equation or a mode. */
static void need_strings(tracing *t, const gcost_value *value)
{
    if (value && value->literal && value->literal->kind == GCOST_TEXT && value->literal->text)
        gcost_need_text(t->s, value->literal->text);
}

/* ---- Data flow ---- */

static unsigned flags_of(const tracing *t, const gcost_value *value)
{
    return value ? t->values[value->id] : 0;
}

/* A list has the flags of its items, and gives them its own. Each is visited once for a flag. */
static void add_flags(tracing *t, const gcost_value *value, unsigned flags)
{
    if (!value || (t->values[value->id] & flags) == flags)
        return;
    t->values[value->id] |= flags;
    if (value->stored)
        t->stored[value->stored->id] |= flags;
    for (size_t i = 0; i < value->item_count; i++)
        add_flags(t, value->items[i], flags & ~FROM_DATA);
}

static unsigned data_in(const tracing *t, const gcost_value *value)
{
    unsigned flags = flags_of(t, value);
    for (size_t i = 0; value && i < value->item_count; i++)
        flags |=
            value->items[i] && value->items[i]->is_list ? FROM_DATA : flags_of(t, value->items[i]);
    return flags & FROM_DATA;
}

static char role_of(const tracing *t, const gcost_call *call, size_t input)
{
    const gcost_op *rules = t->rules[call->op->id];
    return gcost_reading_at(rules ? rules->roles : NULL, input);
}

/* Index `attribute_count` is the call's body. */
static const gcost_block *block_at(const gcost_call *call, size_t index)
{
    return index < call->attribute_count ? call->attributes[index].block : call->body;
}

/* The call's result that a block's output becomes. A loop's first one is its condition. */
static const gcost_value *result_for(const gcost_call *call, const gcost_block *block,
                                     size_t output)
{
    const size_t extra = call->body || block->outputs.count < call->out_count
                             ? 0
                             : block->outputs.count - call->out_count;
    return output >= extra && output - extra < call->out_count ? call->out[output - extra] : NULL;
}

static void follow_data(tracing *t, const gcost_block *block);

static void follow_data_into(tracing *t, const gcost_call *call, const gcost_block *block)
{
    for (size_t i = 0; i < block->inputs.count; i++)
        add_flags(t, block->inputs.at[i],
                  !call->body ? FROM_DATA : data_in(t, i < call->in_count ? call->in[i] : NULL));
    follow_data(t, block);
    for (size_t i = 0; i < block->outputs.count; i++)
        add_flags(t, result_for(call, block, i), data_in(t, block->outputs.at[i]));
}

static void follow_data(tracing *t, const gcost_block *block)
{
    for (size_t c = 0; c < block->calls.count; c++) {
        const gcost_call *call = block->calls.at[c];
        unsigned flags = 0;
        for (size_t i = 0; i <= call->attribute_count; i++)
            if (block_at(call, i))
                follow_data_into(t, call, block_at(call, i));
        for (size_t i = 0; !call->body && i < call->in_count; i++)
            flags |= strchr("st", role_of(t, call, i)) ? 0 : data_in(t, call->in[i]);
        for (size_t i = 0; i < call->out_count; i++)
            add_flags(t, call->out[i], flags);
    }
}

static bool makes_floats(const gcost_call *call)
{
    for (size_t i = 0; strcmp(call->op->name, "Cast") == 0 && i < call->attribute_count; i++)
        if (strcmp(call->attributes[i].name, "to") == 0 && call->attributes[i].count == 1 &&
            call->attributes[i].ints)
            return gcost_dtype_is_float(gcost_dtype_from_onnx(call->attributes[i].ints[0]));
    return strcmp(call->op->name, "DequantizeLinear") == 0;
}

/* What depends on the data hands back no need: a router's weights choose experts, and stay. */
static unsigned handed_back(const tracing *t, const gcost_value *result)
{
    const unsigned flags = flags_of(t, result);
    return flags & FROM_DATA ? AS_INTEGER : flags & (STEERS | AS_INTEGER);
}

static void follow_needs(tracing *t, const gcost_block *block);

static void follow_needs_into(tracing *t, const gcost_call *call, const gcost_block *block)
{
    for (size_t i = 0; i < block->outputs.count; i++) {
        const gcost_value *result = result_for(call, block, i);
        add_flags(t, block->outputs.at[i], result ? handed_back(t, result) : STEERS);
    }
    follow_needs(t, block);
    for (size_t i = 0; i < call->in_count && i < block->inputs.count; i++)
        add_flags(t, call->in[i], flags_of(t, block->inputs.at[i]) & ~FROM_DATA);
}

static void follow_operands(tracing *t, const gcost_call *call)
{
    const bool only_tells = is_word_in("RaiseException Print warn format", call->op->name);
    unsigned wanted = 0;
    for (size_t i = 0; i < call->out_count; i++)
        wanted |= handed_back(t, call->out[i]);
    if (makes_floats(call))
        wanted &= ~AS_INTEGER;
    for (size_t i = 0; i < call->in_count; i++) {
        const char role = role_of(t, call, i);
        if (role == 'c')
            add_flags(t, call->in[i], STEERS);
        else if (role == 'w')
            add_flags(t, call->in[i], (wanted & STEERS) | AS_WEIGHT);
        else if (!strchr("st", role))
            add_flags(t, call->in[i], wanted);
        if (!only_tells)
            need_strings(t, call->in[i]);
    }
    for (size_t i = 0; i < call->attribute_count; i++)
        if (is_setting(call->op, &call->attributes[i]))
            need_setting(t, &call->attributes[i]);
}

static void follow_needs(tracing *t, const gcost_block *block)
{
    for (size_t c = block->calls.count; c-- > 0;) {
        const gcost_call *call = block->calls.at[c];
        for (size_t i = 0; i <= call->attribute_count; i++)
            if (block_at(call, i))
                follow_needs_into(t, call, block_at(call, i));
        if (!call->body)
            follow_operands(t, call);
    }
}

/* A single number may be an exponent, a scale or one of the constants by which a runtime knows a
 * GELU. A large tensor of 32-bit integers is more often packed weights than indices. */
static bool is_needed(const gcost_stored *stored, unsigned flags)
{
    const gcost_dtype dtype = stored->dtype;
    if (dtype == GCOST_STRING)
        return false;
    if (gcost_dim_is(gcost_shape_elements(stored->shape), 1) &&
        stored->kind != GCOST_STORED_PARAMETER && !(flags & AS_WEIGHT && stored->shape->rank))
        return true;
    if (dtype == GCOST_INT64 || dtype == GCOST_BOOL)
        return flags & (STEERS | AS_INTEGER);
    const bool is_wide = gcost_dtype_is_integer(dtype) && gcost_dtype_bits(dtype) >= 32;
    return stored->values && flags & (is_wide ? STEERS | AS_INTEGER : STEERS);
}

void gcost_find_needs(gcost_stripper *s, const gcost_model *model)
{
    tracing t = {s, gcost_new_array(&s->arena, unsigned char, model->value_count + 1),
                 gcost_new_array(&s->arena, unsigned char, model->stored.count + 1),
                 gcost_new_array(&s->arena, const gcost_op *, model->operators.count + 1)};
    if (!t.values || !t.stored || !t.rules)
        return;
    for (size_t i = 0; i < model->operators.count; i++)
        t.rules[model->operators.at[i]->id] = gcost_find_op(model->operators.at[i], &(bool){0});
    for (size_t i = 0; i < model->main.inputs.count; i++)
        add_flags(&t, model->main.inputs.at[i], FROM_DATA);
    follow_data(&t, &model->main);
    follow_needs(&t, &model->main);
    for (size_t i = 0; i < model->stored.count; i++) {
        const gcost_stored *stored = model->stored.at[i];
        if (is_needed(stored, t.stored[stored->id]))
            gcost_need_stored(s, stored);
    }
}
