/* Zip files that are damaged, too large, or hold no graph. */
#include "tests/parser/torch/fixture.h"

static const zip_entry program[] = {
    {"m/models/model.json", "{\"schema_version\": {\"major\": 8, \"minor\": 15}, \"filler\": 0}"},
    {"m/archive_format", "pt2"},
    {0}};

static unsigned char *find(zip_bytes *zip, const char *text)
{
    for (size_t i = 0; i + strlen(text) <= zip->size; i++)
        if (memcmp(zip->bytes + i, text, strlen(text)) == 0)
            return zip->bytes + i;
    cr_assert_fail("no '%s' in the archive", text);
    return zip->bytes;
}

/* The first entry's inflated size, in the central directory. */
static zip_bytes with_stated_size(const zip_entry *entries, uint32_t size)
{
    zip_bytes zip = zip_of(entries, true);
    for (int i = 0; i < 4; i++)
        find(&zip, "PK\1\2")[24 + i] = (unsigned char)(size >> 8 * i);
    return zip;
}

Test(torch_archive, cut_short)
{
    zip_bytes zip = zip_of(program, true);
    zip.size -= 30;
    assert_unread(read_torch_bytes(&zip), "damaged: its directory is missing");
}

Test(torch_archive, flipped_byte_fails_the_checksum)
{
    zip_bytes zip = zip_of(program, false);
    *find(&zip, "filler") = 'k';
    assert_unread(read_torch_bytes(&zip), "entry 'models/model.json' is damaged: CRC");
}

Test(torch_archive, entry_past_the_limit)
{
    const zip_bytes graph = with_stated_size(program, GCOST_MAX_EXPORT_BYTES + 1);
    assert_unread(read_torch_bytes(&graph),
                  "inflates to 536870913 bytes, past the limit of 536870912");
    const zip_bytes pickle = with_stated_size(
        (zip_entry[]){{"m/data.pkl", "N."}, {"m/constants.pkl", ")."}, {"m/version", "3"}, {0}},
        GCOST_MAX_SCRIPT_BYTES + 1);
    assert_unread(read_torch_bytes(&pickle), "'data.pkl' inflates to 33554433 bytes");
}

Test(torch_archive, entry_larger_than_it_says)
{
    const zip_bytes zip = with_stated_size(program, 10);
    assert_unread(read_torch_bytes(&zip), "entry 'models/model.json' is damaged");
}

Test(torch_archive, a_checkpoint_without_tensors_is_no_model)
{
    assert_unread(read_torch_entries(
                      (zip_entry[]){{"m/data.pkl", "\x80\2ccollections\nOrderedDict\n)R."}, {0}}),
                  "holds no tensors");
}

Test(torch_archive, other_archives_are_named)
{
    assert_unread(read_torch_entries((zip_entry[]){{"arr_0.npy", "x"}, {0}}),
                  "neither TorchScript nor");
    assert_unread(read_torch_entries((zip_entry[]){{"m/.data/extern_modules", "x"}, {0}}),
                  "torch.package");
    assert_unread(read_torch_entries((zip_entry[]){
                      {"m/archive_format", "pt2"}, {"m/data/aotinductor/model/a.so", "x"}, {0}}),
                  "AOTInductor");
    assert_unread(read_torch_entries((zip_entry[]){{"m/archive_format", "pt2"},
                                                   {"m/models/a.json", "{}"},
                                                   {"m/models/b.json", "{}"},
                                                   {0}}),
                  "several programs ('models/a.json', 'models/b.json')");
}
