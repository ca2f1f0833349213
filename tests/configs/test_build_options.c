/* Models that are built again: folded, sharded, and as an engine runs them. */
#include "estimators/counts/summary.h"
#include "parser/builder/build.h"
#include "parser/config/config.h"
#include "scenarios/summarize.h"

#include <criterion/criterion.h>
#include <stdio.h>

static gcost_arena arena;
static GCOST_LIST(gcost_model *) open_models;

static void close_all(void)
{
    for (size_t i = 0; i < open_models.count; i++)
        gcost_model_close(open_models.at[i]);
    gcost_arena_free(&arena);
}

TestSuite(build_options, .fini = close_all);

/* Of 64 features, 8 heads, a vocabulary of 100 and 6 layers. Quotes in `keys` are single. */
static gcost_model *model_with(const char *keys)
{
    char text[1024];
    snprintf(text, sizeof text,
             "{'hidden_size': 64, 'num_attention_heads': 8, 'vocab_size': 100, 'dtype': 'float16', "
             "'intermediate_size': 96, 'num_hidden_layers': 6, %s}",
             keys);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *config = json_loads(text, 0, NULL);
    gcost_model *model = gcost_model_new("m");
    gcost_error err = {""};
    cr_assert(config && model && gcost_push(&arena, &open_models, model));
    model->format = GCOST_HUGGING_FACE;
    cr_assert_eq(gcost_build_from_config(config, NULL, model, NULL, &err), GCOST_OK, "%s",
                 err.message);
    json_decref(config);
    return model;
}

static gcost_model *again(const gcost_model *model, gcost_build_options options)
{
    gcost_model *built = NULL;
    gcost_error err = {""};
    cr_assert_eq(gcost_build_again(model, options, &built, &err), GCOST_OK, "%s", err.message);
    cr_assert(gcost_push(&arena, &open_models, built));
    return built;
}

static const gcost_summary *at(const gcost_model *model, int64_t sequence, int64_t past)
{
    gcost_named_size dims[] = {{"sequence", sequence}, {"past", past}};
    const gcost_bindings bindings = {.dims = {dims, past ? 2 : 1}};
    const gcost_summary *summary = NULL;
    gcost_error err = {""};
    cr_assert_eq(gcost_summarize_at(model, &bindings, &arena, &summary, &err), GCOST_OK, "%s",
                 err.message);
    return summary;
}

/* How often records with a trait run, and the last of them. */
static int64_t runs_with(const gcost_summary *summary, unsigned trait, const gcost_work **last)
{
    int64_t runs = 0;
    for (size_t i = 0; i < summary->graph->nodes.count; i++) {
        const gcost_node *node = summary->graph->nodes.at[i];
        for (size_t j = 0; j < node->work_count; j++) {
            if (node->work[j].traits & trait) {
                runs += node->runs.size;
                *last = &node->work[j];
            }
        }
    }
    return runs;
}

static int64_t kept_values(const gcost_summary *summary)
{
    int64_t values = 0;
    for (size_t i = 1; i < summary->graph->outputs.count; i++)
        values += gcost_elements(summary->graph->outputs.at[i]).size;
    return values;
}

static const char llama[] = "'model_type': 'llama', 'num_key_value_heads': 2";
static const char deepseek[] =
    "'model_type': 'deepseek_v3', 'q_lora_rank': 24, 'kv_lora_rank': 16, 'qk_rope_head_dim': 4, "
    "'qk_nope_head_dim': 8, 'v_head_dim': 12, 'n_routed_experts': 16, 'num_experts_per_tok': 2, "
    "'moe_intermediate_size': 32, 'first_k_dense_replace': 2";

Test(build_options, folding_changes_no_total)
{
    const char *const kinds[] = {
        llama, deepseek,
        "'model_type': 'gpt_oss', 'sliding_window': 8, 'num_local_experts': 8, "
        "'quantization_config': {'quant_method': 'mxfp4'}",
        "'model_type': 'qwen3_next', 'num_experts': 16"};
    const gcost_metric metrics[] = {GCOST_MACS, GCOST_FLOPS, GCOST_PARAMETERS, GCOST_WEIGHT_BYTES,
                                    GCOST_MOVED_BYTES};
    for (size_t i = 0; i < GCOST_COUNT_OF(kinds); i++) {
        const gcost_model *model = model_with(kinds[i]);
        const gcost_summary *whole = at(model, 3, 20);
        const gcost_summary *folded =
            at(again(model, (gcost_build_options){.folded = true}), 3, 20);
        for (size_t j = 0; j < GCOST_COUNT_OF(metrics); j++)
            cr_expect_eq(folded->total[metrics[j]].size, whole->total[metrics[j]].size, "%s: %s",
                         kinds[i], gcost_metric_name(metrics[j]));
        cr_expect_lt(folded->graph->nodes.count, whole->graph->nodes.count / 2);
        const gcost_stack *stack = &model->description->main;
        cr_expect_eq(kept_values(folded), kept_values(whole));
        cr_expect_eq(kept_values(whole), gcost_cache_values(stack, 23) + gcost_state_values(stack));
    }
}

