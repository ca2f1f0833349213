"""MACs of live models against PyTorch's own counter, and against arithmetic."""

import pytest

import graphcost as package

torch = pytest.importorskip("torch")
torchvision = pytest.importorskip("torchvision")
transformers = pytest.importorskip("transformers")

DECODER = {
    "hidden_size": 64,
    "intermediate_size": 96,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "vocab_size": 100,
}
IDS = torch.arange(3, 27).reshape(2, 12)
PADDING = (torch.arange(12) < torch.tensor([[12], [7]])).long()


def counted(model, *args, **kwargs):
    """Half of PyTorch's FLOPs. It has no formula for the CPU's fused attention."""
    from torch.nn.attention import SDPBackend, sdpa_kernel
    from torch.utils.flop_counter import FlopCounterMode

    with sdpa_kernel(SDPBackend.MATH), FlopCounterMode(display=False) as counter:
        (model.eval() if isinstance(model, torch.nn.Module) else model)(*args, **kwargs)
    return counter.get_total_flops() // 2


def assert_agrees(model, *args, **kwargs):
    found = package.analyze(model, *args, kwargs=kwargs)
    assert found.macs == counted(model, *args, **kwargs) > 0
    assert found.parameters == sum(parameter.numel() for parameter in model.parameters())


@pytest.mark.parametrize("name", ["resnet50", "mobilenet_v3_small", "vit_b_32"])
def test_torchvision(name):
    with torch.device("meta"):
        assert_agrees(torchvision.models.get_model(name), torch.empty(1, 3, 224, 224))


@pytest.mark.parametrize("family", ["ViT", "Dinov2"])
def test_vision_transformers(family):
    config = getattr(transformers, f"{family}Config")(
        hidden_size=48, num_hidden_layers=2, num_attention_heads=4, image_size=32, patch_size=8
    )
    assert_agrees(transformers.AutoModel.from_config(config), pixel_values=torch.ones(2, 3, 32, 32))


def decoder(family="Llama", **settings):
    config = getattr(transformers, f"{family}Config")(**DECODER | settings)
    return transformers.AutoModelForCausalLM.from_config(config)


@pytest.mark.parametrize("attention", ["sdpa", "eager"])
def test_a_decoder_with_padding(attention):
    assert_agrees(decoder(attn_implementation=attention), input_ids=IDS, attention_mask=PADDING)


def test_a_step_with_a_cache_leaves_the_cache_alone():
    model = decoder().eval()
    with torch.no_grad():
        cache = model(IDS).past_key_values
    found = package.analyze(model, IDS[:, :1], past_key_values=cache)
    assert cache.get_seq_length() == 12
    assert found.macs == counted(model, IDS[:, :1], past_key_values=cache)


@pytest.mark.parametrize("device", ["cpu", "meta"])
def test_a_cache_follows_the_batch(device):
    def step(given, **options):
        prompt = torch.zeros(given, 12, dtype=torch.long, device=device)
        with torch.no_grad():
            cache = model(prompt).past_key_values
        found = package.predict(model, prompt[:, :1], past_key_values=cache, on="t4", **options)
        assert cache.layers[0].keys.shape == (given, 2, 12, 16)
        return [each["latency_ms"] for each in found.to_dict()["predictions"]]

    with torch.device(device):
        model = decoder().eval()
    assert step(1, batch=[5, 32]) == pytest.approx(step(5) + step(32))


def test_an_encoder_decoder_from_a_tokenizers_output():
    config = transformers.T5Config(d_model=32, d_kv=8, d_ff=48, num_layers=1, vocab_size=100)
    model = transformers.T5ForConditionalGeneration(config)
    inputs = {"input_ids": IDS, "attention_mask": PADDING, "decoder_input_ids": IDS[:, :5]}
    assert package.profile_macs(model, transformers.BatchEncoding(inputs)) == counted(
        model, **inputs
    )


def test_a_mixture_of_experts_with_and_without_weights():
    model = decoder("Mixtral", num_local_experts=4, experts_implementation="eager")
    expected = counted(model, IDS)
    assert package.profile_macs(model, IDS) == expected
    assert package.profile_macs(model.to("meta"), IDS) == expected


def test_generate():
    model = decoder(eos_token_id=None).eval()
    options = {"max_new_tokens": 3, "do_sample": False}
    found = package.analyze(model.generate, IDS, **options)
    assert found.macs == counted(model.generate, IDS, **options)


def test_llama_3_2_1b_at_128_tokens():
    width, inner, layers, heads, groups, words, tokens = 2048, 8192, 16, 32, 8, 128_256, 128
    with torch.device("meta"):
        model = decoder(
            hidden_size=width, intermediate_size=inner, num_hidden_layers=layers, vocab_size=words,
            num_attention_heads=heads, num_key_value_heads=groups, tie_word_embeddings=True,
        )  # fmt: skip
        ids = torch.zeros(1, tokens, dtype=torch.long)
    weights = 2 * width * width + 2 * width * (width // heads * groups) + 3 * width * inner
    expected = tokens * (layers * (weights + 2 * tokens * width) + width * words)
    assert package.profile_macs(model, ids) == expected
    found = package.analyze(model, input_ids=ids, attention_mask=torch.ones_like(ids))
    assert (found.macs, found.parameters) == (expected, 1_235_814_400)
    assert package.analyze(model, ids, batch=4).macs == counted(model, ids.repeat(4, 1))


def test_a_detector_that_export_refuses():
    torch.manual_seed(0)
    model = torchvision.models.detection.fasterrcnn_mobilenet_v3_large_320_fpn(
        weights_backbone=None, min_size=64, max_size=64, rpn_post_nms_top_n_test=5
    )
    assert_agrees(model, [torch.rand(3, 64, 64)])
