"""Writers of safetensors and GGUF files, from the formats' own descriptions. The data are holes."""

import json
import math
import struct
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

BITS = {"F32": 32, "F16": 16, "BF16": 16, "F8_E4M3": 8, "F8_E8M0": 8, "F4": 4, "BOOL": 8}
BITS |= {f"{sign}{bits}": bits for sign in "IU" for bits in (8, 16, 32, 64)}

# A dtype, a shape, and perhaps the data.
Tensors = Mapping[str, tuple[Any, ...]]


def framed(header: object) -> bytes:
    text = header if isinstance(header, bytes) else json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text


def safetensors_header(tensors: Tensors) -> tuple[dict[str, Any], int]:
    header: dict[str, Any] = {"__metadata__": {"format": "pt"}}
    end = 0
    for name, (dtype, shape, *_) in tensors.items():
        begin, end = end, end + math.prod(shape) * BITS[dtype] // 8
        header[name] = {"dtype": dtype, "shape": shape, "data_offsets": [begin, end]}
    return header, end


def write_safetensors(path: Path, tensors: Tensors) -> Path:
    header, size = safetensors_header(tensors)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        start = file.write(framed(header))
        file.truncate(start + size)
        for name, (_, _, *data) in tensors.items():
            if data:
                file.seek(start + header[name]["data_offsets"][0])
                file.write(data[0])
    return path


def write_shards(folder: Path, shards: Sequence[Tensors]) -> Path:
    """Returns the index."""
    files = {}
    for number, tensors in enumerate(shards, 1):
        name = f"model-{number:05}-of-{len(shards):05}.safetensors"
        write_safetensors(folder / name, tensors)
        files |= dict.fromkeys(tensors, name)
    index = folder / "model.safetensors.index.json"
    index.write_text(json.dumps({"metadata": {}, "weight_map": files}, indent=2))
    return index


def gguf_header(
    metadata: Mapping[str, Any],
    tensors: Sequence[tuple[str, Sequence[int], int, int]],
    order: str = "<",
) -> bytes:
    """Each tensor is its name, its shape as PyTorch has it, its ggml type and its offset."""

    def value(item: Any) -> tuple[int, bytes]:
        if isinstance(item, str):
            return 8, struct.pack(f"{order}Q", len(item.encode())) + item.encode()
        if isinstance(item, list):
            head = struct.pack(f"{order}IQ", value(item[0])[0], len(item))
            return 9, head + b"".join(value(each)[1] for each in item)
        kind, code = {bool: (7, "?"), int: (4, "I"), float: (6, "f")}[type(item)]
        return kind, struct.pack(order + code, item)

    parts = [b"GGUF", struct.pack(f"{order}IQQ", 3, len(tensors), len(metadata))]
    for key, item in metadata.items():
        kind, data = value(item)
        parts += [value(key)[1], struct.pack(f"{order}I", kind), data]
    for name, shape, kind, offset in tensors:
        layout = f"{order}I{len(shape)}QIQ"
        parts += [value(name)[1], struct.pack(layout, len(shape), *shape[::-1], kind, offset)]
    header = b"".join(parts)
    return header + bytes(-len(header) % 32)