Test(build_options, a_shard_has_a_copy_of_one_key_value_head)
{
    const gcost_summary *shard =
        at(again(model_with(llama), (gcost_build_options){.shards = 4}), 5, 0);
    /* Two query heads and one key-value head of 8, 24 columns of the MLP, and whole norms. */
    const int64_t layer = 64 * (16 + 8 + 8) + 16 * 64 + 3 * 64 * 24 + 2 * 64;
    cr_expect_eq(shard->total[GCOST_PARAMETERS].size, 6 * layer + 2 * 25 * 64 + 64);
    cr_expect_eq(kept_values(shard), 6 * 5 * 2 * 8);
    const gcost_work *sum = NULL;
    cr_assert_eq(runs_with(shard, GCOST_ALL_REDUCE, &sum), 1 + 2 * 6);
    cr_expect(sum->devices == 4 && sum->written.size == 5 * 64);
    cr_expect_eq(gcost_elements(shard->graph->outputs.at[0]).size, 5 * 100);
}

Test(build_options, shards_must_divide_the_heads)
{
    gcost_model *built = NULL;
    gcost_error err = {""};
    cr_expect_eq(
        gcost_build_again(model_with(llama), (gcost_build_options){.shards = 3}, &built, &err),
        GCOST_BAD_OPTION);
    cr_expect_str_eq(err.message, "the model's 8 attention heads cannot be divided among 3 GPUs");
    cr_expect_null(built);
}

Test(build_options, a_shard_is_built_again_from_the_whole)
{
    const gcost_model *model = model_with(llama);
    const gcost_model *whole =
        again(again(model, (gcost_build_options){.shards = 2}), (gcost_build_options){0});
    cr_expect_eq(at(whole, 1, 0)->total[GCOST_MACS].size, at(model, 1, 0)->total[GCOST_MACS].size);
}

Test(build_options, an_engine_scores_the_last_token_and_merges_projections)
{
    const gcost_model *model = model_with(llama);
    const gcost_summary *plain = at(model, 5, 0);
    const gcost_summary *engine = at(again(model, (gcost_build_options){.as_engine = true}), 5, 0);
    cr_expect_eq(engine->total[GCOST_MACS].size, plain->total[GCOST_MACS].size - 4 * 64 * 100);
    cr_expect_eq(engine->total[GCOST_PARAMETERS].size, plain->total[GCOST_PARAMETERS].size);
    size_t matrices = 0;
    for (size_t i = 0; i < engine->graph->model->stored.count; i++)
        matrices += engine->graph->model->stored.at[i]->shape->rank == 2;
    cr_expect_eq(matrices, 4 * 6 + 2); /* with the embedding and the head */
}

Test(build_options, an_engine_decodes_against_the_latents_which_no_shard_divides)
{
    const gcost_model *model = again(model_with(deepseek), (gcost_build_options){2, true, true});
    const gcost_summary *step = at(model, 1, 99);
    const gcost_work *work = NULL;
    cr_assert_eq(runs_with(step, GCOST_LATENT, &work), 6);
    cr_expect_eq(work->macs.size, 4 * 100 * ((16 + 4) + 16));
    cr_expect_eq(work->operands[0].values.size, 99 * (16 + 4));
    cr_expect_eq(kept_values(step), 6 * 100 * (16 + 4));
    cr_expect_eq(runs_with(at(model, 2, 99), GCOST_LATENT, &work), 0);

    /* One token reads 2 of the 16 experts, each with half of its 32 columns. */
    cr_assert_eq(runs_with(step, GCOST_GROUPED, &work), 2 * 4);
    cr_expect(work->matmul.experts == 16 && work->matmul.top_k == 2);
    cr_expect_eq(work->weights.size, 2 * 16 * 64);
}

Test(build_options, training_keeps_no_cache)
{
    const gcost_model *model = model_with(deepseek);
    const gcost_summary *uncached = at(again(model, (gcost_build_options){.uncached = true}), 5, 0);
    cr_expect_eq(uncached->graph->outputs.count, 1);
    cr_expect_eq(uncached->total[GCOST_MACS].size, at(model, 5, 0)->total[GCOST_MACS].size);
}
