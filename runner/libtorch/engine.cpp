/* Runs TorchScript with the graph optimizer off, so that each operator is dispatched as eager
 * PyTorch dispatches it. One file, since libtorch's headers take long to compile. */
#include "runner/libtorch/engine.h"

#include <ATen/Parallel.h>
#include <ATen/autocast_mode.h>
#include <ATen/record_function.h>
#include <caffe2/serialize/in_memory_adapter.h>
#include <torch/csrc/api/include/torch/version.h>
#include <torch/csrc/jit/python/update_graph_executor_opt.h>
#include <torch/csrc/jit/serialization/import.h>

#include <chrono>
#include <cmath>

namespace jit = torch::jit;

struct torch_engine {
    jit::Module module;
    std::vector<c10::IValue> arguments;
    int threads, autocast_to;
};

namespace
{

std::string last_error;

template <typename Action> bool attempt(const Action &action)
{
    try {
        action();
        return true;
    } catch (const c10::Error &error) {
        last_error = error.what_without_backtrace();
    } catch (const std::exception &error) {
        last_error = error.what();
    }
    return false;
}

/* Moving a meta tensor to the CPU would leave it without storage, so a file is first loaded as it
 * is. That fails if it was saved from a GPU. */
jit::Module load_module(const torch_request &request)
{
    const auto archive = std::make_shared<caffe2::serialize::MemoryReadAdapter>(
        request.archive, request.archive_bytes);
    try {
        return jit::load(archive, std::nullopt, false);
    } catch (const c10::Error &) {
        return jit::load(archive, at::Device(at::kCPU), false);
    }
}

using TensorEdit = std::function<at::Tensor(const at::Tensor &)>;

/* A trace also names its device wherever it makes a tensor. */
void edit_constants(jit::Block *block, const TensorEdit &edit)
{
    const auto value = c10::attr::value;
    for (jit::Node *node : block->nodes()) {
        for (jit::Block *inner : node->blocks())
            edit_constants(inner, edit);
        if (node->kind() != c10::prim::Constant || !node->hasAttribute(value))
            continue;
        if (node->kindOf(value) == jit::AttributeKind::t) {
            node->t_(value, edit(node->t(value)));
            node->output()->setType(c10::TensorType::get());
        } else if (node->kindOf(value) == jit::AttributeKind::s &&
                   (node->s(value) == "meta" || node->s(value).starts_with("cuda"))) {
            node->s_(value, "cpu");
        }
    }
}

c10::IValue edit_value(const c10::IValue &value, const TensorEdit &edit)
{
    if (value.isTensor() && value.toTensor().defined())
        return edit(value.toTensor());
    for (size_t i = 0; value.isList() && i < value.toList().size(); i++)
        value.toList().set(i, edit_value(value.toList().get(i), edit));
    return value;
}

/* Visits every attribute and constant. Tensors that were one remain one. */
void edit_tensors(const jit::Module &root, const TensorEdit &edit)
{
    std::unordered_map<const c10::TensorImpl *, std::pair<at::Tensor, at::Tensor>> edited;
    const TensorEdit once = [&](const at::Tensor &tensor) {
        auto &[before, after] = edited[tensor.unsafeGetTensorImpl()];
        if (!before.defined()) {
            before = tensor;
            after = edit(tensor);
        }
        return after;
    };
    for (const jit::Module &module : root.modules()) {
        const auto object = module._ivalue();
        for (size_t i = 0; i < object->slots().size(); i++)
            object->setSlot(i, edit_value(object->getSlot(i), once));
        for (const jit::Method &method : module.get_methods())
            if (method.function().isGraphFunction())
                edit_constants(method.graph()->block(), once);
    }
}

bool is_large_float(const at::Tensor &tensor)
{
    const size_t small_bytes = 256;
    return tensor.is_floating_point() && tensor.layout() == at::kStrided &&
           tensor.element_size() > 1 && tensor.is_non_overlapping_and_dense() &&
           tensor.nbytes() > small_bytes;
}

bool is_blank(const at::Tensor &tensor)
{
    return tensor.is_meta() || !tensor.any().item<bool>();
}

/* As gcost_fill_weight() does: vectors are positive, and the rest keep the variance. */
at::Tensor randomize(const at::Tensor &tensor)
{
    if (tensor.dim() < 2 || !tensor.numel())
        return tensor.detach().uniform_(0.25, 0.75);
    const double bound = std::sqrt(3.0 * double(tensor.size(0)) / double(tensor.numel()));
    return tensor.detach().uniform_(-bound, bound);
}

bool supply_weights(const jit::Module &module)
{
    bool has_matrices = false, has_values = false;
    const auto inspect = [&](const at::Tensor &tensor) {
        if (!has_values && is_large_float(tensor) && tensor.dim() > 1) {
            has_matrices = true;
            has_values = !is_blank(tensor);
        }
        return tensor;
    };
    for (const at::Tensor &parameter : module.parameters())
        inspect(parameter);
    if (!has_matrices) /* a frozen module's weights are constants */
        edit_tensors(module, inspect);

    bool supplied = false;
    edit_tensors(module, [&](const at::Tensor &tensor) {
        const bool wanted = tensor.is_meta() || (has_matrices && !has_values &&
                                                 is_large_float(tensor) && is_blank(tensor));
        supplied |= wanted;
        if (!wanted)
            return tensor;
        const at::Tensor real =
            tensor.is_meta() ? at::zeros_like(tensor, tensor.options().device(at::kCPU)) : tensor;
        return real.is_floating_point() ? randomize(real) : real;
    });
    return supplied;
}

at::Tensor convert(const torch_request &request, at::Tensor tensor)
{
    if (request.cast_to != TORCH_AS_STORED && tensor.is_floating_point())
        tensor = tensor.to(at::ScalarType(request.cast_to));
    return request.channels_last && tensor.dim() == 4
               ? tensor.contiguous(at::MemoryFormat::ChannelsLast)
               : tensor;
}

using Inputs = std::vector<std::pair<std::string, at::Tensor>>;

/* The next part of the names that continue `name`, in order. */
std::vector<std::string> parts_of(const Inputs &inputs, const std::string &name, bool are_leaves)
{
    std::vector<std::string> parts;
    for (const auto &input : inputs) {
        if (!input.first.starts_with(name + "."))
            continue;
        const std::string rest = input.first.substr(name.size() + 1),
                          part = are_leaves ? rest : rest.substr(0, rest.find('.'));
        if (parts.empty() || parts.back() != part)
            parts.push_back(part);
    }
    return parts;
}

/* Rebuilds an argument from the graph's flat inputs. None if there are none for it. */
c10::IValue argument_of(const Inputs &inputs, const std::string &name, const c10::TypePtr &type)
{
    if (const auto optional = type->cast<c10::OptionalType>())
        return argument_of(inputs, name, optional->getElementType());
    for (const auto &[input_name, tensor] : inputs)
        if (input_name == name)
            return type->kind() == c10::TypeKind::TensorType ? c10::IValue(tensor)
                                                             : c10::IValue(tensor.item());
    const auto inner = type->containedTypes();
    const auto parts = parts_of(inputs, name,
                                !inner.empty() && type->kind() == c10::TypeKind::DictType &&
                                    inner.back()->containedTypes().empty());
    if (parts.empty() || inner.empty())
        return {};
    const auto item = [&](size_t i) {
        const size_t place = type->kind() == c10::TypeKind::TupleType ? i : inner.size() - 1;
        return argument_of(inputs, name + "." + parts[i], inner.at(place));
    };
    if (type->kind() == c10::TypeKind::DictType) {
        c10::impl::GenericDict dict(inner[0], inner[1]);
        for (size_t i = 0; i < parts.size(); i++)
            dict.insert(inner[0]->kind() == c10::TypeKind::IntType
                            ? c10::IValue(int64_t(std::stoll(parts[i])))
                            : c10::IValue(parts[i]),
                        item(i));
        return dict;
    }
    c10::impl::GenericList list(inner.back());
    for (size_t i = 0; i < parts.size(); i++)
        list.push_back(item(i));
    const auto tuple = type->cast<c10::TupleType>();
    return tuple ? c10::IValue(c10::ivalue::Tuple::createNamed(list.vec(), tuple))
                 : c10::IValue(list);
}

std::vector<c10::IValue> make_arguments(const jit::Module &module, const torch_request &request)
{
    Inputs inputs;
    for (const torch_input &input : c10::ArrayRef(request.inputs, request.input_count)) {
        const at::Tensor borrowed = at::from_blob(input.data, {input.sizes, input.rank},
                                                  at::dtype(at::ScalarType(input.scalar_type)));
        inputs.emplace_back(input.name, convert(request, borrowed.clone()));
    }
    const auto &parameters = module.get_method("forward").function().getSchema().arguments();
    std::vector<c10::IValue> arguments;
    for (const c10::Argument &parameter : c10::ArrayRef(parameters).slice(1)) {
        const c10::IValue given = argument_of(inputs, parameter.name(), parameter.type());
        arguments.push_back(given.isNone() ? parameter.default_value().value_or(given) : given);
    }
    return arguments;
}

/* libtorch's callbacks are plain functions, so what they share is global. */
struct {
    torch_observer observer;
    void *context;
    int depth;
    std::chrono::steady_clock::time_point start;
} observing;

std::unique_ptr<at::ObserverContext> on_enter(const at::RecordFunction &)
{
    if (observing.depth++ == 0)
        observing.start = std::chrono::steady_clock::now();
    return nullptr;
}

void on_leave(const at::RecordFunction &function, at::ObserverContext *)
{
    if (--observing.depth > 0)
        return;
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - observing.start;
    observing.observer(observing.context, function.name(), taken.count());
}

} // namespace

