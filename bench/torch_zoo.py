"""One small model of each family in torchvision, timm, transformers, diffusers and torchaudio."""

import inspect
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch
from torch.utils._pytree import tree_leaves

Example = tuple[torch.nn.Module, tuple[Any, ...]]
Families = Iterator[tuple[str, Callable[[], Example]]]

MAX_PARAMETERS = 130_000_000


class ByKeyword(torch.nn.Module):
    """Takes by position what a model takes by keyword, and returns its tensors alone."""

    def __init__(self, model: torch.nn.Module, names: list[str], **settings: Any) -> None:
        super().__init__()
        self.model, self.names, self.settings = model, names, settings

    def forward(self, *inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        outputs = self.model(**dict(zip(self.names, inputs, strict=True)), **self.settings)
        return tuple(t for t in tree_leaves(outputs) if isinstance(t, torch.Tensor))


def by_keyword(model: torch.nn.Module, inputs: dict[str, torch.Tensor], **settings: Any) -> Example:
    return ByKeyword(model, list(inputs), **settings), tuple(inputs.values())


def if_small(build: Callable[[], torch.nn.Module]) -> torch.nn.Module:
    with torch.device("meta"):
        count = sum(p.numel() for p in build().parameters())
    if count > MAX_PARAMETERS:
        raise MemoryError(f"{count} parameters")
    return build()


def torchvision_families() -> Families:
    import torchvision

    def example(name: str, shape: tuple[int, ...], **settings: Any) -> Example:
        model = torchvision.models.get_model(name, **settings)
        if name.startswith("raft"):
            return ByKeyword(model, ["image1", "image2"], num_flow_updates=2), (
                torch.rand(shape),
                torch.rand(shape),
            )
        if "rcnn" in name or re.match("ssd|fcos|retinanet", name):
            return by_keyword(model, {"images": torch.rand(shape)})
        return model, (torch.rand(shape),)

    for name in [
        "alexnet",
        "convnext_tiny",
        "densenet121",
        "efficientnet_v2_s",
        "googlenet",
        "maxvit_t",
        "mnasnet0_5",
        "mobilenet_v2",
        "regnet_y_400mf",
        "shufflenet_v2_x0_5",
        "squeezenet1_1",
        "swin_v2_t",
        "vit_b_32",
        "raft_small",
    ]:
        yield name, partial(example, name, (1, 3, 224, 224))
    for name in ("fcn_resnet50", "lraspp_mobilenet_v3_large", "deeplabv3_resnet50"):
        yield name, partial(example, name, (1, 3, 65, 65), weights_backbone=None)
    for name in ("r2plus1d_18", "mc3_18", "swin3d_t"):
        yield name, partial(example, name, (1, 3, 4, 56, 56))
    yield (
        "ssdlite",
        partial(example, "ssdlite320_mobilenet_v3_large", (1, 3, 64, 64), weights_backbone=None),
    )
    small = {"weights_backbone": None, "min_size": 64, "max_size": 64, "num_classes": 3}
    for name in ("fcos", "retinanet", "fasterrcnn", "maskrcnn", "keypointrcnn"):
        few = {"rpn_post_nms_top_n_test": 4} if "rcnn" in name else {}
        yield name, partial(example, f"{name}_resnet50_fpn", (1, 3, 64, 64), **small, **few)


def timm_families() -> Families:
    import timm

    def example(name: str) -> Example:
        model: Any = if_small(partial(timm.create_model, name))
        return model, (torch.rand(1, *model.pretrained_cfg["input_size"]),)

    sizes = [
        "test",
        "atto",
        "femto",
        "pico",
        "nano",
        "xxs",
        "xxt",
        "tiny",
        "_ti",
        "_t$",
        "xs",
        "b0",
        "0_?5",
        "small",
        "_s",
        "18",
        "26",
        "base",
    ]

    def size(name: str) -> int:
        return next((i for i, word in enumerate(sizes) if re.search(word, name)), len(sizes))

    for module in timm.list_modules():
        if names := timm.list_models(module=module):
            yield module, partial(example, min(names, key=size))


# What a configuration's sizes are cut to, by the pattern of their names.
SHRUNK = {
    r"(num_|n_)?(hidden_|encoder_|decoder_)?layers?|depth|num_blocks": 2,
    r"(num_|n_)?(encoder_|decoder_)?(attention_)?heads?": 4,
    r"num_key_value_heads|num_experts_per_tok|moe_topk|top_k_experts": 2,
    r"hidden_size|d_model|n_embd|dim|emb_dim|embed_dim|hidden_dim|projection_dim": 64,
    r"head_dim|d_kv": 16,
    r".*(intermediate_size|ffn_dim|ffn_hidden_size)(_mlp)?|d_ff|d_inner|n_inner": 96,
    r"num_(local_)?experts|n_routed_experts|moe_num_experts": 8,
    r"n_group|topk_group|first_k_dense_replace": 1,
    r"vocab_size": 512,
}


def shrink(config: Any) -> None:
    import transformers

    for key, value in list(vars(config).items()):
        size = next((n for pattern, n in SHRUNK.items() if re.fullmatch(pattern, key)), None)
        if isinstance(value, transformers.PreTrainedConfig):
            shrink(value)
        elif type(value) is int and size:
            setattr(config, key, min(value, size))
        elif type(value) is int and re.fullmatch(r"(pad|bos|eos|decoder_start)_token_id", key):
            setattr(config, key, min(value, 2))
        elif key == "depths" and isinstance(value, list | tuple):
            setattr(config, key, [min(depth, 2) for depth in value])
        elif key.endswith("layer_types") and value:
            setattr(config, key, [value[0], value[-1]])


def transformers_inputs(model: Any) -> dict[str, torch.Tensor]:
    config, takes = model.config, inspect.signature(model.forward).parameters
    vision = getattr(config, "vision_config", None) or config
    side: Any = getattr(vision, "image_size", None) or 128
    image = (getattr(vision, "num_channels", 3), *((side, side) if isinstance(side, int) else side))
    frames = [config.num_frames] if hasattr(config, "num_frames") else []
    mels = getattr(config, "num_mel_bins", 80)
    made = {
        "input_ids": lambda: torch.randint(3, 30, (2, 12)),
        "decoder_input_ids": lambda: torch.randint(3, 30, (2, 5)),
        "pixel_values": lambda: torch.rand(2, *frames, *image),
        "input_values": lambda: (
            torch.rand(2, 1, 4000) if hasattr(config, "codebook_size") else torch.rand(2, 4000)
        ),
        "input_features": lambda: (
            torch.rand(2, mels, 2 * config.max_source_positions)
            if config.is_encoder_decoder and hasattr(config, "num_mel_bins")
            else torch.rand(2, 64, getattr(config, "feature_projection_input_dim", mels))
        ),
    }
    names = {model.main_input_name, "decoder_input_ids"}
    if hasattr(config, "projection_dim") or "siglip" in config.model_type:
        names |= {"pixel_values", "input_ids"}
    inputs = {name: make() for name, make in made.items() if name in names and name in takes}
    if "input_ids" in inputs and "attention_mask" in takes:
        inputs["attention_mask"] = torch.ones(2, 12, dtype=torch.int64)
    return inputs


def transformers_families() -> Families:
    import transformers
    import transformers.models.bart.modeling_bart  # with it, all that models have in common
    from transformers.models.auto import modeling_auto

    def example(kind: str, class_name: str) -> Example:
        config = transformers.AutoConfig.for_model(kind)
        shrink(config)
        config.use_cache = False
        model = if_small(partial(getattr(transformers, class_name), config))
        return by_keyword(model, transformers_inputs(model))

    classes = dict(modeling_auto.MODEL_MAPPING_NAMES)
    for task in [
        "MASKED_LM",
        "CAUSAL_LM",
        "SEQ_TO_SEQ_CAUSAL_LM",
        "CTC",
        "SEMANTIC_SEGMENTATION",
        "UNIVERSAL_SEGMENTATION",
        "DEPTH_ESTIMATION",
        "OBJECT_DETECTION",
    ]:
        classes |= getattr(modeling_auto, f"MODEL_FOR_{task}_MAPPING_NAMES")
    for kind, names in classes.items():
        yield kind, partial(example, kind, names if isinstance(names, str) else names[0])


def diffusers_families() -> Families:
    import diffusers

    def example(build: Any, settings: Any, inputs: Any) -> Example:
        tensors = {
            name: torch.rand(shape) if type(shape) is tuple else torch.tensor(shape)
            for name, shape in inputs.items()
        }
        return by_keyword(build(**settings), tensors)

    def blocks(down: str, up: str) -> dict[str, Any]:
        return {
            "block_out_channels": (32, 64),
            "down_block_types": (down, down),
            "up_block_types": (up, up),
        }

    image, video, step = (1, 4, 16, 16), (1, 4, 3, 16, 16), {"timestep": [1]}
    text = {"encoder_hidden_states": (1, 6, 32), **step}
    pooled = {"pooled_projections": (1, 32), **text}
    heads = {"num_attention_heads": 2, "attention_head_dim": 16, "num_layers": 2, "in_channels": 4}
    joint = {**heads, "joint_attention_dim": 32, "pooled_projection_dim": 32}
    cross = {"cross_attention_dim": 32}
    coder = blocks("DownEncoderBlock2D", "UpDecoderBlock2D")
    picture = {"sample": (1, 3, 32, 32)}
    table: dict[str, tuple[Any, Any]] = {
        "UNet2DModel": (blocks("AttnDownBlock2D", "AttnUpBlock2D"), picture | step),
        "UNet2DConditionModel": (
            blocks("CrossAttnDownBlock2D", "CrossAttnUpBlock2D") | cross,
            {"sample": image, **text},
        ),
        "UNet3DConditionModel": (
            blocks("CrossAttnDownBlock3D", "CrossAttnUpBlock3D")
            | cross
            | {"attention_head_dim": 8},
            {"sample": video, **text},
        ),
        "UNet1DModel": ({"extra_in_channels": 16}, {"sample": (1, 2, 256), **step}),
        "AutoencoderKL": (coder, picture),
        "VQModel": (coder, picture),
        "AutoencoderTiny": ({}, picture),
        "AutoencoderKLWan": ({"base_dim": 8}, {"sample": (1, 3, 5, 16, 16)}),
        "AutoencoderOobleck": (
            {
                "encoder_hidden_size": 128,
                "channel_multiples": [1, 2],
                "downsampling_ratios": [2, 4],
            },
            {"sample": (1, 2, 256)},
        ),
        "DiTTransformer2DModel": (
            heads | {"sample_size": 16},
            {"hidden_states": image, "class_labels": [1], **step},
        ),
        "PixArtTransformer2DModel": (
            heads | cross | {"sample_size": 16},
            {"hidden_states": image, **text},
        ),
        "SD3Transformer2DModel": (
            joint | {"caption_projection_dim": 32},
            {"hidden_states": image, **pooled},
        ),
        "FluxTransformer2DModel": (
            joint | {"num_single_layers": 2, "axes_dims_rope": (4, 6, 6)},
            {"hidden_states": (1, 16, 4), "img_ids": (16, 3), "txt_ids": (6, 3), **pooled},
        ),
        "WanTransformer3DModel": (
            heads | {"text_dim": 32, "ffn_dim": 64},
            {"hidden_states": video, **text},
        ),
        "CogVideoXTransformer3DModel": (
            heads | {"text_embed_dim": 32, "max_text_seq_length": 6},
            {"hidden_states": (1, 3, 4, 16, 16), **text},
        ),
        "SanaTransformer2DModel": (
            heads
            | cross
            | {"num_cross_attention_heads": 2, "cross_attention_head_dim": 16}
            | {"caption_channels": 32},
            {"hidden_states": image, **text},
        ),
    }
    for name, (settings, inputs) in table.items():
        yield name, partial(example, getattr(diffusers, name), settings, inputs)


def torchaudio_families() -> Families:
    from torchaudio import models, transforms

    def example(build: Callable[[], torch.nn.Module], *shapes: Any) -> Example:
        inputs = (torch.rand(s) if type(s) is tuple else torch.tensor(s) for s in shapes)
        return build(), tuple(inputs)

    frames, wave = ((2, 20, 16), [20, 20]), (1, 4000)
    yield "Conformer", partial(example, partial(models.Conformer, 16, 2, 32, 2, 5), *frames)
    yield "Emformer", partial(example, partial(models.Emformer, 16, 2, 32, 2, 4), *frames)
    yield "ConvTasNet", partial(example, partial(models.ConvTasNet, msk_num_stacks=1), (1, 1, 800))
    yield "DeepSpeech", partial(example, partial(models.DeepSpeech, 16, 32), (1, 1, 20, 16))
    yield "Wav2Letter", partial(example, models.Wav2Letter, (1, 1, 4000))
    yield "HDemucs", partial(example, partial(models.HDemucs, ["a", "b"], channels=8), (1, 2, 8192))
    yield "Squim", partial(example, models.squim_objective_base, wave)
    for name in ("MelSpectrogram", "MFCC", "LFCC"):
        yield name, partial(example, getattr(transforms, name), wave)
    yield "Resample", partial(example, partial(transforms.Resample, 16000, 8000), wave)
    yield "GriffinLim", partial(example, partial(transforms.GriffinLim, n_iter=2), (1, 201, 20))


LIBRARIES = {
    "torchvision": torchvision_families,
    "timm": timm_families,
    "transformers": transformers_families,
    "diffusers": diffusers_families,
    "torchaudio": torchaudio_families,
}
