#include "scenarios/serving/copies.h"

#include "base/suggest.h"
#include "parser/hub/hub.h"
#include "scenarios/serving/paged.h"
#include "scenarios/targets.h"

#include <inttypes.h>
#include <math.h>

static bool pages(const gcost_target *target)
{
    return gcost_follows(gcost_rules_of(target), GCOST_PAGES_CACHE);
}

static bool copies_cache(const gcost_kernel *kernel, const gcost_tensor *const *caches)
{
    if (gcost_contracts(kernel->kind) || !kernel->nodes.count)
        return false;
    const gcost_tensor *out = kernel->nodes.at[0]->out[0];
    /* Of a built graph, only PyTorch's calls copy the past too. */
    return (kernel->work && kernel->work->traits & GCOST_CACHE_WRITE &&
            kernel->work != kernel->nodes.at[0]->work) ||
           caches[(out->base ? out->base : out)->id];
}

double gcost_copying_share(const gcost_service *service, gcost_arena *arena)
{
    const gcost_estimate *step = &service->steps[service->timetable.typical];
    if (pages(&service->target) && step->plan->graph->model->description)
        return 0;
    const gcost_tensor **caches = gcost_trace_caches(step->plan->graph, arena);
    const gcost_kernel_time *times = gcost_time_kernels(step, arena);
    double seconds = 0;
    for (size_t i = 0; caches && times && i < step->plan->kernels.count; i++)
        seconds += copies_cache(&step->plan->kernels.at[i], caches) ? times[i].latency_s : 0;
    return seconds / step->prediction.latency_s;
}

void gcost_note_copies(gcost_notes *notes, const gcost_model *model, const gcost_service *service,
                       double share)
{
    gcost_arena *arena = notes->arena;
    const gcost_load *load = &service->load;
    const gcost_target *target = &service->target;
    if (pages(target)) {
        gcost_add_note(notes,
                       "Some of this graph's attention was not recognised, so copies of its KV "
                       "cache still take %.0f%% of a decoding step on %s with %s, which would not "
                       "make them. The model's config.json gives a better figure.",
                       fmax(1, 100 * share), gcost_machine_name(target), target->runtime->id);
        return;
    }
    const char *engine = gcost_usual_engine(target->device->kind == GCOST_GPU);
    const char *file = model->path                          ? model->path
                       : gcost_names_hub_model(model->name) ? model->name
                                                            : NULL;
    const char *flags =
        file ? gcost_arena_printf(arena,
                                  "graphcost predict %s --runtime %s --prompt-tokens %" PRId64
                                  " --new-tokens %" PRId64 " --concurrency %" PRId64,
                                  gcost_shell_word(arena, file), engine, load->prompt_tokens,
                                  load->new_tokens, service->timetable.requests)
             : gcost_arena_printf(arena, "give the runtime %s", engine);
    gcost_add_note(notes,
                   "Copies of the KV cache take %.0f%% of a decoding step on %s with %s, at a "
                   "batch of %" PRId64 ". A serving engine avoids them: %s",
                   fmax(1, 100 * share), gcost_machine_name(target), target->runtime->id,
                   service->timetable.requests, flags);
}
