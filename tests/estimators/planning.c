#include "tests/estimators/planning.h"

#include "ops/resolver/resolve.h"

static gcost_arena arena;
static gcost_hwdb database = {.arena = &arena};
static GCOST_LIST(gcost_model *) open_models;

gcost_hwdb *test_database(void)
{
    return &database;
}

gcost_target target_of(const char *machine, const char *runtime, gcost_precision precision)
{
    gcost_error err;
    gcost_machines found = {0};
    gcost_target target;
    assert_ok(gcost_hwdb_find(&database, machine, &found, &err), err);
    assert_ok(gcost_hwdb_target(&database, found.at[0], runtime, &target, &err), err);
    target.precision = precision;
    return target;
}

const gcost_graph *graph_of(const char *lines)
{
    gcost_error err;
    gcost_graph *graph = NULL;
    gcost_model *model = model_of(lines);
    cr_assert(gcost_push(&arena, &open_models, model));
    assert_ok(gcost_resolve(model, &(gcost_bindings){0}, &arena, &graph, &err), err);
    return graph;
}

gcost_plan plan_of(const char *lines, gcost_target target)
{
    gcost_error err;
    gcost_plan plan;
    assert_ok(gcost_plan_graph(graph_of(lines), &target, &arena, &plan, &err), err);
    return plan;
}