const char *torch_version(void)
{
    return TORCH_VERSION;
}

const char *torch_last_error(void)
{
    return last_error.c_str();
}

torch_engine *torch_load(const torch_request *request, bool *is_synthetic)
{
    torch_engine *engine = nullptr;
    attempt([&] {
        const at::NoGradGuard no_grad;
        at::set_num_threads(request->threads);
        jit::Module module = load_module(*request);
        if (module.hasattr("training"))
            module.eval();
        *is_synthetic = supply_weights(module);
        edit_tensors(module, [&](const at::Tensor &tensor) {
            return tensor.dim() ? convert(*request, tensor) : tensor;
        });
        engine = new torch_engine{module, make_arguments(module, *request), request->threads,
                                  request->autocast_to};
    });
    return engine;
}

bool torch_run(torch_engine *engine)
{
    return attempt([&] {
        const at::NoGradGuard no_grad;
        jit::setGraphExecutorOptimize(false);
        if (at::get_num_threads() != engine->threads)
            at::set_num_threads(engine->threads);
        at::autocast::set_autocast_enabled(at::kCPU, engine->autocast_to != TORCH_AS_STORED);
        if (engine->autocast_to != TORCH_AS_STORED)
            at::autocast::set_autocast_dtype(at::kCPU, at::ScalarType(engine->autocast_to));
        engine->module.forward(engine->arguments);
        at::autocast::clear_cache();
    });
}

bool torch_run_observed(torch_engine *engine, torch_observer observer, void *context)
{
    observing = {observer, context, 0, {}};
    const at::CallbackHandle handle = at::addThreadLocalCallback(
        at::RecordFunctionCallback(on_enter, on_leave).scopes({at::RecordScope::FUNCTION}));
    const bool ran = torch_run(engine);
    at::removeCallback(handle);
    return ran;
}

void torch_unload(torch_engine *engine)
{
    delete engine;
}
