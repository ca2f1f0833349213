/* Runs TorchScript with the graph optimizer off, so that each operator is dispatched as eager
 * PyTorch dispatches it. One file, since libtorch's headers take long to compile. */
#include "runner/libtorch/engine.h"

#include <ATen/Parallel.h>
#include <ATen/autocast_mode.h>
#include <ATen/record_function.h>
#include <caffe2/serialize/in_memory_adapter.h>
#include <torch/csrc/api/include/torch/version.h>
#include <torch/csrc/jit/python/update_graph_executor_opt.h>
#include <torch/csrc/jit/runtime/operator.h>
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

/* A file that names these is refused before it gets here. Without them, code that reaches them in
 * some other way does not compile. */
void remove_file_operators()
{
    for (const char *name : {"aten::save", "aten::from_file"}) {
        const auto overloads = jit::getAllOperatorsFor(c10::Symbol::fromQualString(name));
        for (const auto &overload : overloads)
            jit::deregisterOperator(overload->schema());
    }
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

struct TensorEdit {
    std::function<at::Tensor(const at::Tensor &)> apply;
    bool unpacks = false; /* it is also given the weights that quantized layers keep packed */
};

c10::IValue edit_value(const c10::IValue &value, const TensorEdit &edit, bool &changed);

/* Packed weights can be reached only as the state that is saved of them. */
c10::IValue edit_packed(const c10::IValue &value, const TensorEdit &edit, bool &changed)
{
    const auto type = value.toObjectRef().type();
    if (!edit.unpacks || !type->hasMethod("__getstate__") || !type->hasMethod("__setstate__"))
        return value;
    bool state_changed = false;
    const c10::IValue state =
        edit_value(type->getMethod("__getstate__")({value}), edit, state_changed);
    if (!state_changed)
        return value;
    changed = true;
    c10::IValue repacked = c10::ivalue::Object::create(c10::StrongTypePtr(nullptr, type), 1);
    type->getMethod("__setstate__")({repacked, state});
    return repacked;
}

c10::IValue edit_value(const c10::IValue &value, const TensorEdit &edit, bool &changed)
{
    if (value.isTensor() && value.toTensor().defined()) {
        const at::Tensor after = edit.apply(value.toTensor());
        changed |= !after.is_same(value.toTensor());
        return after;
    }
    if (value.isCustomClass())
        return edit_packed(value, edit, changed);
    if (value.isTuple()) {
        std::vector<c10::IValue> items;
        for (const c10::IValue &item : value.toTupleRef().elements())
            items.push_back(edit_value(item, edit, changed));
        value.toTuple()->setElements(std::move(items));
    }
    for (size_t i = 0; value.isList() && i < value.toList().size(); i++)
        value.toList().set(i, edit_value(value.toList().get(i), edit, changed));
    if (value.isGenericDict())
        for (const auto &entry : value.toGenericDict())
            entry.setValue(edit_value(entry.value(), edit, changed));
    return value;
}

c10::IValue edit_value(const c10::IValue &value, const TensorEdit &edit)
{
    bool changed = false;
    return edit_value(value, edit, changed);
}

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
            node->t_(value, edit.apply(node->t(value)));
            node->output()->setType(c10::TensorType::get());
        } else if (node->kindOf(value) == jit::AttributeKind::ival) {
            node->ival_(value, edit_value(node->ival(value), edit));
        } else if (node->kindOf(value) == jit::AttributeKind::s &&
                   (node->s(value) == "meta" || node->s(value).starts_with("cuda"))) {
            node->s_(value, "cpu");
        }
    }
}

/* Visits every attribute and constant. Tensors that were one remain one. */
void edit_tensors(const jit::Module &root, const TensorEdit &edit)
{
    std::unordered_map<const c10::TensorImpl *, std::pair<at::Tensor, at::Tensor>> edited;
    const auto apply_once = [&](const at::Tensor &tensor) {
        if (tensor.is_quantized()) /* it was unpacked for this visit, and is not to be kept */
            return edit.apply(tensor);
        auto &[before, after] = edited[tensor.unsafeGetTensorImpl()];
        if (!before.defined()) {
            before = tensor;
            after = edit.apply(tensor);
        }
        return after;
    };
    const TensorEdit once = {apply_once, edit.unpacks};
    for (const jit::Module &module : root.modules()) {
        const auto object = module._ivalue();
        for (size_t i = 0; i < object->slots().size(); i++)
            object->setSlot(i, edit_value(object->getSlot(i), once));
        for (const jit::Method &method : module.get_methods())
            if (method.function().isGraphFunction())
                edit_constants(method.graph()->block(), once);
    }
}