def write_gguf(
    path: Path, metadata: Mapping[str, Any], shapes: Mapping[str, Sequence[int]], order: str = "<"
) -> Path:
    """In float32."""
    tensors, end = [], 0
    for name, shape in shapes.items():
        tensors.append((name, shape, 0, end))
        end += -(-4 * math.prod(shape) // 32) * 32
    with path.open("wb") as file:
        file.truncate(file.write(gguf_header(metadata, tensors, order)) + end)
    return path


# A layer of 256 inputs and 96 outputs in groups of 64, as each quantizer's own code shapes it.
def gptq(bits: int) -> Tensors:
    return {
        "qweight": ("I32", [256 * bits // 32, 96]),
        "qzeros": ("I32", [4, 96 * bits // 32]),
        "scales": ("F16", [4, 96]),
        "g_idx": ("I32", [256]),
    }


def pack_quantized(bits: int) -> Tensors:
    return {
        "weight_packed": ("I32", [96, 256 * bits // 32]),
        "weight_scale": ("BF16", [96, 4]),
        "weight_shape": ("I64", [2], struct.pack("<2q", 96, 256)),
    }


LAYOUTS: dict[str, Tensors] = {
    **{f"int{bits} GPTQ": gptq(bits) for bits in (2, 3, 4, 8)},
    **{f"int{bits} compressed-tensors": pack_quantized(bits) for bits in (4, 8)},
    "int4 AWQ GEMM": {
        "qweight": ("I32", [256, 12]),
        "qzeros": ("I32", [4, 12]),
        "scales": ("F16", [4, 96]),
    },
    "int4 AWQ GEMV": {
        "qweight": ("I32", [96, 32]),
        "qzeros": ("I32", [96, 2]),
        "scales": ("F16", [96, 16]),
    },
    "int4 AWQ GEMV fast": {
        "qweight": ("I16", [24, 256]),
        "scaled_zeros": ("F16", [16, 96]),
        "scales": ("F16", [16, 96]),
    },
    "float8_e4m3fn in blocks": {
        "weight": ("F8_E4M3", [96, 256]),
        "weight_scale_inv": ("F32", [1, 2]),
    },
    "float8_e4m3fn static": {
        "weight": ("F8_E4M3", [96, 256]),
        "weight_scale": ("F32", [96, 1]),
        "input_scale": ("F32", [1]),
    },
    "int8 asymmetric": {
        "weight": ("I8", [96, 256]),
        "weight_scale": ("F32", [96, 1]),
        "weight_zero_point": ("I8", [96, 1]),
    },
    "int8 bitsandbytes": {
        "weight": ("I8", [96, 256]),
        "SCB": ("F32", [96]),
        "weight_format": ("U8", []),
    },
    "mxfp4 gpt-oss": {
        "down_proj_blocks": ("U8", [2, 48, 8, 16]),
        "down_proj_scales": ("U8", [2, 48, 8]),
    },
    "mxfp4 compressed-tensors": {
        "weight_packed": ("U8", [96, 128]),
        "weight_scale": ("U8", [96, 8]),
    },
    "nvfp4 compressed-tensors": {
        "weight_packed": ("U8", [96, 128]),
        "weight_scale": ("F8_E4M3", [96, 16]),
        "weight_global_scale": ("F32", [1]),
        "input_global_scale": ("F32", [1]),
    },
    "nvfp4 ModelOpt": {
        "weight": ("U8", [96, 128]),
        "weight_scale": ("F8_E4M3", [96, 16]),
        "weight_scale_2": ("F32", []),
        "input_scale": ("F32", []),
    },
    "int4 MLX": {
        "weight": ("U32", [96, 32]),
        "scales": ("F16", [96, 4]),
        "biases": ("F16", [96, 4]),
    },
}


def small_llama() -> tuple[dict[str, Any], dict[str, list[int]]]:
    """The metadata and shapes of a GGUF file that llama.cpp runs."""
    sizes = {"block_count": 2, "context_length": 64, "embedding_length": 256, "vocab_size": 96}
    sizes |= {"feed_forward_length": 320, "attention.head_count": 4, "attention.head_count_kv": 2}
    metadata = {"general.architecture": "llama", "tokenizer.ggml.model": "none"}
    metadata |= {f"llama.{key}": size for key, size in sizes.items()}
    metadata["llama.attention.layer_norm_rms_epsilon"] = 1e-5
    layer = {"attn_norm": [256], "ffn_norm": [256], "attn_q": [256, 256], "attn_k": [128, 256]}
    layer |= {"attn_v": [128, 256], "attn_output": [256, 256], "ffn_down": [256, 320]}
    layer |= {"ffn_gate": [320, 256], "ffn_up": [320, 256]}
    shapes = {"token_embd.weight": [96, 256], "output_norm.weight": [256]}
    shapes |= {f"blk.{i}.{name}.weight": shape for i in range(2) for name, shape in layer.items()}
    return metadata, shapes
