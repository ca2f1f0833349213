/* ONNX's transforms of signals, text and encoded images. */
#include "tests/support/builder.h"

Test(onnx_signal, a_transform_takes_5_n_log_n)
{
    const gcost_cost cost = cost_of("DFT@17", "f32[3,16,1]", "onesided=1");
    assert_outputs(cost, "float32[3,9,2]");
    cr_assert_eq(cost.flops, 3 * 5 * 16 * 4);
    assert_refused(cost_of("DFT@17", "f32[3,16,1]", "axis=2"), "complex parts");
}

Test(onnx_signal, frames_fit_inside_the_signal)
{
    const gcost_cost cost = cost_of("STFT", "f32[1,16000,1] i64[]=160 w:f32[400]", "");
    assert_outputs(cost, "float32[1,98,201,2]");
    cr_assert_eq(cost.parameters, 0);
    assert_refused(cost_of("STFT", "f32[1,300,1] i64[]=160 w:f32[400]", ""), "longer");
}

Test(onnx_text, a_decoded_image_has_unknown_sides)
{
    assert_outputs(cost_of("ImageDecoder", "u8[900]", "pixel_format=Grayscale"), "uint8[?,?,1]");
}

Test(onnx_text, n_grams_give_one_count_each)
{
    assert_outputs(cost_of("TfIdfVectorizer", "i32[2,6]", "ngram_indexes=0,6,2"), "float32[2,7]");
    assert_refused(cost_of("TfIdfVectorizer", "i32[2,6]", ""), "ngram_indexes");
}