/* Floats, or a matrix of bytes, which is quantized or packed weights. */
bool is_large_weight(const at::Tensor &tensor)
{
    const size_t small_bytes = 256;
    const bool is_bytes = tensor.element_size() == 1 && tensor.scalar_type() != at::kBool;
    return (tensor.is_floating_point() || (is_bytes && tensor.dim() > 1)) &&
           tensor.layout() == at::kStrided && tensor.is_non_overlapping_and_dense() &&
           tensor.nbytes() > small_bytes;
}

/* What else is filled in a weight-free file: small parameters, such as a router's or a norm's, and
 * matrices of 16-bit or 32-bit integers. Those are packed weights or indices. */
bool is_other_weight(const at::Tensor &tensor)
{
    const bool may_be_packed =
        tensor.scalar_type() == at::kShort || tensor.scalar_type() == at::kInt;
    return tensor.layout() == at::kStrided && tensor.is_non_overlapping_and_dense() &&
           (may_be_packed ? tensor.dim() > 1 && tensor.numel() > 1024
                          : tensor.requires_grad() && tensor.is_floating_point());
}

/* A quantized tensor may hold several elements in a byte. */
at::Tensor bytes_of(const at::Tensor &tensor)
{
    const size_t held = tensor.storage().nbytes() - tensor.storage_offset() * tensor.itemsize();
    return at::from_blob(tensor.data_ptr(), {int64_t(std::min(held, tensor.nbytes()))}, at::kByte);
}

bool is_blank(const at::Tensor &tensor)
{
    return tensor.is_meta() || !bytes_of(tensor).any().item<bool>();
}

/* As gcost_fill_weight() does: vectors are positive, the rest keep the variance, and 8-bit floats
 * are small. The result is another tensor on the same storage. */
at::Tensor randomize(const at::Tensor &tensor)
{
    if (tensor.element_size() == 1) {
        bytes_of(tensor).random_(0, 256).bitwise_and_(tensor.is_floating_point() ? 0x37 : 0xff);
        return tensor.detach();
    }
    if (!tensor.is_floating_point()) /* valid as indices too */
        return tensor.detach().random_(0, 2);
    if (tensor.dim() < 2 || !tensor.numel())
        return tensor.detach().uniform_(0.25, 0.75);
    const double bound = std::sqrt(3.0 * double(tensor.size(0)) / double(tensor.numel()));
    return tensor.detach().uniform_(-bound, bound);
}

/* Whether it has matrices, and all are blank. */
bool is_weight_free(const jit::Module &module)
{
    bool has_matrices = false, has_values = false;
    const auto inspect = [&](const at::Tensor &tensor) {
        if (!has_values && is_large_weight(tensor) && tensor.dim() > 1) {
            has_matrices = true;
            has_values = !is_blank(tensor);
        }
        return tensor;
    };
    for (const at::Tensor &parameter : module.parameters())
        inspect(parameter);
    if (!has_matrices) /* a frozen module's weights are constants, and a quantized one's packed */
        edit_tensors(module, {inspect, true});
    return has_matrices && !has_values;
}

bool supply_weights(const jit::Module &module)
{
    const bool weight_free = is_weight_free(module);
    bool supplied = false;
    const auto supply = [&](const at::Tensor &tensor) {
        const bool is_weight = is_large_weight(tensor) || is_other_weight(tensor),
                   wanted = tensor.is_meta() || (weight_free && is_weight && is_blank(tensor));
        supplied |= wanted;
        if (!wanted)
            return tensor;
        const at::Tensor real =
            tensor.is_meta() ? at::zeros_like(tensor, tensor.options().device(at::kCPU)) : tensor;
        return real.is_floating_point() || is_weight ? randomize(real) : real;
    };
    edit_tensors(module, {supply, weight_free});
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
        remove_file_operators();
        jit::Module module = load_module(*request);
        if (module.hasattr("training"))
            module.eval();
        *is_synthetic = supply_weights(module);
        const auto convert_weight = [&](const at::Tensor &tensor) {
            return tensor.dim() ? convert(*request, tensor) : tensor;
        };
        edit_tensors(module, {convert_weight});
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
